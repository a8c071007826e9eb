/** Installs the extension for Linux where there is no Python, and times the example's first colours. */

import assert from "node:assert/strict";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { CodeServer, REPOSITORY } from "../test/editor/code-server";
import { Workbench } from "../test/editor/workbench";

const MOST_SECONDS = 10;

async function main(): Promise<void> {
  assert.deepEqual(Object.keys(networkInterfaces()), ["lo"], "Run this with make first-run.");
  const code = new CodeServer();
  code.configure({});
  code.write("essays/marks.csv", "");
  try {
    const vsix = join(REPOSITORY, "dist/argls-linux-x64.vsix");
    const window = new Workbench(await code.open({ vsix, trusted: false }));
    await window.page.locator('.activitybar a[aria-label^="Argument"]').waitFor();
    await window.run("argls: Open the Example Essay");
    const start = performance.now();
    await window.editor.locator('.cdr[class*="TextEditorDecorationType"]').first().waitFor();
    const seconds = (performance.now() - start) / 1000;
    await window.statusSays(/\d claim/);
    await window.page.screenshot({ path: "out/first-run.png" });
    console.log(`The example had its colours after ${seconds.toFixed(1)} s.`);
    assert.equal(await window.page.locator(".notification-toast").count(), 0);
    assert.ok(seconds < MOST_SECONDS);
  } finally {
    await code.close();
  }
}

void main();
