import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { contributes } from "../../package.json";

/** The names in the first column of a page's tables. */
function namesIn(page: string): string[] {
  const cells = readFileSync(`../../docs/${page}`, "utf8").match(/^\| `[^|]+/gm) ?? [];
  return cells.join("").match(/(?<=[| ] ?`)[\w.]+(?=`)/g) ?? [];
}

test("the extension offers every setting of the server", () => {
  assert.deepEqual(
    Object.keys(contributes.configuration.properties).sort(),
    [...namesIn("settings.md"), "serverPath"].map((key) => `argls.${key}`).sort(),
  );
});

test("no command has the name of one of the server's, which could then not start", () => {
  const servers = namesIn("protocol.md");
  assert.ok(servers.includes("argls.toggle"));
  assert.deepEqual(
    contributes.commands.filter(({ command }) => servers.includes(command)),
    [],
  );
});
