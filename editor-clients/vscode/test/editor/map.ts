/** The argument map, in the window of the writer's tests. */

import assert from "node:assert/strict";
import { test } from "node:test";
import type { CodeServer } from "./code-server";
import type { Workbench } from "./workbench";

const FINES =
  "Libraries should stop charging fines. Fines keep the poorest readers away. Collecting them also costs more than they bring in.";
const INLINE = `[thesis: Our town should build cycle lanes.]

[claim: Cycle lanes calm the traffic.] [data: Speeds fell by a fifth on Mill Road.] [counter_claim: Drivers object that queues would grow.] [rebuttal: Yet each bicycle is one car fewer.]

[claim: They also cost very little.] [data: Paint is cheaper than tarmac.]
`;

export function testMap(code: CodeServer, windowOf: () => Workbench): void {
  test("the map has a counter claim under Against, though it opposes only a reason", async () => {
    const window = windowOf();
    await window.openFile("inline.md", code.write("essays/inline.md", code.scripted(INLINE)));
    await window.run("argls: Show the Argument Map");
    const id = (await window.card("Drivers object").getAttribute("data-span")) ?? "";
    await window.map.getByText("Against", { exact: true }).waitFor();
    const [reason, against] = await Promise.all(
      [window.card("Cycle lanes calm"), window.card("Drivers object")].map((one) =>
        one.boundingBox(),
      ),
    );
    assert.ok(reason && against && reason.x + reason.width < against.x);
    assert.equal(await window.map.locator(`.arrow.attack[data-source="${id}"]`).count(), 1);
  });

  test("the map draws support and attack, and jumps", async () => {
    const window = windowOf();
    await window.openExample();
    await window.run("argls: Show the Argument Map");
    for (const [words, kind] of [
      ["First of all", "support"],
      ["Some people", "attack"],
    ] as const) {
      const id = (await window.card(words).getAttribute("data-span")) ?? "";
      assert.equal(await window.map.locator(`.arrow.${kind}[data-source="${id}"]`).count(), 1);
    }
    await window.card("I believe").click();
    await window.isSelected("earlier");
  });

  test("a parse in depth of a selection takes the map, until the text changes", async () => {
    const window = windowOf();
    const text = `${FINES}\n\nThe library opens on Monday.\n`;
    await window.openFile("fines.md", code.write("essays/fines.md", text));
    await window.click("Libraries", 3);
    await window.run("argls: Parse in Depth");
    await window.choose("For public comments");
    const heading = window.map.getByText("Parsed in depth: cdcp");
    await heading.waitFor();
    const first = window.map.locator(".card").first();
    assert.match((await first.textContent()) ?? "", /^1 fact/);
    assert.equal(await window.card("Monday").count(), 0);
    await window.editor.locator(".view-line", { hasText: /1\s[A-Z]{4}/ }).waitFor();
    await window.click("Monday");
    await window.page.keyboard.type("x");
    await heading.waitFor({ state: "hidden" });
    await window.run("File: Revert File");
  });
}
