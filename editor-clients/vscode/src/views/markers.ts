import {
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  type TreeView,
  window,
} from "vscode";
import { type ElementName, ELEMENTS } from "../analysis";
import { colourId } from "../colours";
import { escapeIcons, escapeLinks } from "../escapes";
import type { Essays } from "../essays";
import { messageOf } from "../faults";
import type { Server } from "../server/server";
import { profile } from "../settings";

export interface PersonalMarker {
  phrase: string;
  element: ElementName;
}

const NONE = "No markers yet. A marker is a phrase that signals an element in every essay.";

export function whenProfileChanges<Item>(
  server: Server,
  view: TreeView<Item>,
  refresh: () => void,
): Disposable {
  return Disposable.from(
    server.onDidChange(refresh),
    server.onDidRevise(refresh),
    // The command line or another editor may have changed it meanwhile.
    view.onDidChangeVisibility(({ visible }) => visible && refresh()),
    window.onDidChangeWindowState(({ focused }) => focused && refresh()),
  );
}

export class PersonalMarkers {
  private readonly view: TreeView<PersonalMarker>;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly essays: Essays,
  ) {
    const changed = new EventEmitter<undefined>();
    this.view = window.createTreeView<PersonalMarker>("argls.markers", {
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: () => this.list(),
        getTreeItem: ({ phrase, element }) =>
          Object.assign(new TreeItem(phrase), {
            description: this.nameOf(element),
            iconPath: new ThemeIcon(
              "circle-filled",
              new ThemeColor(colourId(element, "Foreground")),
            ),
          }),
      },
    });
    this.subscriptions = Disposable.from(
      this.view,
      whenProfileChanges(server, this.view, () => changed.fire(undefined)),
    );
  }

  async add(): Promise<void> {
    const phrase = await window.showInputBox({
      prompt: "A phrase of up to five words, such as “the text says”.",
    });
    if (!phrase?.trim()) return;
    const choice = await window.showQuickPick(
      ELEMENTS.map((element) => ({ label: escapeIcons(this.nameOf(element)), element })),
      { placeHolder: "What does this phrase signal?" },
    );
    if (choice) await this.server.execute("argls.addMarker", { phrase, element: choice.element });
  }

  async remove({ phrase }: PersonalMarker): Promise<void> {
    await this.server.execute("argls.removeMarker", { phrase });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async list(): Promise<PersonalMarker[]> {
    this.view.description = profile();
    try {
      const connection = await this.server.running();
      const markers = await connection.execute<PersonalMarker[]>("argls.listMarkers", {});
      this.view.message = markers.length ? undefined : NONE;
      return markers;
    } catch (error) {
      this.view.message = escapeLinks(messageOf(error));
      return [];
    }
  }

  private nameOf(element: ElementName): string {
    const entry = this.essays.analysis?.legend.find((entry) => entry.element === element);
    return entry?.name ?? element.replace("_", " ");
  }
}
