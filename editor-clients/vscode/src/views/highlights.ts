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

type Look = "sure" | "uncertain" | "thesis" | "marker";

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
    ...(!isFrame(element) && {
      overviewRulerColor: ink,
      // In two lanes, so that the ruler tells statements from their evidence without colour.
      overviewRulerLane: element.endsWith("data")
        ? OverviewRulerLane.Center
        : OverviewRulerLane.Left,
    }),
  };
  return {
    sure,
    uncertain: { ...sure, backgroundColor: undefined, ...line("dashed", "0 0 1px 0") },
    thesis: { ...sure, ...line("solid", "0 0 2px 0") },
    marker: { rangeBehavior: DecorationRangeBehavior.ClosedClosed, color: ink, fontWeight: "bold" },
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

function strokesOf(document: TextDocument, analysis: Analysis | undefined): Map<string, Range[]> {
  const strokes = new Map<string, Range[]>();
  if (!analysis) return strokes;
  const add = (element: ElementName, look: Look, ranges: Iterable<Range>) => {
    const key = `${element} ${look}`;
    if (!strokes.has(key)) strokes.set(key, []);
    strokes.get(key)?.push(...ranges);
  };
  for (const span of drawnSpans(analysis).filter((span) => span.shown)) {
    const look = span.uncertain ? "uncertain" : span.thesis ? "thesis" : "sure";
    add(span.element, look, linesOf(document, rangeOf(span.range)));
  }
  for (const marker of analysis.parse ? [] : analysis.markers) {
    const span = marker.span === null ? undefined : analysis.spans[marker.span];
    if (span) add(span.element, "marker", [rangeOf(marker.range)]);
  }
  const commented = analysis.comments.flatMap(({ range }) => [
    ...linesOf(document, rangeOf(range)),
  ]);
  return strokes.set("comment", commented).set("labels", [new Range(0, 0, document.lineCount, 0)]);
}

export function showHighlights(essays: Essays): Disposable {
  const types = new Map<string, TextEditorDecorationType>();
  let painted = new WeakMap<TextEditor, Analysis | undefined>();

  function paint(): void {
    for (const editor of window.visibleTextEditors) {
      const analysis = essays.analysisOf(editor.document);
      // Until the new text is analysed the old paint stays, and the editor moves it with the edits.
      const stale = analysis && analysis.version !== editor.document.version;
      if (stale || painted.get(editor) === analysis) continue;
      painted.set(editor, analysis);
      const strokes = strokesOf(editor.document, analysis);
      for (const [key, type] of types) editor.setDecorations(type, strokes.get(key) ?? []);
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
  return Disposable.from(essays.onDidChange(paint), window.onDidChangeActiveColorTheme(restyle), {
    dispose: clear,
  });
}
