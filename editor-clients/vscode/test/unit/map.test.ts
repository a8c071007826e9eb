import assert from "node:assert/strict";
import { test } from "node:test";
import { contributes } from "../../package.json";
import { ELEMENTS, indexAt, type Parse } from "../../src/analysis";
import { colourId } from "../../src/colours";
import { escapeIcons, escapeLinks } from "../../src/escapes";
import { type Card, layOut, WIDTH } from "../../src/map/layout";
import { layOutParse } from "../../src/map/parse-layout";
import { draw } from "../../src/map/svg";
import { widthOf, wrap } from "../../src/map/wrap";
import { argumentOf } from "./argument";

const mapOf = (...parts: Parameters<typeof argumentOf>) => layOut(argumentOf(...parts));

const DEEPEST = mapOf(
  ["lead"],
  ["thesis"],
  ["claim", 1],
  ["data", 2],
  ["counter_claim", 2],
  ["counter_data", 4],
  ["rebuttal", 4],
  ["rebuttal_data", 6, { label: "W".repeat(30), excerpt: "m".repeat(120) }],
  ["counter_claim", 1],
  ["rebuttal", 8],
  ["data"],
  ["conclusion"],
);

const covers = (card: Card, x: number, y: number) =>
  card.x <= x && x <= card.x + card.width && card.y <= y && y <= card.y + card.height;

test("the map has a card for every span but the frame, inside the picture and apart", () => {
  const { cards, height } = DEEPEST;
  assert.equal(cards.length, 10);
  for (const a of cards) {
    assert.ok(a.x > 0 && a.x + a.width < WIDTH && a.y > 0 && a.y + a.height < height);
    assert.ok(a.lines.every((line) => widthOf(line) * a.size < a.width));
    for (const b of cards.filter((other) => other !== a)) {
      const beside = a.x + a.width < b.x || b.x + b.width < a.x;
      assert.ok(beside || a.y + a.height < b.y || b.y + b.height < a.y);
    }
  }
});

test("each arrow goes from its source to its target, and crosses no card", () => {
  const at = (x: number, y: number) => DEEPEST.cards.find((card) => covers(card, x, y))?.span.id;
  const ends = DEEPEST.arrows.map(
    ({ from, to }) => `${at(from.x, from.y) ?? ""}>${at(to.x, to.y) ?? ""}`,
  );
  assert.deepEqual(ends.sort(), ["2>1", "3>2", "4>2", "5>4", "6>4", "7>6", "8>1", "9>8"]);
  for (const { from, to, lane } of DEEPEST.arrows) {
    for (let y = Math.min(from.y, to.y) + 1; y <= Math.max(from.y, to.y); y++) {
      assert.equal(at(lane ?? to.x, y), undefined);
    }
  }
});

test("reasons stand on the left and counter claims on the right, with or without a thesis", () => {
  const { cards, arrows } = mapOf(["counter_claim"], ["claim"]);
  const sides = cards.map(({ span, x }) => `${span.element} ${x < WIDTH / 2 ? "left" : "right"}`);
  assert.deepEqual(sides, ["claim left", "counter_claim right"]);
  assert.deepEqual(arrows, []);
});

function parseOf(size: number, links: [number, number][], windows = 1): Parse {
  // The outline leaves out the link that closes a circle.
  const targetOf = (id: number) => links.find(([from, to]) => from === id && to < id)?.[1];
  const { spans, outline } = argumentOf(
    ...Array.from({ length: size }, (_, id): ["claim", number?] => ["claim", targetOf(id)]),
  );
  const relations = links.map(([source, target]) => ({
    source,
    target,
    verb: "is a reason for",
    opposes: false,
  }));
  return { scheme: "cdcp", types: ["claim"], windows, spans, relations, outline };
}

test("a parse keeps every span and link, with several targets, a circle and a long chain", () => {
  const chain = Array.from({ length: 9 }, (_, id): [number, number] => [id + 5, id + 4]);
  const links: [number, number][] = [[1, 0], [1, 2], [1, 3], [1, 9], [2, 3], [3, 2], ...chain];
  const { cards, arrows, height } = layOutParse(parseOf(14, links));
  assert.equal(cards.length, 14);
  assert.ok(cards.every((card) => card.width > 200 && card.y + card.height < height));
  const at = (x: number, y: number) => cards.find((card) => covers(card, x, y))?.span.id;
  assert.deepEqual(
    arrows.map(({ from, to }) => [at(from.x, from.y), at(to.x, to.y)]),
    links,
  );
  for (const { from, to, lane } of arrows) {
    assert.ok((lane ?? 0) < WIDTH);
    for (let y = Math.min(from.y, to.y) + 1; y < Math.max(from.y, to.y); y++) {
      assert.equal(at(lane ?? to.x, y), undefined);
    }
  }
});

test("the map of a parse says when it was read in parts, and when it is empty", () => {
  assert.doesNotMatch(draw(layOutParse(parseOf(1, []))), /parts|No argument/);
  assert.match(draw(layOutParse(parseOf(1, [], 3))), /read in 3 parts/);
  assert.match(draw(layOutParse(parseOf(0, []))), /No argument/);
});

test("wrapping keeps every word, and splits no emoji", () => {
  const words = "Schools should start no earlier than nine o'clock.";
  assert.equal(wrap(words, 9).join(" "), words);
  assert.ok(wrap(words, 9).length > 2);
  assert.deepEqual(wrap("👩‍👩‍👧".repeat(3), 3), ["👩‍👩‍👧👩‍👩‍👧", "👩‍👩‍👧"]);
});

test("markup and characters that XML forbids do not reach the picture", () => {
  const markup = `<script>"&'\uffff\ud800\x01`;
  const svg = draw(mapOf(["thesis", undefined, { label: markup, excerpt: markup }]));
  assert.equal(svg.split("&#60;script&#62;&#34;&#38;&#39;\ufffd\ufffd\ufffd").length, 3);
  assert.doesNotMatch(svg, /<script|href|url\(/);
});

test("text is neither an icon in the status bar nor a link in a notification", () => {
  assert.equal(escapeIcons("$(bug) \\$(x)").includes("$("), false);
  assert.equal(escapeLinks("[a](command:b)"), "[a] (command:b)");
});

test("every element has its two theme colours", () => {
  assert.deepEqual(
    contributes.colors.map(({ id }) => id).filter((id) => id !== "argls.labelForeground"),
    ELEMENTS.flatMap((name) => [colourId(name, "Foreground"), colourId(name, "Background")]),
  );
});

test("the cursor is in a shown span up to its end", () => {
  const { spans } = argumentOf(["thesis"], ["data", 0, { shown: false }]);
  assert.equal(indexAt(spans, { line: 0, character: 40 }), 0);
  assert.equal(indexAt(spans, { line: 0, character: 41 }), -1);
  assert.equal(indexAt(spans, { line: 1, character: 3 }), -1);
});
