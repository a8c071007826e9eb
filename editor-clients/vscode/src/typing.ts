/** Asks for provisional colours at each key, and for a text that has not been settled yet. */

import { Disposable, type Range, type TextDocument, window } from "vscode";
import type { ElementName, Range as ProtocolRange, Span } from "./analysis";
import type { Server } from "./server/server";

export interface Colours {
  version: number;
  provisional: boolean;
  spans: Pick<Span, "element" | "range" | "thesis" | "uncertain">[];
  markers: { element: ElementName; range: ProtocolRange }[];
}

/** Characters. Of a longer text, only what is in view is painted until it is settled. */
const LONG = 20_000;
const LINES_AROUND = 10;

function isLong(document: TextDocument): boolean {
  return document.offsetAt(document.lineAt(document.lineCount - 1).range.end) > LONG;
}

function partOf(ranges: readonly Range[]): ProtocolRange {
  const { start, end } = ranges.reduce((all, one) => all.union(one));
  return {
    start: { line: Math.max(start.line - LINES_AROUND, 0), character: 0 },
    end: { line: end.line + LINES_AROUND, character: 0 },
  };
}

export function followTyping(
  server: Server,
  isSettled: (document: TextDocument) => boolean,
  paint: (document: TextDocument, colours: Colours) => void,
): Disposable {
  async function ask(document: TextDocument): Promise<void> {
    const inView = window.visibleTextEditors
      .filter((editor) => editor.document === document)
      .flatMap((editor) => editor.visibleRanges);
    if (!inView.length || isSettled(document)) return;
    // The library holds an edit back for 250 ms, unless a request goes out.
    const colours = await server.connection
      ?.sendRequest<Colours | null>("argls/analysis", {
        textDocument: { uri: document.uri.toString() },
        provisional: true,
        range: isLong(document) ? partOf(inView) : undefined,
      })
      // It fails when the next key has come first, or the server stops.
      .catch(() => null);
    const isCurrent = colours?.version === document.version && !isSettled(document);
    if (colours?.provisional && isCurrent) paint(document, colours);
  }

  return Disposable.from(
    server.onDidSendText(ask),
    // A document is opened before it is shown.
    window.onDidChangeVisibleTextEditors((editors) => editors.map(({ document }) => ask(document))),
    window.onDidChangeTextEditorVisibleRanges(
      ({ textEditor: { document } }) => isLong(document) && ask(document),
    ),
  );
}
