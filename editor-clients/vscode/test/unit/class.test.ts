import assert from "node:assert/strict";
import { test } from "node:test";
import { standingOf } from "../../src/class/listing";
import { isPartOfReport, withCommandLinks } from "../../src/class/report-links";

test("a row of the class says what is left to do, and what was done", () => {
  const essay = {
    uri: "",
    student: "",
    name: "",
    others: [],
    unplaced: [],
    reviewed: false,
    quiet: null,
    corrected: 0,
    comments: 0,
    doubts: [1, 2],
  };
  assert.equal(standingOf(essay), "2 unsure");
  assert.equal(standingOf({ ...essay, doubts: [], quiet: "It is empty." }), "no labels");
  assert.equal(standingOf({ ...essay, reviewed: true, comments: 2 }), "reviewed · 2 comments");
  const unplaced = [{ kind: "comment", text: "Why?", message: "" }];
  assert.equal(standingOf({ ...essay, unplaced }), "2 unsure · 1 not placed");
});

test("in a tab, the report's links become commands, and lead nowhere outside it", () => {
  const page = withCommandLinks('<body><a href="essays/%C3%A9%201.html">é</a><a href="#n1">', true);
  const [, argument = ""] = /command:[\w.]+\?([^"]+)/.exec(page) ?? [];
  assert.deepEqual(JSON.parse(decodeURIComponent(argument)), ["essays/é 1.html"]);
  assert.ok(page.includes('href="#n1"'));
  assert.ok(isPartOfReport("essays/é 1.html"));
  for (const path of ["../a.html", "essays/../../a.html", "essays/..\\a.html", "/index.html", 1]) {
    assert.equal(isPartOfReport(path), false);
  }
});
