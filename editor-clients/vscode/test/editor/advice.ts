/** The checklist and the outline by paragraph, in the window of the writer's tests. */

import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { type CodeServer, EXAMPLE } from "./code-server";
import { eventually, type Workbench } from "./workbench";

const UNSURE_THESIS = `[lead: Our town has one pool, and it shuts in October.] [thesis?: The pool ought to stay open all year.]

[claim: Swimming keeps old people fit through the winter.] [data: My grandmother stops every autumn, and her knees ache by Christmas.]

[conclusion: In conclusion, the council must keep the water warm.]
`;

export function testAdvice(code: CodeServer, windowOf: () => Workbench): void {
  const check = (name: string, state: string) =>
    windowOf().panel.locator(`.check[data-code="${name}"][data-state="${state}"]`);

  async function open(name: string, text: string): Promise<Workbench> {
    const window = windowOf();
    await window.openFile(basename(name), code.write(`essays/${name}`, text));
    await window.openPanel("By paragraph");
    return window;
  }

  test("the checklist asks where it is unsure, and one click answers", async () => {
    const window = await open("pool.md", code.scripted(UNSURE_THESIS));
    await check("thesis", "unsure").getByText("Which sentence is your thesis?").waitFor();
    await check("thesis", "unsure")
      .getByRole("button", { name: /This is the thesis.*ought/ })
      .click();
    await check("thesis", "found").locator("summary", { hasText: "The pool ought" }).waitFor();
    await window.placeOf("✓");
  });

  test("a finding's first fix puts the cursor where the answer goes, and the checklist follows", async () => {
    const [answer = ""] = /However, this problem.*/.exec(EXAMPLE) ?? [];
    code.write("essays/strict/argls.toml", 'findings = ["unanswered-counter-claim"]');
    const window = await open("strict/unanswered.md", EXAMPLE.replace(` ${answer}`, ""));
    await check("answer", "missing").waitFor();
    await window.findings.first().waitFor();
    await window.click("sports");
    await window.page.keyboard.press("Control+.");
    await window.page
      .locator(".action-widget .focused", { hasText: "Write your answer" })
      .waitFor();
    await window.page.keyboard.press("Enter");
    await window.notification("?").waitFor();
    await window.page.keyboard.insertText(answer);
    await check("answer", "found").waitFor();
    await window.page.keyboard.press("Control+s");
    await eventually(() => assert.equal(code.read("essays/strict/unanswered.md"), EXAMPLE));
    await window.run("Notifications: Clear All Notifications");
  });

  test("the outline by paragraph follows the cursor, jumps, and changes a side", async () => {
    const window = await open("sides.md", EXAMPLE);
    const line = (words: string) => window.panel.locator(".paragraph", { hasText: words });
    assert.match(
      await line("Some people").innerText(),
      /^4 counter claim · both sides · .*answered/,
    );
    await window.click("cousin");
    await line("First of all").and(window.panel.locator("[aria-current]")).waitFor();
    await line("Another reason").click();
    await window.isSelected("bicycle");
    await window.panel.locator(".paragraph[aria-current] + .actions button").click();
    await line("Another reason").filter({ hasText: "other side" }).waitFor();
    await window.isPainted("safer", "210, 160, 245");
  });

  test("a command writes a starting assignment, and opens it", async () => {
    const window = windowOf();
    await window.openFile("essay.md", code.write("essays/task/essay.md", EXAMPLE));
    await window.run("argls: Write an Assignment");
    await window.page.locator(".tab.active", { hasText: "argls.toml" }).waitFor();
    assert.match(code.read("essays/task/argls.toml"), /\[assignment\]/);
  });
}
