/** Corrections and markers, in the window of the writer's tests. */

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { eventually, type Workbench } from "./workbench";

/** It needs the example as fixed.md, tagged.md and marked.md. */
export function testCorrecting(windowOf: () => Workbench): void {
  describe("correcting", () => {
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

    async function open(name: string): Promise<void> {
      window = windowOf();
      await window.openFile(name);
      await window.openPanel();
      await window.placeOf("THESIS");
    }

    test("a quick fix changes the colour and the label, and survives typing, until it is undone", async () => {
      await open("fixed.md");
      await window.click("rested");
      await window.quickFix("Change to counter claim");
      await window.isPainted("rested", "210, 160, 245");
      await labelled(/COUNTER\sCLAIM\s✓/).waitFor();
      await select("when");
      await window.page.keyboard.type("whenever");
      assert.match(await window.row("whenever they").innerText(), /^counter claim ✓/i);
      await window.isPainted("whenever", "210, 160, 245");

      await window.chord("b");
      await window.isPainted("whenever", "255, 138, 122");
      await labelled(/✓/).waitFor({ state: "detached" });
      await window.chord("b");
      await window.notification("no correction to undo").waitFor();
    });

    test("keys tag a selection, and confirm the span at the cursor", async () => {
      await open("tagged.md");
      await select("cousin");
      await window.chord("a");
      await window.choose("Tag the selection as counter data");
      await window.isPainted("cousin", "232, 184, 79");
      await select("earlier");
      await window.page.keyboard.press("ArrowRight");
      await window.chord("g");
      await window.row("I believe").filter({ hasText: "thesis ✓" }).waitFor();
    });

    test("a marker from a selection is listed in its own profile, and can be removed", async () => {
      await open("marked.md");
      await window.run("Focus on Personal Markers View");
      await markers().getByText("No markers yet").waitFor();
      await window.run("argls: Choose Profile");
      await window.choose("Another profile");
      await window.answer("name of a profile", "Year 9");
      await markers().getByText("year 9").waitFor();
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
      await open("marked.md");
      await window.run("Focus on Personal Markers View");
      await window.run("argls: Add a Personal Marker");
      await window.answer("up to five words", "the text says");
      await window.choose("rebuttal data");
      assert.match(await marker("the text says").innerText(), /rebuttal data/);
    });

    test("adapting says that it needs five essays", async () => {
      await open("marked.md");
      await window.run("argls: Adapt the Model");
      await window.notification("corrected labels in 5 essays").waitFor();
      await window.run("Notifications: Clear All Notifications");
    });
  });
}
