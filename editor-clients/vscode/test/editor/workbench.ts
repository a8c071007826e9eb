/** The window of VS Code, in the terms of someone who uses it. */

import assert from "node:assert/strict";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { PATIENCE } from "./code-server";

/** What the status bar says of a tagged essay. */
export const COUNTS = /\d claims?/;

/** Repeats a check until it stops throwing, and throws its last error when time is up. */
export async function eventually<Result>(
  check: () => Result | Promise<Result>,
  seconds = PATIENCE,
): Promise<Result> {
  const deadline = Date.now() + 1000 * seconds;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await setTimeout(100);
  }
}

export class Workbench {
  readonly status: Locator;
  readonly panel: FrameLocator;
  /** The web page in a tab: the map, or the report. */
  readonly map: FrameLocator;
  readonly editor: Locator;
  readonly findings: Locator;
  readonly classList: Locator;

  constructor(readonly page: Page) {
    const inside = (frame: string) =>
      page
        .frameLocator(`iframe.webview[src*="extensionId=argls.argls"]${frame}`)
        .frameLocator("#active-frame");
    this.status = page.locator('[id="argls.argls.status"]');
    this.panel = inside('[src*="purpose=webviewView"]');
    this.map = inside(':not([src*="purpose="])');
    this.editor = page.locator(".editor-instance .monaco-editor").first();
    this.findings = this.editor.locator(".squiggly-info");
    this.classList = page.locator('[id="workbench.view.extension.argls-class"]');
  }

  /** Types into the open list of choices, and takes the first that has these words. */
  async pick(words: string, typed = words): Promise<void> {
    await this.page.locator(".quick-input-box input").fill(typed);
    await this.choose(words);
  }

  async run(command: string): Promise<void> {
    await this.page.locator(".command-center-center").click();
    await this.pick(command, `>${command}`);
  }

  async quickFix(title: string): Promise<void> {
    const menu = this.page.locator(".action-widget");
    const fix = menu.getByText(title, { exact: true });
    // VS Code drops the request if the editor changes meanwhile, as it does while a file opens.
    await eventually(async () => {
      if (!(await menu.isVisible())) await this.page.keyboard.press("Control+.");
      await fix.waitFor({ timeout: 5000 });
    });
    // The menu takes no click until the pointer has moved.
    await fix.hover({ force: true });
    await fix.click();
  }

  /** Fills in the box that asks for a line of text. Returns what it held before. */
  async answer(prompt: string, text: string): Promise<string> {
    await this.page.locator(".quick-input-message", { hasText: prompt }).waitFor();
    const box = this.page.locator(".quick-input-box input");
    const earlier = await box.inputValue();
    await box.fill(text);
    await this.page.keyboard.press("Enter");
    return earlier;
  }

  async openExample(name = "school-start.md"): Promise<void> {
    await this.openFile(name);
    await this.isPainted("earlier", "255, 138, 122");
  }

  card(words: string): Locator {
    return this.map.locator(".card", { hasText: words });
  }

  async chord(letter: string): Promise<void> {
    await this.page.keyboard.press("Control+k");
    await this.page.keyboard.press(letter);
  }

