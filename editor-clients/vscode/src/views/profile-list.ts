import { Disposable, EventEmitter, type TreeItem, window } from "vscode";
import { escapeLinks } from "../escapes";
import { messageOf } from "../faults";
import type { Server } from "../server/server";
import { profile } from "../settings";

/** Something that a profile holds, as a view lists it. */
export interface ProfileList<Item> {
  view: string;
  /** The server's command that gives the items. */
  command: string;
  whenNone: string;
  itemOf: (item: Item) => TreeItem;
}

/** Past `Server.execute`, which would have every list ask again. */
export async function itemsIn<Item>(server: Server, list: ProfileList<Item>): Promise<Item[]> {
  return (await server.running()).execute<Item[]>(list.command, {});
}

export function showProfileList<Item>(server: Server, list: ProfileList<Item>): Disposable {
  async function getChildren(): Promise<Item[]> {
    view.description = profile();
    try {
      const items = await itemsIn(server, list);
      view.message = items.length ? undefined : list.whenNone;
      return items;
    } catch (error) {
      view.message = escapeLinks(messageOf(error));
      return [];
    }
  }

  const changed = new EventEmitter<undefined>();
  const refresh = () => changed.fire(undefined);
  const view = window.createTreeView<Item>(list.view, {
    treeDataProvider: { onDidChangeTreeData: changed.event, getChildren, getTreeItem: list.itemOf },
  });
  return Disposable.from(
    view,
    server.onDidChange(refresh),
    server.onDidRevise(refresh),
    // The command line or another editor may have changed it meanwhile.
    view.onDidChangeVisibility(({ visible }) => visible && refresh()),
    window.onDidChangeWindowState(({ focused }) => focused && refresh()),
  );
}
