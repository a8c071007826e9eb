/** The checklist, and the outline by paragraph. */

import type { Command } from "vscode-languageclient";
import type { Check, Paragraph } from "../analysis";
import { make, tell, tint } from "./page";

type Row = { list: "checks" | "paragraphs"; row: number };

// A sign as well as a colour, for those who cannot tell the colours apart.
const SIGNS = { found: "✓", missing: "✗", unsure: "?", later: "…", "not-needed": "–" };

function asking(button: HTMLElement, row: Row, action?: number): HTMLElement {
  button.addEventListener("click", () => tell({ kind: "row", ...row, action }));
  return button;
}

function buttonsOf(actions: Command[], row: Row): HTMLElement {
  const buttons = actions.map(({ title }, at) => asking(make("button", "action", title), row, at));
  return make("div", "actions", ...buttons);
}

/** A row that needs the writer is open, unless they are drafting. */
export function itemOfCheck(check: Check, row: number, drafting: boolean): HTMLElement {
  const { state, excerpt, actions } = check;
  const sign = Object.assign(make("span", "sign", SIGNS[state]), { ariaHidden: "true" });
  const isPartial = state === "found" && actions.length > 0;
  const brief = state === "found" && excerpt ? excerpt : check.stateLabel;
  const summary = make(
    "summary",
    "",
    sign,
    make("strong", "", check.label),
    make("span", "brief", brief),
  );
  summary.ariaLabel = `${check.label}: ${check.stateLabel}`;
  const at = { list: "checks", row } as const;
  const words =
    excerpt && !isPartial
      ? [asking(make("button", "words", make("q", "excerpt", excerpt)), at)]
      : [];
  const item = make("details", "check", summary, make("p", "", check.message), ...words);
  item.append(buttonsOf(actions, at));
  item.open = !drafting && (state === "missing" || state === "unsure" || isPartial);
  Object.assign(item.dataset, { code: check.code, state });
  return item;
}

export function itemOfParagraph(paragraph: Paragraph, row: number): HTMLElement {
  const { number, role, label, sideLabel, note, excerpt } = paragraph;
  const about = ["", sideLabel, ...(note ? [note] : [])].join(" · ");
  const heading = make("span", "heading", make("b", "label", `${number} ${label}`), about);
  const button = make("button", "paragraph", heading, make("span", "excerpt", excerpt));
  button.dataset.paragraph = String(row);
  tint(button, role === "thesis" ? "claim" : role || "lead");
  const at = { list: "paragraphs", row } as const;
  return make("div", "", asking(button, at), buttonsOf(paragraph.actions, at));
}
