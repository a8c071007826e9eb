/** What `argls/analysis` returns, as far as the views need it. See docs/protocol.md. */

export const ELEMENTS = [
  "claim",
  "data",
  "counter_claim",
  "counter_data",
  "rebuttal",
  "rebuttal_data",
  "lead",
  "conclusion",
] as const;

export type ElementName = (typeof ELEMENTS)[number];

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Span {
  id: number;
  element: ElementName;
  range: Range;
  label: string;
  excerpt: string;
  thesis: boolean;
  uncertain: boolean;
  shown: boolean;
}

export interface Relation {
  source: number;
  target: number;
  type: "support" | "attack";
}

export interface LegendEntry {
  element: ElementName;
  name: string;
  meaning: string;
  shown: boolean;
  count: number;
}

export interface Analysis {
  version: number;
  status: { state: "ready" | "quiet" | "off" | "failed"; text: string; detail: string };
  threshold: number;
  timing: "pause" | "save";
  legend: LegendEntry[];
  spans: Span[];
  relations: Relation[];
  markers: { element: ElementName; range: Range; shown: boolean }[];
}

export function isFrame(element: ElementName): boolean {
  return element === "lead" || element === "conclusion";
}

/** The shown span at a position. Where two spans touch, it is the later one. */
export function spanAt(spans: Span[], at: Position): Span | undefined {
  const order = (a: Position, b: Position) => a.line - b.line || a.character - b.character;
  return spans.findLast(
    ({ range, shown }) => shown && order(range.start, at) <= 0 && order(at, range.end) <= 0,
  );
}
