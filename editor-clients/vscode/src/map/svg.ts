/**
 * Draws a layout as a picture that stands on its own, in the light colours. They are attributes, so
 * the page's style sheet can put the theme's colours over them.
 */

import { contributes } from "../../package.json";
import type { ElementName } from "../analysis";
import { colourId, type Shade } from "../colours";
import { escapeXml } from "../escapes";
import { type Arrow, type Card, LABEL, type Layout, PADDING, WIDTH } from "./layout";

type Attributes = Record<string, string | number | undefined>;

const [TEXT, MUTED] = ["#1f2328", "#59636e"];

function tag(name: string, attributes: Attributes, ...children: string[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${escapeXml(String(value))}"`,
  );
  return `<${name}${written.join("")}>${children.join("")}</${name}>`;
}

const text = (attributes: Attributes, words: string) => tag("text", attributes, escapeXml(words));

function colour(element: ElementName, shade: Shade): string {
  return (
    contributes.colors.find(({ id }) => id === colourId(element, shade))?.defaults.light ?? TEXT
  );
}

function drawCard(card: Card): string {
  const { span, x, y, width, height } = card;
  const ink = colour(span.element, "Foreground");
  const wash = colour(span.element, "Background");
  const box = tag("rect", {
    ...{ x, y, width, height, rx: 9, stroke: ink, "stroke-width": span.thesis ? 2 : 1 },
    // Drawing programs do not all read a colour of eight digits.
    fill: wash.slice(0, 7),
    "fill-opacity": span.uncertain ? 0 : (parseInt(wash.slice(7), 16) / 255).toFixed(2),
    "stroke-dasharray": span.uncertain ? "4 3" : undefined,
  });
  const first = y + PADDING + LABEL.size - 2;
  const small = { y: first, "font-size": LABEL.size };
  const label = card.label.map((line, row) => {
    const at = { ...small, x: x + PADDING, y: first + row * LABEL.leading };
    return text({ ...at, class: "label", fill: ink, "font-weight": "bold" }, line);
  });
  const right = { ...small, x: x + width - PADDING, "text-anchor": "end" };
  const verb = card.verb && text({ ...right, class: "muted", fill: MUTED }, card.verb);
  const lines = card.lines.map((line, row) => {
    const baseline = first + (label.length - 1) * LABEL.leading + (row + 1) * card.leading + 1;
    return text({ x: x + PADDING, y: baseline, "font-size": card.size }, `${line} `);
  });
  const group = {
    class: span.uncertain ? "card uncertain" : "card",
    "data-span": span.id,
    "data-element": span.element,
  };
  return tag("g", group, box, ...label, verb, ...lines);
}

/** The line and the head. */
function shapeOf({ from, to, lane }: Arrow): [string, string] {
  if (lane !== undefined) {
    const radius = Math.min(6, Math.abs(from.y - to.y) / 2);
    const [turn, out] = [Math.sign(from.y - to.y) * radius, Math.sign(from.x - lane) * radius];
    return [
      `M${to.x + 8} ${to.y}H${lane - radius}q${radius} 0 ${radius} ${turn}V${from.y - turn}q0 ${turn} ${out} ${turn}H${from.x}`,
      `M${to.x + 1} ${to.y}l8 4.5v-9z`,
    ];
  }
  const bend = Math.sign(from.x - to.x) * 8;
  // From the target down, so that the dashes of arrows which share a trunk coincide.
  const way = `M${to.x} ${to.y + 8}V${from.y - 8}Q${to.x} ${from.y} ${to.x + bend} ${from.y}H${from.x}`;
  return [way, `M${to.x} ${to.y + 1}l4.5 8h-9z`];
}

function drawArrow(arrow: Arrow): string {
  const { source, opposes } = arrow;
  const [way, head] = shapeOf(arrow);
  const dashes = opposes ? "5 4" : undefined;
  return tag(
    "g",
    { class: opposes ? "arrow attack" : "arrow support", "data-source": source.id, color: MUTED },
    tag("path", {
      ...{ d: way, fill: "none", stroke: "currentColor" },
      ...{ "stroke-width": 1.5, "stroke-dasharray": dashes },
    }),
    tag("path", { d: head, fill: "currentColor" }),
  );
}

function drawHeading({ x, y, text: words, small }: Layout["headings"][number]): string {
  const font = small ? { "font-size": 12 } : { "font-size": 13, "font-weight": "bold" };
  return text({ class: "muted", fill: MUTED, ...font, x, y, "text-anchor": "middle" }, words);
}

export function draw({ height, cards, arrows, headings }: Layout): string {
  const picture = {
    xmlns: "http://www.w3.org/2000/svg",
    ...{ width: WIDTH, height, viewBox: `0 0 ${WIDTH} ${height}` },
    ...{ fill: TEXT, "font-family": "system-ui, sans-serif", "aria-label": "Argument map" },
  };
  return tag(
    "svg",
    picture,
    tag("rect", { class: "paper", width: WIDTH, height, fill: "#ffffff" }),
    ...headings.map(drawHeading),
    ...arrows.map(drawArrow),
    ...cards.map(drawCard),
  );
}
