/** The list of a class. Names and causes are given as plain strings, which a tree shows as they are. */

import { posix } from "node:path";
import {
  Disposable,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
} from "vscode";
import type { Classroom } from "../class/classroom";
import {
  type ClassEssay,
  type Listing,
  type OtherFile,
  progressOf,
  type SkippedFile,
  standingOf,
  type Unplaced,
} from "../class/listing";
import { escapeIcons, escapeLinks } from "../escapes";

type Row = ClassEssay | SkippedFile | OtherFile | Unplaced;

const WARNING = new ThemeIcon("warning", new ThemeColor("list.warningForeground"));

const opening = (uri: string) => ({
  title: "Open",
  command: "vscode.open",
  arguments: [Uri.parse(uri)],
});

/** Each student has one row. Below it stand their other files, and what could not be placed. */
function rowsOf({ essays, skipped, unplaced }: Listing): Row[] {
  const students = [...essays, ...skipped.filter((file) => file.student)];
  students.sort((a, b) => (a.student ?? "").localeCompare(b.student ?? ""));
  return [...students, ...unplaced, ...skipped.filter((file) => !file.student)];
}

const childrenOf = (row: Row): Row[] => ("others" in row ? [...row.unplaced, ...row.others] : []);

function itemOf(row: Row): TreeItem {
  if ("message" in row) {
    const what = row.kind === "comment" ? row.text : row.kind;
    return Object.assign(new TreeItem(row.student ? `${row.student}: ${what}` : what), {
      description: "not placed",
      tooltip: `Not placed: ${row.message}`,
      iconPath: new ThemeIcon(row.kind === "comment" ? "comment" : "history"),
    });
  }
  if ("cause" in row) {
    return Object.assign(new TreeItem(row.student ?? row.name), {
      description: row.cause,
      tooltip: `${row.name} was not read: ${row.cause}`,
      iconPath: WARNING,
    });
  }
  if (!("others" in row)) {
    return Object.assign(new TreeItem(posix.basename(row.name)), {
      description: "also handed in",
      tooltip: row.name,
      iconPath: new ThemeIcon("file"),
      command: opening(row.uri),
    });
  }
  const standing = standingOf(row);
  const { Collapsed, None } = TreeItemCollapsibleState;
  return Object.assign(new TreeItem(row.student, childrenOf(row).length ? Collapsed : None), {
    id: row.uri,
    description: standing,
    tooltip: [row.name, standing, row.quiet].filter(Boolean).join("\n"),
    iconPath: row.reviewed
      ? new ThemeIcon("pass-filled", new ThemeColor("testing.iconPassed"))
      : new ThemeIcon("circle-large-outline"),
    contextValue: row.reviewed ? "reviewed" : "unreviewed",
    command: opening(row.uri),
  });
}

export function showClass(classroom: Classroom): Disposable {
  const view = window.createTreeView<Row>("argls.class", {
    treeDataProvider: {
      onDidChangeTreeData: classroom.onDidChange,
      getChildren: (row) =>
        row ? childrenOf(row) : classroom.listing && rowsOf(classroom.listing),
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
