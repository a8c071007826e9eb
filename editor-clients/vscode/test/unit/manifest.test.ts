import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { contributes } from "../../package.json";

/** The names in the first column of a page's tables, up to any heading `until`. */
function namesIn(page: string, until?: string): string[] {
  const [text = ""] = readFileSync(`../../docs/${page}`, "utf8").split(`\n## ${until}\n`);
  const cells = text.match(/^\| `[^|]+/gm) ?? [];
  return cells.join("").match(/(?<=[| ] ?`)[\w.]+(?=`)/g) ?? [];
}

test("the extension offers every setting of the server", () => {
  // An assignment belongs to a folder, and stands only in its argls.toml.
  const names = namesIn("settings.md", "The assignment").filter((name) => name !== "assignment");
  assert.deepEqual(
    Object.keys(contributes.configuration.properties).sort(),
    [...names, "serverPath"].map((key) => `argls.${key}`).sort(),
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
