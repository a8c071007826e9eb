/**
 * A parse is any graph, so it has no sides. Each span stands under its first target, as in an
 * outline. The links that this leaves out run in lanes down the right edge.
 */

import { type Branch, type Link, type Parse, type Span, spansOfParse } from "../analysis";
import {
  type Card,
  cardOf,
  GAP,
  INDENT,
  LABEL,
  type Layout,
  MARGIN,
  PADDING,
  WIDTH,
} from "./layout";
import { widthOf, wrap } from "./wrap";

const DEEPEST = 5;
const LANE = 12;
const MOST_LANES = 8;

interface Row {
  span: Span;
  depth: number;
  /** To the span that it stands under. */
  link?: Link;
}

function rowsOf(parse: Parse): Row[] {
  const spans = spansOfParse(parse);
  const rows: Row[] = [];
  const roots = [...parse.outline];
  const visit = ({ span, branches }: Branch, depth: number, target?: number): void => {
    const link = parse.relations.find((link) => link.source === span && link.target === target);
    rows.push({ span: spans[span] as Span, depth, link });
    // What lies too deep for the picture's width starts again at its left edge.
    if (depth === DEEPEST) roots.push(...branches);
    else for (const branch of branches) visit(branch, depth + 1, span);
  };
  for (const root of roots) visit(root, 0);
  return rows;
}

/** Links share a lane only where they do not meet, for as long as there are lanes. */
function lanesOf(links: Link[], rows: Row[]): Map<Link, number> {
  const rowOf = (id: number) => rows.findIndex(({ span }) => span.id === id);
  const stretches = links.map((link) => {
    const ends = [rowOf(link.source), rowOf(link.target)];
    return { link, top: Math.min(...ends), bottom: Math.max(...ends) };
  });
  const bottoms: number[] = [];
  const lanes = new Map<Link, number>();
  for (const { link, top, bottom } of stretches.sort((a, b) => a.top - b.top)) {
    const free = bottoms.findIndex((last) => last < top);
    const lane = free < 0 ? bottoms.length : free;
    bottoms[lane] = bottom;
    lanes.set(link, lane % MOST_LANES);
  }
  return lanes;
}

function headingsOf({ scheme, windows, spans }: Parse): Layout["headings"] {
  const remarks = [
    windows > 1 ? `The text was read in ${windows} parts, and no link joins two of them.` : "",
    spans.length ? "" : "No argument was found here.",
  ];
  const lines = wrap(remarks.join(" "), (WIDTH - 2 * MARGIN) / 12);
  return [`Parsed in depth: ${scheme}`, ...lines].map((text, row) => ({
    text,
    x: WIDTH / 2,
    y: MARGIN + 10 + 18 * row,
    small: row > 0,
  }));
}

export function layOutParse(parse: Parse): Layout {
  const rows = rowsOf(parse);
  const nested = new Set(rows.map(({ link }) => link));
  const lanes = lanesOf(
    parse.relations.filter((link) => !nested.has(link)),
    rows,
  );
  const right = WIDTH - MARGIN - (lanes.size ? LANE * (Math.max(...lanes.values()) + 2) : 0);
  const headings = headingsOf(parse);
  const cards = new Map<number, Card>();
  let y = MARGIN + 18 * headings.length + 6;
  for (const { span, depth } of rows) {
    const x = MARGIN + depth * 1.5 * INDENT;
    const verbs = parse.relations
      .filter(({ source }) => source === span.id)
      .map(({ verb, target }) => `${verb} ${target + 1}`)
      .join(" · ");
    // Too many verbs for the corner go on after the label, which can wrap.
    const fits = widthOf(verbs) * LABEL.size < 0.6 * (right - x - 2 * PADDING);
    const card = fits
      ? cardOf(span, verbs, x, y, right - x)
      : cardOf({ ...span, label: `${span.label} ${verbs}` }, "", x, y, right - x);
    cards.set(span.id, card);
    y += card.height + GAP;
  }
  const arrows = parse.relations.flatMap((link): Layout["arrows"] => {
    const [source, target] = [cards.get(link.source), cards.get(link.target)];
    const lane = lanes.get(link);
    if (!source || !target) return [];
    const way =
      lane === undefined
        ? {
            from: { x: source.x, y: source.y + 20 },
            to: { x: target.x + (link.opposes ? INDENT / 2 : INDENT), y: target.y + target.height },
          }
        : {
            from: { x: right, y: source.y + 14 },
            to: { x: right, y: target.y + target.height - 14 },
            lane: right + LANE * (lane + 2),
          };
    return [{ source: source.span, opposes: link.opposes, ...way }];
  });
  return {
    height: y - GAP + MARGIN + (rows.length ? 0 : GAP),
    cards: [...cards.values()],
    arrows,
    headings,
  };
}
