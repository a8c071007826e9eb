import assert from "node:assert/strict";
import { test } from "node:test";
import { spanAt } from "../../src/analysis";
import { type Branch, outlineOf, verbOf } from "../../src/outline";
import { argumentOf } from "./argument";

const written = (branches: Branch[], depth = 0): string[] =>
  branches.flatMap((branch) => [
    " ".repeat(depth) + `${branch.span.label} ${verbOf(branch)}`.trim(),
    ...written(branch.branches, depth + 1),
  ]);

test("each span stands under its target, even if the thesis comes last", () => {
  const argument = argumentOf(
    ["lead"],
    ["claim", 5],
    ["data", 1],
    ["counter_claim", 5],
    ["rebuttal", 3],
    ["thesis"],
  );
  assert.deepEqual(written(outlineOf(argument)), [
    "lead",
    "thesis",
    " claim supports",
    "  data supports",
    " counter_claim opposes",
    "  rebuttal answers",
  ]);
});

test("hiding a counter claim does not make its rebuttal attack the thesis", () => {
  const argument = argumentOf(["thesis"], ["counter_claim", 0, { shown: false }], ["rebuttal", 1]);
  assert.deepEqual(written(outlineOf(argument)), ["thesis", "rebuttal"]);
});

test("the cursor is in a shown span up to its end", () => {
  const { spans } = argumentOf(["thesis"], ["data", 0, { shown: false }]);
  assert.equal(spanAt(spans, { line: 0, character: 40 })?.id, 0);
  assert.equal(spanAt(spans, { line: 0, character: 41 }), undefined);
  assert.equal(spanAt(spans, { line: 1, character: 3 }), undefined);
});
