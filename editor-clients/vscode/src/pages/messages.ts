/** What the extension and its two web pages tell each other. */

import type { Branch, ElementName, LegendEntry, Span } from "../analysis";
import type { Status } from "../status";

/** What stands in place of the argument when there is none to show. */
export type Notice = Pick<Status, "detail" | "action">;

export interface PanelContent {
  outline: Branch[];
  spans: Span[];
  legend: LegendEntry[];
  threshold: number;
  drafting: boolean;
}

export interface MapContent {
  svg: string;
}

export type ToPage<Content> =
  | { kind: "content"; content: Content }
  | { kind: "notice"; notice: Notice }
  | { kind: "cursor"; span?: number };

export type FromPage =
  | { kind: "ready" }
  | { kind: "act" }
  | { kind: "jump"; span: number }
  | { kind: "show"; element: ElementName; shown: boolean }
  | { kind: "threshold"; threshold: number }
  | { kind: "drafting"; on: boolean };
