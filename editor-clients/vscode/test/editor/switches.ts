/** What a writer can switch on and off, in the window of the writer's tests. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { type CodeServer, EXAMPLE } from "./code-server";
import { COUNTS, eventually, type Workbench } from "./workbench";

export function testSwitches(code: CodeServer, windowOf: () => Workbench): void {
  test("the legend switches an element off and on", async () => {
    const window = windowOf();
    await window.openExample();
    await window.openPanel();
    await window.panel.locator("#show-data").click();
    await window.isPlain("cousin");
    assert.equal(await window.row("A teenager").count(), 0);
    await window.isPainted("earlier", "255, 138, 122");
    await window.panel.locator("#show-data").click();
    await window.isPainted("cousin", "108, 182, 255");
  });

  test("the legend keeps argls.elements a list, if it is one", async () => {
    const window = windowOf();
    await window.openExample();
    await window.openPanel();
    const elements = () =>
      (JSON.parse(code.read("data/Machine/settings.json")) as Record<string, unknown>)[
        "argls.elements"
      ];
    code.reconfigure({ "argls.elements": ["claim", "data"] });
    await window.row("Some people").waitFor({ state: "detached" });
    await window.panel.locator("#show-counter_claim").click();
    await window.row("Some people").waitFor();
    await window.panel.locator("#show-data").click();
    await window.isPlain("cousin");
    assert.deepEqual(elements(), ["claim", "counter_claim"]);
    code.reconfigure({});
    await window.isPainted("cousin", "108, 182, 255");
  });

  test("the slider starts from the folder's argls.toml, and moves what is uncertain", async () => {
    const window = windowOf();
    await window.run("View: Join All Editor Groups");
    await window.openExample();
    await window.openPanel();
    await window.panel.locator("output", { hasText: "50%" }).waitFor();

    await window.isPainted("practice", "232, 184, 79");
    await window.panel.locator("#threshold").press("End");
    await eventually(async () => {
      assert.match(code.read("data/User/settings.json"), /"argls.threshold": 0.9/);
      assert.equal(await window.panel.locator(".row.uncertain").count(), 2);
      assert.equal((await window.behind("practice"))[0]?.underline, "dashed");
      assert.equal((await window.behind("sports"))[0]?.underline, "none");
    });
    await window.panel.locator("#threshold").press("Home");
    await window.isPainted("practice", "232, 184, 79");
  });

  test("in drafting mode, a finding waits for a save, and an automatic one does not count", async () => {
    const window = windowOf();
    code.reconfigure({ "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 });
    await window.openExample("drafted.md");
    await window.openPanel();
    await window.panel.locator("#drafting").click();
    await window.statusSays("drafting");
    await window.click("sports", 3);
    await window.page.keyboard.press("Delete");
    await window.row("Some people may say").waitFor({ state: "detached" });
    await eventually(() => assert.doesNotMatch(code.read("essays/drafted.md"), /sports/));
    // Only time can show that something does not come. The server's own pause is 0.8 s.
    await window.page.waitForTimeout(1500);
    assert.equal(await window.findings.count(), 0);
    await window.page.keyboard.press("Control+s");
    await window.findings.first().waitFor();
    await window.panel.locator("#drafting").click();
    await window.status.filter({ hasNotText: "drafting" }).waitFor();
    code.reconfigure({});
  });

  test("the status bar says why it is quiet, and switches the document on and off", async () => {
    const window = windowOf();
    await window.openFile("README.md");
    await window.openPanel();
    await window.statusSays("excluded");
    await window.panel.locator("#notice button", { hasText: "Switch on" }).waitFor();
    await window.status.click();
    await window.isPainted("earlier", "255, 138, 122");
    await window.status.click();
    await window.statusSays("off");
    await window.isPlain("earlier");
  });

  test("a document's switch outlasts its first save and a reload, and so does the map", async () => {
    const window = windowOf();
    await window.run("View: Join All Editor Groups");
    await window.run("File: New Untitled Text File");
    await window.statusSays("keep writing");
    await window.page.keyboard.insertText(EXAMPLE.replace("# ", ""));
    await window.statusSays(COUNTS);
    await window.status.click();
    await window.statusSays("off");
    await window.run("File: Save As");
    await window.chooseFile(join(code.workspace, "private.txt"));
    await window.page.locator(".tab.active", { hasText: "private.txt" }).waitFor();
    await window.statusSays("off");
    await window.run("argls: Show the Argument Map");
    await window.map.getByText("switched off").waitFor();
    await window.reload();
    await window.statusSays("off", 120);
    await window.map.getByRole("button", { name: "Switch on" }).click();
    await window.card("I believe").waitFor();
    await window.run("View: Join All Editor Groups");
  });
}
