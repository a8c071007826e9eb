/**
 * Paints the spans. Their labels are the server's inlay hints, which unlike decorations take part
 * in word wrap. Nothing here adds to a line, so no repaint rewraps the text.
 */

import {
  ColorThemeKind,
  DecorationRangeBehavior,
  type DecorationRenderOptions,
  Disposable,
  OverviewRulerLane,
  Range,
  type TextDocument,
  type TextEditor,
  type TextEditorDecorationType,
  ThemeColor,
  window,
} from "vscode";
import { type Analysis, drawnSpans, type ElementName, ELEMENTS, isFrame } from "../analysis";
import { colourId } from "../colours";
import { type Essays, rangeOf } from "../essays";
import type { Colours } from "../typing";

type Look = "sure" | "uncertain" | "thesis" | "marker" | "ruler";
/** The decorations that a key paints again. The editor moves the others with the text. */
const COLOUR = / (sure|uncertain|thesis|marker)$/;

function looksOf(element: ElementName): Record<Look, DecorationRenderOptions> {
  const ink = new ThemeColor(colourId(element, "Foreground"));
  const { kind } = window.activeColorTheme;
  const stark = kind === ColorThemeKind.HighContrast || kind === ColorThemeKind.HighContrastLight;
  const line = (borderStyle: string, borderWidth: string) => ({
    borderColor: ink,
    borderStyle,
    borderWidth,
  });
  const sure: DecorationRenderOptions = {
    backgroundColor: new ThemeColor(colourId(element, "Background")),
    // Words that are typed at the end of a span get its colour at once.
    rangeBehavior: DecorationRangeBehavior.ClosedOpen,
    ...(stark && !isFrame(element) && line("solid", "0 0 1px 0")),
  };
  return {
    sure,
    uncertain: { ...sure, backgroundColor: undefined, ...line("dashed", "0 0 1px 0") },
    thesis: { ...sure, ...line("solid", "0 0 2px 0") },
    marker: { rangeBehavior: DecorationRangeBehavior.ClosedClosed, color: ink, fontWeight: "bold" },
    // By itself, so that it stays whole while only a part of a long text is painted.
    ruler: {
      overviewRulerColor: ink,
      // In two lanes, so that the ruler tells statements from their evidence without colour.
      overviewRulerLane: element.endsWith("data")
        ? OverviewRulerLane.Center
        : OverviewRulerLane.Left,
    },
  };
}

const COMMENTED: DecorationRenderOptions = {
  rangeBehavior: DecorationRangeBehavior.ClosedClosed,
  // Not a border, which would be taken for the line under a thesis or a guess.
  textDecoration: "underline double var(--vscode-editorWarning-foreground)",
  overviewRulerColor: new ThemeColor("editorWarning.foreground"),
  overviewRulerLane: OverviewRulerLane.Right,
};

/**
 * The theme's colour for inlay hints is too faint for a label, and a setting would change it in
 * every language. A decoration's style reaches the hints in its lines, and no others.
 */
const LABELS: DecorationRenderOptions = {
  isWholeLine: true,
  rangeBehavior: DecorationRangeBehavior.OpenOpen,
  fontStyle: "; --vscode-editorInlayHint-foreground: var(--vscode-argls-labelForeground)",
};

/** The parts of a range that hold text, so that indentation and empty lines stay clear. */
function* linesOf(document: TextDocument, range: Range): Generator<Range> {
  for (let number = range.start.line; number <= range.end.line; number++) {
    const line = document.lineAt(number);
    const text = new Range(number, line.firstNonWhitespaceCharacterIndex, number, line.text.length);
    const part = range.intersection(text);
    if (part && !part.isEmpty) yield part;
  }
}

type Strokes = Map<string, Range[]>;

function add(strokes: Strokes, element: ElementName, look: Look, ranges: Iterable<Range>): void {
  const key = `${element} ${look}`;
  if (!strokes.has(key)) strokes.set(key, []);
  strokes.get(key)?.push(...ranges);
}

function coloursOf(document: TextDocument, { spans, markers }: Pick<Colours, "spans" | "markers">) {
  const strokes: Strokes = new Map();
  for (const { element, range, thesis, uncertain } of spans) {
    const look = uncertain ? "uncertain" : thesis ? "thesis" : "sure";
    add(strokes, element, look, linesOf(document, rangeOf(range)));
  }
  for (const { element, range } of markers) add(strokes, element, "marker", [rangeOf(range)]);
  return strokes;
}

function strokesOf(document: TextDocument, analysis: Analysis | undefined): Strokes {
  if (!analysis) return new Map();
  const spans = drawnSpans(analysis).filter((span) => span.shown);
  const markers = (analysis.parse ? [] : analysis.markers).flatMap(({ span, range }) => {
    const element = span === null ? undefined : analysis.spans[span]?.element;
    return element ? [{ element, range }] : [];
  });
  const strokes = coloursOf(document, { spans, markers });
  for (const { element, range } of spans) {
    if (!isFrame(element)) add(strokes, element, "ruler", [rangeOf(range)]);
  }
  const commented = analysis.comments.flatMap(({ range }) => [
    ...linesOf(document, rangeOf(range)),
  ]);
  return strokes.set("comment", commented).set("labels", [new Range(0, 0, document.lineCount, 0)]);
}

export function showHighlights(essays: Essays): Disposable {
  const types = new Map<string, TextEditorDecorationType>();
  let painted = new WeakMap<TextEditor, Analysis | undefined>();
  const inUse = new WeakMap<TextEditor, string[]>();

  function paint(): void {
    for (const editor of window.visibleTextEditors) {
      const analysis = essays.analysisOf(editor.document);
      // Until the new text is settled, it has provisional colours.
      const stale = analysis && analysis.version !== editor.document.version;
      if (stale || painted.get(editor) === analysis) continue;
      painted.set(editor, analysis);
      const strokes = strokesOf(editor.document, analysis);
      for (const [key, type] of types) editor.setDecorations(type, strokes.get(key) ?? []);
      inUse.set(
        editor,
        [...strokes.keys()].filter((key) => COLOUR.test(key)),
      );
    }
  }

  /** Each decoration is a message to the editor, so those that stay empty are left out. */
  function paintProvisionally([document, colours]: [TextDocument, Colours]): void {
    const strokes = coloursOf(document, colours);
    for (const editor of window.visibleTextEditors.filter((one) => one.document === document)) {
      for (const key of new Set([...(inUse.get(editor) ?? []), ...strokes.keys()])) {
        const type = types.get(key);
        if (type) editor.setDecorations(type, strokes.get(key) ?? []);
      }
      inUse.set(editor, [...strokes.keys()]);
    }
  }

  const clear = () => types.forEach((type) => type.dispose());

  function restyle(): void {
    clear();
    for (const element of ELEMENTS) {
      for (const [look, options] of Object.entries(looksOf(element))) {
        types.set(`${element} ${look}`, window.createTextEditorDecorationType(options));
      }
    }
    types.set("comment", window.createTextEditorDecorationType(COMMENTED));
    types.set("labels", window.createTextEditorDecorationType(LABELS));
    painted = new WeakMap();
    paint();
  }

  restyle();
  return Disposable.from(
    essays.onDidChange(paint),
    essays.onDidColour(paintProvisionally),
    window.onDidChangeActiveColorTheme(restyle),
    new Disposable(clear),
  );
}
