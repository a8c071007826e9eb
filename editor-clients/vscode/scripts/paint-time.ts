/**
 * Times a keystroke until its analysis is painted, in a real VS Code. The key makes or breaks the
 * signal words "For example", which only a new analysis can turn bold or plain.
 */

import { ARGLS, CodeServer, EXAMPLE } from "../test/editor/code-server";
import { ESSAYS } from "../test/editor/submissions";
import { Workbench } from "../test/editor/workbench";

const [WORDS, WARM_UP, ROUNDS] = [650, 2, 30];
const BETWEEN = ", in ";

const wordsIn = (text: string) => text.trim().split(/\s+/).length;

function longEssay(): string {
  const paragraphs = EXAMPLE.replace("example, when", `example${BETWEEN}1900, when`).split("\n\n");
  for (const paragraph of ESSAYS.flatMap((essay) => essay.split("\n\n").slice(2, -1))) {
    const words = paragraph.split(" ").slice(0, WORDS - wordsIn(paragraphs.join(" ")));
    if (words.length) paragraphs.splice(-1, 0, words.join(" "));
  }
  return paragraphs.join("\n\n");
}

/** Runs in the page. Resolves to the milliseconds from the next key press until the change. */
function watch(editor: Element, bold: boolean): { time: Promise<number> } {
  const isBold = () =>
    [...editor.querySelectorAll(".view-line span span")].some(
      (piece) =>
        piece.textContent.includes("exampl") && getComputedStyle(piece).fontWeight === "700",
    );
  if (isBold() === bold) throw new Error("The key would change nothing that can be seen.");
  const time = new Promise<number>((resolve, reject) => {
    let pressed = NaN;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), {
      capture: true,
      once: true,
    });
    const observer = new MutationObserver(() => {
      if (isBold() !== bold) return;
      observer.disconnect();
      resolve(performance.now() - pressed);
    });
    observer.observe(editor, { subtree: true, childList: true });
    setTimeout(() => reject(new Error("Nothing was painted.")), 30_000);
  });
  return { time };
}

async function measure(code: CodeServer): Promise<void> {
  const essay = longEssay();
  code.putOnPath("argls", ARGLS);
  code.write("essays/essay.md", essay);
  code.configure({});
  const window = new Workbench(await code.open());
  const { page } = window;
  const press = async (key: string, times: number) => {
    for (let done = 0; done < times; done++) await page.keyboard.press(key);
  };
  await page.locator(".explorer-item", { hasText: "essay.md" }).dblclick();
  await window.placeOf("THESIS");
  await window.click("example");
  await page.keyboard.press("Control+ArrowRight");

  const times: number[] = [];
  for (let round = 0; round < WARM_UP + ROUNDS; round++) {
    // Another year each time, so that the server never has this paragraph in its cache.
    await press("ArrowRight", BETWEEN.length);
    await press("Shift+ArrowRight", 4);
    await page.keyboard.insertText(String(1901 + round));
    await press("ArrowLeft", BETWEEN.length + 4);
    // Labels, lenses and findings follow that edit within this time.
    await page.waitForTimeout(1500);
    const bold = round % 2 === 1;
    const watching = await window.editor.evaluateHandle(watch, bold);
    await page.keyboard.press(bold ? "Backspace" : "x");
    times.push(await watching.evaluate(({ time }) => time));
  }

  const sorted = times.slice(WARM_UP).sort((a, b) => a - b);
  const at = (share: number) => Math.round(sorted[Math.ceil(share * ROUNDS) - 1] ?? NaN);
  console.log(
    `Keystroke to paint, ${wordsIn(essay)} words, ${ROUNDS} keys: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`,
  );
}

const code = new CodeServer();
void measure(code).finally(() => code.close());
