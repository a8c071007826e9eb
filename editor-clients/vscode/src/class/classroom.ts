import { posix } from "node:path";
import {
  commands,
  Disposable,
  env,
  EventEmitter,
  type Memento,
  Uri,
  window,
  workspace,
} from "vscode";
import type { Range } from "../analysis";
import { setContext } from "../contexts";
import { escapeIcons, escapeLinks } from "../escapes";
import { rangeOf } from "../essays";
import { showingFaults } from "../faults";
import type { Server } from "../server/server";
import { isOnDesktop, type ReportViewer } from "../views/report";
import { type ClassEssay, counted, type Listing } from "./listing";

type Kind = "folder" | "archive";

interface Written {
  uri: string;
  essays: number;
  failed: number;
}

const LAST_CLASS = "class";

/** One dialog cannot offer both kinds on Windows and Linux. */
async function askFor(kind: Kind, title: string, last?: string): Promise<Uri | undefined> {
  const chosen = await window.showOpenDialog({
    title,
    defaultUri: last ? Uri.joinPath(Uri.parse(last), "..") : undefined,
    canSelectFolders: kind === "folder",
    canSelectFiles: kind === "archive",
    filters: kind === "archive" ? { Archive: ["zip"] } : undefined,
  });
  return chosen?.[0];
}

const unread = ({ failed }: Written) =>
  failed ? ` ${counted(failed, "file")} could not be read.` : "";

/** The open class, and the commands that work on all of it. */
export class Classroom {
  listing: Listing | undefined;
  private readonly changed = new EventEmitter<undefined>();
  readonly onDidChange = this.changed.event;
  private readonly subscriptions: Disposable;

  constructor(
    private readonly server: Server,
    private readonly memory: Memento,
    private readonly viewer: ReportViewer,
  ) {
    this.subscriptions = Disposable.from(
      server.onDidChangeClass((news) => {
        const essay = this.essayAt(Uri.parse(news.uri));
        if (!essay) return;
        Object.assign(essay, news);
        this.changed.fire(undefined);
      }),
      // A server that starts again has no class.
      server.onDidChange(() => server.status && this.show(undefined)),
      // Another profile has other corrections and reviews, in the closed essays too.
      workspace.onDidChangeConfiguration((change) => {
        const folder = change.affectsConfiguration("argls.profile") && this.listing?.folder;
        if (folder) void showingFaults(() => this.load(folder));
      }),
      window.onDidChangeActiveTextEditor(() => setContext("inClass", Boolean(this.current))),
    );
    setContext("hadClass", Boolean(this.last));
  }

  /** The essay in the active editor, if it is one of the class. */
  get current(): ClassEssay | undefined {
    const uri = window.activeTextEditor?.document.uri;
    return uri && this.essayAt(uri);
  }

  async choose(kind: Kind, clicked?: unknown): Promise<void> {
    const place = clicked instanceof Uri ? clicked : await askFor(kind, "Open Class", this.last);
    if (place) await this.open(place.toString());
  }

  /** Also takes in the essays that were handed in since. */
  reopen(): Promise<void> {
    const place = this.listing?.folder ?? this.last;
    return place ? this.open(place) : this.choose("folder");
  }

  async next(): Promise<void> {
    const place = await this.server.execute<{ uri: string; range: Range } | null>(
      "argls.nextToReview",
      { uri: window.activeTextEditor?.document.uri.toString() },
    );
    if (place) {
      await window.showTextDocument(Uri.parse(place.uri), { selection: rangeOf(place.range) });
      return;
    }
    void window
      .showInformationMessage("No essay is left to review.", "Write Class Report")
      .then((agreed) => agreed && showingFaults(() => this.writeReport()));
  }

  async writeReport(earlier: Uri[] = []): Promise<void> {
    const [title, argument] = ["Writing the class report", { earlier: earlier.map(String) }];
    const written = await this.server.executeLong<Written>(title, "argls.report", argument);
    if (!written) return;
    const page = Uri.parse(written.uri);
    await this.viewer.show(page);
    this.tell(`The report has ${counted(written.essays, "essay")}.${unread(written)}`, page);
  }

  async writeProgressReport(): Promise<void> {
    const earlier: Uri[] = [];
    for (;;) {
      const which = earlier.length ? "the next drafts" : "the oldest drafts";
      const names = earlier.map(({ path }) => posix.basename(path));
      const write = {
        label: "Write the report",
        detail: escapeIcons([...names, "this class"].join(" → ")),
      };
      const choice = await window.showQuickPick<{ label: string; add?: Kind }>(
        [
          ...(earlier.length ? [write] : []),
          { label: `Choose the folder of ${which}…`, add: "folder" },
          { label: `Choose a .zip of ${which}…`, add: "archive" },
        ],
        {
          placeHolder: "Earlier drafts, oldest first. The open class is the newest.",
          ignoreFocusOut: true,
        },
      );
      if (!choice) return;
      if (!choice.add) return this.writeReport(earlier);
      const place = await askFor(choice.add, "Earlier Drafts", this.last);
      if (place) earlier.push(place);
    }
  }

  async writeCopies(): Promise<void> {
    const title = "Writing the copies to hand back";
    const written = await this.server.executeLong<Written>(title, "argls.handBack", {});
    if (!written) return;
    const copies = counted(written.essays, "copy is", "copies are");
    this.tell(`${copies} ready to hand back.${unread(written)}`, Uri.parse(written.uri));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private get last(): string | undefined {
    return this.memory.get<string>(LAST_CLASS);
  }

  /** The server and the editor spell a file's URI in different ways. */
  private essayAt(uri: Uri): ClassEssay | undefined {
    return this.listing?.essays.find((essay) => Uri.parse(essay.uri).toString() === uri.toString());
  }

  private async open(folder: string): Promise<void> {
    if (!(await this.load(folder))) return;
    await this.memory.update(LAST_CLASS, folder);
    setContext("hadClass", true);
    await commands.executeCommand("argls.class.focus");
  }

  private async load(folder: string): Promise<boolean> {
    const listing = await this.server.executeLong<Listing>("Opening the class", "argls.openClass", {
      folder,
    });
    if (listing) this.show(listing);
    return Boolean(listing);
  }

  private show(listing: Listing | undefined): void {
    this.listing = listing;
    setContext("hasClass", Boolean(listing));
    setContext("inClass", Boolean(this.current));
    this.changed.fire(undefined);
  }

  /** Says where something was written. */
  private tell(news: string, place: Uri): void {
    const { title, act } = isOnDesktop()
      ? { title: "Show in Its Folder", act: () => commands.executeCommand("revealFileInOS", place) }
      : { title: "Copy the Path", act: () => env.clipboard.writeText(place.fsPath) };
    void window
      .showInformationMessage(escapeLinks(`${news} See ${place.fsPath}`), title)
      .then((agreed) => agreed && act());
  }
}
