/** The list of a class. Names and causes are given as plain strings, which a tree shows as they are. */

import { posix } from "node:path";
import { Disposable, ThemeColor, ThemeIcon, TreeItem, Uri, window } from "vscode";
import type { Classroom } from "../class/classroom";
import { type ClassEssay, progressOf, type SkippedFile, standingOf } from "../class/listing";
import { escapeIcons, escapeLinks } from "../escapes";

type Row = ClassEssay | SkippedFile;

function itemOf(row: Row): TreeItem {
  if ("cause" in row) {
    return Object.assign(new TreeItem(row.name), {
      description: row.cause,
      tooltip: `${row.name} was skipped: ${row.cause}`,
      iconPath: new ThemeIcon("warning", new ThemeColor("list.warningForeground")),
    });
  }
  const standing = standingOf(row);
  return Object.assign(new TreeItem(row.name), {
    id: row.uri,
    description: standing,
    tooltip: [row.name, standing, row.quiet].filter(Boolean).join("\n"),
    iconPath: row.reviewed
      ? new ThemeIcon("pass-filled", new ThemeColor("testing.iconPassed"))
      : new ThemeIcon("circle-large-outline"),
    contextValue: row.reviewed ? "reviewed" : "unreviewed",
    command: { title: "Open", command: "vscode.open", arguments: [Uri.parse(row.uri)] },
  });
}

export function showClass(classroom: Classroom): Disposable {
  const view = window.createTreeView<Row>("argls.class", {
    treeDataProvider: {
      onDidChangeTreeData: classroom.onDidChange,
      getChildren: () => [
        ...(classroom.listing?.essays ?? []),
        ...(classroom.listing?.skipped ?? []),
      ],
      getParent: () => undefined,
      getTreeItem: itemOf,
    },
  });

  function describe(): void {
    const { listing } = classroom;
    const name = listing ? posix.basename(Uri.parse(listing.folder).path) : "";
    view.message = listing && escapeLinks(escapeIcons(`${name}: ${progressOf(listing)}`));
  }

  function follow(): void {
    const { current } = classroom;
    // It fails if another class is opened meanwhile.
    if (current && view.visible) view.reveal(current).then(undefined, () => undefined);
  }

  return Disposable.from(
    view,
    classroom.onDidChange(describe),
    window.onDidChangeActiveTextEditor(follow),
    view.onDidChangeVisibility(follow),
  );
}
