/** The test on the real weights, which asks only what any good model must do. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ARGLS, type CodeServer, REPOSITORY } from "./code-server";
import { eventually, type Workbench } from "./workbench";

/** It needs the example as school-start.md, and leaves the window with the real model. */
export function testAdapting(code: CodeServer, windowOf: () => Workbench): void {
  test("the real model tags, an adapted one is cancelled, goes live and is rolled back, and a habit is dropped", async () => {
    const window = windowOf();
    const isLive = (live: boolean) =>
      eventually(async () => assert.equal("high" in (await window.boldWords()), live));
    const settings = {
      "argls.serverPath": code.server("real", "site_adapting"),
      "argls.profile": "adapted",
      "argls.device": "cpu",
    };
    await window.openFile("school-start.md");
    await window.openPanel();
    const restarted = window.statusSays("loading");
    code.reconfigure(settings);
    await restarted;
    await window.row("I believe").and(window.panel.locator(".thesis")).waitFor();
    await window
      .row("Some people")
      .and(window.panel.locator("[data-element=counter_claim]"))
      .waitFor();

    const hold = code.write("home/argls/hold", "");
    await window.run("argls: Adapt the Model");
    await window.notification("40%").waitFor();
    const isAlive = () => process.kill(Number(code.read("home/argls/hold")) || NaN, 0);
    await eventually(isAlive);
    await window.notification("40%").getByRole("button", { name: "Cancel" }).click();
    await eventually(() => assert.throws(isAlive, /ESRCH/));
    await isLive(false);

    rmSync(hold);
    await window.run("argls: Adapt the Model");
    await window.notification("The adapted model is now in use").waitFor();
    await isLive(true);
    await window.run("argls: Roll Back the Adapted Model");
    await isLive(false);
    await window.isPainted("earlier", "255, 138, 122");

    const shared = join(REPOSITORY, "tests/corrections/format1/profile.json");
    execFileSync(ARGLS, ["profile", "import", shared, "--profile", "adapted"], {
      env: { ARGLS_HOME: join(code.root, "home/argls") },
    });
    await window.run("Focus on Habits View");
    const habit = window.page.getByRole("treeitem").filter({ hasText: "claim → evidence" });
    await habit.waitFor();
    await window.run("argls: Drop a Habit");
    await window.choose("claim → evidence");
    await window.notification("is dropped").waitFor();
    await habit.waitFor({ state: "detached" });
  });
}
