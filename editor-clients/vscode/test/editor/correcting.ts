/** Corrections, markers and adapting, in the window of the writer's tests. Each step follows from the last. */

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import type { CodeServer } from "./code-server";
import { eventually, type Workbench } from "./workbench";

/** It needs the example as marked.md, and the folder "python" on the server's PYTHONPATH. */
export function describeCorrecting(code: CodeServer, windowOf: () => Workbench): void {
  describe("correcting, in an essay and a profile that no other test uses", () => {
    let window: Workbench;

    const markers = () => window.page.locator(".pane", { hasText: "Personal Markers" });
    const marker = (phrase: string) => markers().getByRole("treeitem").filter({ hasText: phrase });
    const labelled = (label: RegExp) => window.editor.locator(".view-line", { hasText: label });

    /** A label that changes moves the words, so a double click can miss. */
    function select(word: string): Promise<void> {
      return eventually(async () => {
        await window.click(word, 2);
        await window.isSelected(word, 1);
      });
    }

    before(async () => {
      window = windowOf();
      await window.openFile("marked.md");
      await window.run("Focus on Personal Markers View");
      await window.run("argls: Choose Profile");
      await window.choose("Another profile");
      await window.answer("name of a profile", "Year 9");
      await markers().getByText("year 9").waitFor();
      await window.isPainted("rested", "255, 138, 122");
    });

    test("a quick fix changes the colour and the label, and survives typing", async () => {
      await window.click("rested");
      await window.quickFix("Change to counter claim");
      await window.isPainted("rested", "210, 160, 245");
      await labelled(/COUNTER\sCLAIM\s✓/).waitFor();
      await select("rested");
      await window.page.keyboard.type("refreshed");
      assert.match(await window.row("they are refreshed").innerText(), /^counter claim ✓/i);
      await window.isPainted("refreshed", "210, 160, 245");
    });

    test("undo takes the fix back, and then says that there is no other", async () => {
      await window.chord("b");
      await window.isPainted("refreshed", "255, 138, 122");
      await labelled(/✓/).waitFor({ state: "detached" });
      await window.chord("b");
      await window.notification("no correction to undo").waitFor();
    });

    test("keys tag a selection, and confirm the span at the cursor", async () => {
      await select("cousin");
      await window.chord("a");
      await window.choose("Tag the selection as counter data");
      await window.isPainted("cousin", "232, 184, 79");
      await window.click("earlier");
      await window.chord("g");
      await window.row("I believe").filter({ hasText: "thesis ✓" }).waitFor();
    });

    test("a marker from a selection is listed in its own profile, and can be removed", async () => {
      await select("daylight");
      await window.run("argls: Make the Selection a Marker");
      await window.choose("marker for counter data");
      assert.match(await marker("daylight").innerText(), /counter data/);
      for (const [name, state] of [
        ["default", "detached"],
        ["year 9", "visible"],
      ] as const) {
        await window.run("argls: Choose Profile");
        await window.choose(name);
        await marker("daylight").waitFor({ state });
      }
      // The button shows only under the pointer, and the row moves as the list refreshes.
      await eventually(async () => {
        await marker("daylight").hover({ timeout: 2000 });
        const remove = marker("daylight").getByRole("button", { name: "Remove the Marker" });
        await remove.click({ timeout: 2000 });
      });
      await markers().getByText("No markers yet").waitFor();
      await marker("daylight").waitFor({ state: "detached" });
    });

    test("a marker can be typed in", async () => {
      await window.run("argls: Add a Personal Marker");
      await window.answer("up to five words", "the text says");
      await window.choose("rebuttal data");
      assert.match(await marker("the text says").innerText(), /rebuttal data/);
    });

    test("adapting says that it needs five essays", async () => {
      await window.run("argls: Adapt the Model");
      assert.match(await window.notification("5 essays").innerText(), /year 9 has them in 1/);
    });

    test("adapting shows its progress, and Cancel ends its process", async () => {
      const script = `import os, sys
if "adapt" in sys.orig_argv:
    with open(${JSON.stringify(join(code.root, "adapting"))}, "w") as file:
        file.write(str(os.getpid()))
    print('{"progress": 0.4}', flush=True)
    while os.read(0, 4096):
        pass
    os._exit(1)
`;
      const standIn = code.write("python/sitecustomize.py", script);
      await window.run("argls: Adapt the Model");
      await window.notification("40%").waitFor();
      const isAlive = () => process.kill(Number(code.read("adapting")), 0);
      assert.ok(isAlive());
      await window.notification("40%").getByRole("button", { name: "Cancel" }).click();
      await eventually(() => assert.throws(isAlive, /ESRCH/));
      rmSync(standIn);
    });
  });
}
