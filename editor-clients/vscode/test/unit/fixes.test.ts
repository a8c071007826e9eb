import assert from "node:assert/strict";
import { test } from "node:test";
import { contributes } from "../../package.json";
import { FIXES, kindOf } from "../../src/fixes";

const kind = (title: string, argument: object) =>
  kindOf({ title, command: "argls.correct", arguments: [argument] });

test("the fixes that share the server's command are told apart", () => {
  const thesis = { element: "claim", thesis: true };
  assert.equal(kind("This is the thesis", thesis), "makeThesis");
  assert.equal(kind("Confirm: this is the thesis", thesis), "confirmSpan");
  assert.equal(kind("Change to Confirmation", { element: "data" }), "changeElement");
  assert.equal(kind("Not part of the argument", { element: null, clear: true }), "leaveOut");
});

test("every kind of fix is in the palette and in the editor's menu", () => {
  for (const list of [contributes.commands, contributes.menus["argls.corrections"]]) {
    const offered = list.map(({ command }) => command);
    assert.deepEqual(
      Object.keys(FIXES).filter((name) => !offered.includes(`argls.${name}`)),
      [],
    );
  }
});
