/** A teacher's whole job, in a window that other tests have opened. Each step follows from the last. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { type CodeServer, EXAMPLE } from "./code-server";
import { handIn } from "./submissions";
import { eventually, type Workbench } from "./workbench";

const BROKEN = "$(bug) [x](command:argls.showLog).docx";
const COMMENT = "Which <b>study</b> shows this? $(bug)";

export function describeTeaching(code: CodeServer, windowOf: () => Workbench): void {
  describe("from a folder of Word files to the report and the copies", () => {
    const folder = join(code.workspace, "year-9");
    let window: Workbench;

    const essay = (name: string) =>
      window.classList.getByRole("treeitem").filter({ hasText: name });
    const says = (name: string, words: string) => essay(name).filter({ hasText: words }).waitFor();
    const lens = () => window.editor.locator(".codelens-decoration", { hasText: "Comment:" });
    const activeTab = (name: string) => window.page.locator(".tab.active", { hasText: name });

    before(async () => {
      window = windowOf();
      code.scriptInstalled();
      await window.run("argls: Restart");
      handIn(folder, {
        "=1+1.docx": EXAMPLE,
        "essay-02.docx": EXAMPLE.replace(/^Another reason.*\n\n/m, ""),
      });
      handIn(join(code.workspace, "first-drafts"), {
        "=1+1.docx": EXAMPLE.replace(/^Some people.*\n\n/m, ""),
      });
      code.write(`essays/year-9/${BROKEN}`, "PK\x03\x04 and no more");
    });

    test("the Explorer opens the class, and names stay text in its list", async () => {
      await window.run("Refresh Explorer");
      await window.openClass("year-9");
      await window.classList.getByText("year-9: 0 of 2 reviewed").waitFor();
      assert.match(await essay(BROKEN.replace(".docx", "")).innerText(), /damaged/);
      assert.equal(await essay("=1+1").count(), 1);
      assert.equal(await window.classList.locator(".codicon-bug, a[href]").count(), 0);
    });

    test("Next to Review opens an essay", async () => {
      await window.page.locator(".sidebar").getByRole("button", { name: "Next to Review" }).click();
      await window.page.locator(".tab.active", { hasText: /=1\+1|essay-02/ }).waitFor();
      await window.classList.locator('[role="treeitem"][aria-selected="true"]').waitFor();
    });

    test("a span takes a correction, and a comment that can be edited and removed", async () => {
      await essay("=1+1").click();
      await activeTab("=1+1").waitFor();
      await window.placeOf("THESIS");
      await window.click("rested");
      await window.chord("a");
      await window.choose("Change to counter claim");
      await says("=1+1", "1 corrected");
      for (const [earlier, text] of [
        ["", "Why?"],
        ["Why?", ""],
        ["", COMMENT],
      ] as const) {
        await window.chord("c");
        assert.equal(await window.answer("Your comment", text), earlier);
        await lens().waitFor({ state: text ? "visible" : "detached" });
      }
      await says("=1+1", "1 comment");
      await lens().filter({ hasText: "<b>study</b>" }).waitFor();
      assert.equal(await window.page.locator(".codicon-bug").count(), 0);
    });

    test("Next to review goes on from a reviewed essay, until none is left", async () => {
      await window.chord("y");
      await window.classList.getByText("1 of 2 reviewed").waitFor();
      await window.chord("n");
      await activeTab("essay-02").waitFor();
      await window.page
        .locator(".editor-actions")
        .getByRole("button", { name: "Mark Reviewed" })
        .click();
      await says("essay-02", "reviewed");
      await window.chord("n");
      await window.notification("No essay is left").waitFor();
      await window.run("argls: Mark Not Reviewed");
      await window.classList.getByText("1 of 2 reviewed").waitFor();
    });

    test("after a restart the class can be reopened, which starts the server", async () => {
      await window.run("View: Close All Editors");
      await window.reload();
      await window.classList.getByRole("button", { name: "Reopen the Last Class" }).click();
      await says("=1+1", "reviewed · 1 corrected · 1 comment");
    });

    test("the report shows the correction, the comment and what the draft has gained", async () => {
      await window.run("argls: Write Class Report with Earlier Drafts");
      await window.choose("folder of the oldest drafts");
      await window.chooseFolder(join(code.workspace, "first-drafts"));
      await window.choose("Write the report");
      await window.notification("1 file could not be read").waitFor();
      const report = window.map;
      await report.locator("#unread", { hasText: BROKEN }).waitFor();
      await report.locator(".essays").first().getByRole("link", { name: "=1+1" }).click();
      await report.locator("#comments").getByText(COMMENT).waitFor();
      const corrected = report.locator("article span:has(> .by-teacher)");
      assert.match(await corrected.innerText(), /counter claim ✓\s*First of all/i);
      assert.match(await report.locator("#progress").innerText(), /includes: counter claim/);
      await report.getByRole("link", { name: "Class report" }).click();
      await report.locator("#unread").waitFor();
    });

    test("each essay gets a copy to hand back", async () => {
      await window.run("argls: Write Copies to Hand Back");
      await window.notification("2 copies are ready").waitFor();
      await eventually(() =>
        assert.equal(readdirSync(join(folder, "argls-class/feedback")).length, 2),
      );
    });

    test("a second download is the next draft, and lists what has no place in it", async () => {
      const again = join(code.workspace, "year-9 (1)");
      handIn(again, {
        "=1+1.docx": EXAMPLE.replace(/^First of all.*\n\n/m, ""),
        "essay-02.docx": EXAMPLE.replace(/^Another reason.*\n\n/m, ""),
        "late.docx": EXAMPLE,
      });
      await window.run("argls: Open Class Folder");
      await window.chooseFolder(again);
      await window.classList.getByText("year-9 (1): 0 of 3 reviewed").waitFor();
      await says("=1+1", "3 not placed");
      assert.doesNotMatch(await essay("late").innerText(), /comment|placed/);
      await essay("=1+1").locator(".monaco-tl-twistie").click();
      await essay(COMMENT).waitFor();
      await essay("=1+1").click();
      await window.page.locator(".codelens-decoration a", { hasText: "Not placed:" }).click();
      await window.notification("made on an earlier draft").waitFor();
    });
  });
}
