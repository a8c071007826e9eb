/**
 * The thesis stands on top, the case for it on the left and the case against it on the right. The
 * width is fixed, so the map fits beside the essay and only grows downwards as the essay does.
 */

import { type Analysis, type Branch, isFrame, type Span } from "../analysis";
import { widthOf, wrap } from "./wrap";

export const WIDTH = 560;
export const PADDING = 12;
export const LABEL = { size: 11, leading: 17 };

export const MARGIN = 16;
const GUTTER = 32;
const TRUNK = 11;
export const INDENT = 24;
export const GAP = 22;

export interface Card {
  span: Span;
  x: number;
  y: number;
  width: number;
  height: number;
  label: string[];
  verb: string;
  lines: string[];
  size: number;
  leading: number;
}

/** It leaves the side of its source at `from`, turns once, and points up at its target. */
export interface Arrow {
  source: Span;
  opposes: boolean;
  from: { x: number; y: number };
  to: { x: number; y: number };
  /** With this, it runs along that x instead, and points at the right side of its target. */
  lane?: number;
}

export interface Layout {
  height: number;
  cards: Card[];
  arrows: Arrow[];
  headings: { text: string; x: number; y: number; small?: boolean }[];
}

export function cardOf(span: Span, verb: string, x: number, y: number, width: number): Card {
  const [size, leading] = span.thesis ? [15, 21] : [13, 18];
  const room = width - 2 * PADDING;
  // The label is bold, and shares its line with the verb.
  const label = wrap(span.label, (room / LABEL.size - widthOf(verb)) / 1.15);
  const lines = wrap(span.excerpt, room / size);
  const height = 2 * PADDING - 4 + label.length * LABEL.leading + lines.length * leading;
  return { span, x, y, width, height, label, verb, lines, size, leading };
}

export function layOut({ outline, spans }: Pick<Analysis, "outline" | "spans">): Layout {
  const spanOf = ({ span }: Branch) => spans[span] as Span;
  const isAgainst = (branch: Branch) => !["claim", "data"].includes(spanOf(branch).element);
  const layout: Layout = { height: 0, cards: [], arrows: [], headings: [] };
  const thesis = outline.find((root) => spanOf(root).thesis);
  const unlinked = outline.filter((root) => root !== thesis && !isFrame(spanOf(root).element));
  const top = thesis && cardOf(spanOf(thesis), "", 70, MARGIN, WIDTH - 140);
  if (top) layout.cards.push(top);
  const start = top ? top.y + top.height : 0;
  /** What opposes a reason stands on the right too, and points across at that reason. */
  const crossing: { branch: Branch; target: Card }[] = [];

  for (const side of [-1, 1]) {
    const across = (fromCentre: number) => WIDTH / 2 + side * fromCentre;
    const outer = WIDTH / 2 - MARGIN;
    const first = start + 46;
    let y = first;

    const place = (branch: Branch, inner: number, way: Pick<Arrow, "to" | "lane">): void => {
      const x = Math.min(across(inner), across(outer));
      const card = cardOf(spanOf(branch), branch.verb, x, y, outer - inner);
      layout.cards.push(card);
      if (branch.verb) {
        const from = { x: across(inner), y: y + 20 };
        layout.arrows.push({ source: card.span, opposes: branch.opposes, from, ...way });
      }
      y += card.height + GAP;
      const crosses = (child: Branch) => side < 0 && isAgainst(child);
      crossing.push(...branch.branches.filter(crosses).map((branch) => ({ branch, target: card })));
      const children = branch.branches.filter((child) => !crosses(child));
      // Support and attack each have a line of their own, so that the dashes stay visible.
      const mixed = new Set(children.map(({ opposes }) => opposes)).size > 1;
      for (const child of children) {
        const lane = mixed && !child.opposes ? INDENT : INDENT / 2;
        const foot = { x: across(inner + lane), y: card.y + card.height };
        place(child, inner + INDENT * (mixed ? 1.5 : 1), { to: foot });
      }
    };

    for (const branch of [...(thesis?.branches ?? []), ...unlinked]) {
      if (isAgainst(branch) !== side > 0) continue;
      place(branch, GUTTER, { to: { x: across(TRUNK), y: start } });
    }
    for (const [index, { branch, target }] of side > 0 ? crossing.entries() : []) {
      const to = { x: target.x + target.width, y: target.y + target.height - 14 };
      // Level with its reason where there is room, so that the arrow runs straight across.
      y = Math.max(y, to.y - 20);
      place(branch, GUTTER, { to, lane: WIDTH / 2 + 5 * (((index + 1) % 3) - 1) });
    }
    const name = side > 0 ? "Against" : "For";
    const text = y > first ? name : `${name}: nothing to show`;
    layout.headings.push({ text, x: across((GUTTER + outer) / 2), y: start + 34 });
    layout.height = Math.max(layout.height, y + MARGIN - (y > first ? GAP : 0));
  }
  return layout;
}
