import {
  Disposable,
  EventEmitter,
  languages,
  Range,
  TabInputText,
  type TextDocument,
  type TextEditor,
  window,
  workspace,
} from "vscode";
import { type Analysis, indexAt, type Place, type Range as ProtocolRange } from "./analysis";
import { PROSE } from "./server/connection";
import type { Server } from "./server/server";
import { timing } from "./settings";
import { LOADING, type Status, statusOf } from "./status";
import { type Colours, followTyping } from "./typing";

export function rangeOf({ start, end }: ProtocolRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

const NO_ESSAY = "Open a Markdown, LaTeX or plain text file first.";

export function activeEssay(): TextEditor {
  const editor = window.activeTextEditor;
  if (editor && languages.match(PROSE, editor.document)) return editor;
  throw new Error(NO_ESSAY);
}

/** The last settled analysis of each open document, and which of them the writer is working on. */
export class Essays {
  private readonly analyses = new Map<TextDocument, Analysis>();
  private readonly changed = new EventEmitter<void>();
  private readonly subscriptions: Disposable;
  private editor: TextEditor | undefined;
  readonly onDidChange = this.changed.event;
  private readonly coloured = new EventEmitter<[TextDocument, Colours]>();
  /** Provisional colours, for a version that has no analysis yet. */
  readonly onDidColour = this.coloured.event;

  constructor(private readonly server: Server) {
    this.subscriptions = Disposable.from(
      server.onDidAnalyze((news) => this.fetch(news.uri, news.version)),
      followTyping(
        server,
        (document) => this.analyses.get(document)?.version === document.version,
        (document, colours) => this.coloured.fire([document, colours]),
      ),
      server.onDidChange(() => {
        if (server.status) this.analyses.clear();
        this.changed.fire();
      }),
      workspace.onDidCloseTextDocument((document) => {
        this.analyses.delete(document);
        this.follow();
      }),
      // A change of language comes as a close and an open.
      workspace.onDidOpenTextDocument(() => this.follow()),
      window.onDidChangeActiveTextEditor(() => this.follow()),
      window.onDidChangeVisibleTextEditors(() => this.follow()),
      window.tabGroups.onDidChangeTabs(({ closed }) => closed.length && this.follow()),
    );
    this.follow();
  }

  get document(): TextDocument | undefined {
    return this.editor?.document;
  }

  get analysis(): Analysis | undefined {
    return this.document && this.analyses.get(this.document);
  }

  get status(): Status {
    return this.server.status ?? (this.analysis ? statusOf(this.analysis) : LOADING);
  }

  /** The analysis knows best, because an argls.toml can set it too. */
  get isDrafting(): boolean {
    return (this.analysis?.timing ?? timing()) === "save";
  }

  indexAtCursor(places: Place[]): number {
    return this.editor ? indexAt(places, this.editor.selection.start) : -1;
  }

  analysisOf(document: TextDocument): Analysis | undefined {
    return this.analyses.get(document);
  }

  /** Gives the essay the focus, and selects the range if there is one. */
  async jumpTo(range?: ProtocolRange): Promise<void> {
    if (!this.editor) return;
    const { document, viewColumn } = this.editor;
    await window.showTextDocument(document, { viewColumn, selection: range && rangeOf(range) });
  }

  async switchDocument(): Promise<void> {
    if (!this.document || this.server.status) {
      throw new Error(this.server.status?.detail ?? NO_ESSAY);
    }
    await this.server.connection?.execute("argls.toggle", { uri: this.document.uri.toString() });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async fetch(uri: string, version: number): Promise<void> {
    const document = workspace.textDocuments.find((open) => open.uri.toString() === uri);
    if (document?.version !== version) return;
    const analysis = await this.server.connection
      ?.sendRequest<Analysis | null>("argls/analysis", { textDocument: { uri } })
      // It fails when the server stops, and the status tells of that.
      .catch(() => null);
    // The ranges of an older version would land on other words, and a newer one is on its way.
    if (analysis?.version !== document.version || document.isClosed) return;
    this.analyses.set(document, analysis);
    this.changed.fire();
  }

  /** The essay stays current while the focus is on the map, or on something beside it. */
  private follow(): void {
    const active = window.activeTextEditor;
    const visible = window.visibleTextEditors;
    const uri = this.document?.uri.toString();
    const hasTab = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri);
    this.editor = [
      active,
      visible.find((editor) => editor === this.editor),
      ...visible,
      !active && hasTab ? this.editor : undefined,
    ].find((editor) => editor && languages.match(PROSE, editor.document));
    this.changed.fire();
  }
}