  /** From the Explorer's context menu, which lacks the item until the extensions are loaded. */
  async fromMenuOf(file: string, name: string): Promise<void> {
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".explorer-item", { hasText: file }).click({ button: "right" });
      await this.page.getByRole("menuitem", { name }).hover({ timeout: 3000 });
    });
    await this.page.keyboard.press("Enter");
  }

  openClass(folder: string): Promise<void> {
    return this.fromMenuOf(folder, "Open Class Folder…");
  }

  /** Answers the dialog for folders that a command is about to open. */
  async chooseFolder(path: string): Promise<void> {
    const dialog = this.page.locator(".quick-input-widget");
    const ok = dialog.getByRole("button", { name: "OK" });
    await ok.waitFor();
    await dialog.locator(".quick-input-list-entry", { hasText: ".." }).first().waitFor();
    await dialog.locator(".quick-input-box input").fill(`${path}/`);
    await dialog
      .locator(".quick-input-list-entry", { hasText: basename(path) })
      .waitFor({ state: "detached" });
    await ok.click();
  }

  /** Takes a choice from a list that a command is about to open. */
  async choose(words: string): Promise<void> {
    await this.page.locator(".quick-input-list-entry", { hasText: words }).first().click();
  }

  /** A file that is new since the window opened is found by its path. */
  async openFile(name: string, path = name): Promise<void> {
    const tab = this.page.locator(".editor-group-container.active .tab.active", { hasText: name });
    if (await tab.count()) return;
    await this.page.locator(".command-center-center").click();
    await this.pick(name, path);
    await tab.waitFor();
  }

  async openPanel(outline = "By support"): Promise<void> {
    const closed = this.page.locator('.activitybar li:not(.checked) a[aria-label^="Argument"]');
    if (await closed.count()) await closed.click();
    const view = this.panel.getByText(outline, { exact: true });
    await view.waitFor({ state: "attached" });
    // A click would take the focus from the essay, and cannot reach a panel that shows a notice.
    await view.dispatchEvent("click");
    await this.panel
      .locator("#controls")
      .evaluate((part, open) => part.toggleAttribute("open", open), outline === "By support");
  }

  /** Answers the dialog for files that a command is about to open. */
  async chooseFile(path: string): Promise<void> {
    const dialog = this.page.locator(".quick-input-widget");
    await dialog.getByRole("button", { name: "OK" }).waitFor();
    await dialog.locator(".quick-input-list-entry:visible", { hasText: ".." }).first().waitFor();
    await dialog.locator(".quick-input-box input").fill(path);
    await dialog.getByRole("button", { name: "OK" }).click();
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
  }

  /** A span in the panel's outline. */
  row(words: string): Locator {
    return this.panel.locator(".row", { hasText: words });
  }

  statusSays(words: string | RegExp, seconds = PATIENCE): Promise<void> {
    return this.status.filter({ hasText: words }).waitFor({ timeout: 1000 * seconds });
  }

  notification(words: string): Locator {
    return this.page.locator(".notification-toast", { hasText: words }).first();
  }

  /** The middle of the first place on the screen where the essay has this word. */
  placeOf(word: string): Promise<{ x: number; y: number }> {
    return eventually(() =>
      this.editor
        .locator(".view-lines")
        .first()
        .evaluate((lines, word) => {
          const places = [...lines.children].flatMap((line) => {
            let at = line.textContent.indexOf(word);
            if (at < 0) return [];
            at += word.length >> 1;
            // The editor cuts a line into pieces, even inside a word.
            for (const { firstChild: text } of line.querySelectorAll("span")) {
              if (!(text instanceof Text)) continue;
              if (at < text.length) {
                const letter = new Range();
                letter.setStart(text, at);
                letter.setEnd(text, at + 1);
                const box = letter.getBoundingClientRect();
                return [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
              }
              at -= text.length;
            }
            return [];
          });
          const [first] = places.sort((a, b) => a.y - b.y);
          if (!first) throw new Error(`"${word}" is not on the screen.`);
          return first;
        }, word),
    );
  }

  /** Labels and lenses move the words as they come, so it clicks again if the word has moved. */
  click(word: string, clickCount = 1): Promise<void> {
    return eventually(async () => {
      const { x, y } = await this.placeOf(word);
      await this.page.mouse.click(x, y, { clickCount });
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
      const now = await this.placeOf(word);
      assert.ok(Math.hypot(now.x - x, now.y - y) < 2, `"${word}" keeps moving.`);
    });
  }

  async hover(word: string): Promise<Locator> {
    const { x, y } = await this.placeOf(word);
    await this.page.mouse.move(x, y, { steps: 2 });
    return this.editor.locator(".monaco-hover:visible");
  }

  /** What is drawn behind a word: the styles of those of the editor's layers that match. */
  async behind(word: string, layers = '.cdr[class*="TextEditorDecorationType"]') {
    return this.editor.locator(layers).evaluateAll(
      (nodes, { x, y }) =>
        nodes
          .filter((node) => {
            const box = node.getBoundingClientRect();
            return box.left < x && x < box.right && box.top < y && y < box.bottom;
          })
          .map((node) => {
            const { backgroundColor, borderBottomStyle } = getComputedStyle(node);
            return { background: backgroundColor, underline: borderBottomStyle };
          }),
      await this.placeOf(word),
    );
  }

  isPainted(word: string, rgb: string): Promise<void> {
    return eventually(async () => {
      const [paint] = await this.behind(word);
      assert.match(paint?.background ?? "", new RegExp(`^rgba\\(${rgb}, 0\\.[123]`), word);
    });
  }

  /** The colour of each word that is bold, as signal words are. */
  async boldWords(): Promise<Record<string, string>> {
    const pieces = await this.editor.locator(".view-line span span").evaluateAll((nodes) =>
      nodes.flatMap((node) => {
        const { fontWeight, color } = getComputedStyle(node);
        const words = fontWeight === "700" ? node.textContent.match(/\w+/g) : null;
        return (words ?? []).map((word) => [word, color] as const);
      }),
    );
    return Object.fromEntries(pieces);
  }

  isPlain(word: string): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.behind(word), []));
  }

  isSelected(word: string, seconds?: number): Promise<void> {
    return eventually(
      async () => assert.ok((await this.behind(word, ".selected-text")).length),
      seconds,
    );
  }
}
