/** What the extension and its two web pages tell each other. */

import type { ElementName } from "../analysis";
import type { Status } from "../status";

/** What stands in place of the argument when there is none to show. */
export type Notice = Pick<Status, "detail" | "action">;

export type ToPage<Content> =
  | { kind: "content"; content: Content }
  | { kind: "notice"; notice: Notice }
  | { kind: "cursor"; span: number; paragraph: number };

export type FromPage =
  | { kind: "ready" }
  | { kind: "act" }
  | { kind: "jump"; span: number }
  /** Goes to the row's words or, with `action`, runs the row's action at that index. */
  | { kind: "row"; list: "checks" | "paragraphs"; row: number; action?: number }
  | { kind: "show"; element: ElementName; shown: boolean }
  | { kind: "threshold"; threshold: number }
  | { kind: "drafting"; on: boolean };
