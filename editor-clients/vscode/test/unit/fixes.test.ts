import assert from "node:assert/strict";
import { test } from "node:test";
import { contributes } from "../../package.json";
import { FIXES } from "../../src/fixes";

test("every kind of fix is in the palette and in the editor's menu", () => {
  for (const list of [contributes.commands, contributes.menus["argls.corrections"]]) {
    const offered = list.map(({ command }) => command);
    assert.deepEqual(
      Object.keys(FIXES).filter((name) => !offered.includes(`argls.${name}`)),
      [],
    );
  }
});
