/** What `argls/analysis` returns, as far as the views need it. See docs/protocol.md. */

import type { Command, Position, Range } from "vscode-languageclient";

export type { Range };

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

/** A span, by its id, under the one that it supports or opposes. A root has no verb. */
export interface Branch {
  span: number;
  verb: string;
  opposes: boolean;
  branches: Branch[];
}

export interface LegendEntry {
  element: ElementName;
  name: string;
  meaning: string;
  shown: boolean;
  count: number;
}

export interface Link {
  source: number;
  target: number;
  verb: string;
  opposes: boolean;
}

/** The generator's graph. Its types are the scheme's own, and a span may have several links. */
export interface Parse {
  scheme: string;
  types: string[];
  windows: number;
  spans: { id: number; element: string; range: Range; label: string; excerpt: string }[];
  relations: Link[];
  outline: Branch[];
}

/** A row of the checklist. */
export interface Check {
  code: string;
  label: string;
  state: "found" | "missing" | "unsure" | "later" | "not-needed";
  stateLabel: string;
  message: string;
  range: Range | null;
  excerpt: string;
  actions: Command[];
}

/** A line of the outline by paragraph. */
export interface Paragraph {
  number: number;
  role: ElementName | "thesis" | "";
  label: string;
  sideLabel: string;
  note: string;
  range: Range;
  excerpt: string;
  actions: Command[];
}

export interface Analysis {
  version: number;
  status: { state: "ready" | "quiet" | "off" | "failed"; text: string; detail: string };
  threshold: number;
  timing: "pause" | "save";
  legend: LegendEntry[];
  spans: Span[];
  outline: Branch[];
  /** `span` is the shown span that the marker stands in and agrees with. */
  markers: { range: Range; span: number | null }[];
  checks: Check[];
  paragraphs: Paragraph[];
  comments: { range: Range; text: string }[];
  reviewed: boolean;
  parse: Parse | null;
}

/** Each type borrows the colours of an element, in the order that the reports use. */
export function spansOfParse({ spans, types }: Parse): Span[] {
  const wheel = ELEMENTS.filter((element) => !isFrame(element));
  return spans.map((span) => ({
    ...span,
    element: wheel[types.indexOf(span.element) % wheel.length] ?? "lead",
    ...{ thesis: false, uncertain: false, shown: true },
  }));
}

/** A parse takes the place of the tagger's spans, in the essay and on the map. */
export function drawnSpans({ parse, spans }: Analysis): Span[] {
  return parse ? spansOfParse(parse) : spans;
}

export function isFrame(element: ElementName): boolean {
  return element === "lead" || element === "conclusion";
}

export interface Place {
  range: Range;
  shown?: boolean;
}

/** The index of the shown span or paragraph at a position, or -1. Of two that touch, the later. */
export function indexAt(places: Place[], at: Position): number {
  const order = (a: Position, b: Position) => a.line - b.line || a.character - b.character;
  return places.findLastIndex(
    ({ range, shown = true }) => shown && order(range.start, at) <= 0 && order(at, range.end) <= 0,
  );
}
