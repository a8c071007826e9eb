/** One sitting with an installed argls. Each test opens what it needs, and so can run alone. */

import assert from "node:assert/strict";
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { testAdvice } from "./advice";
import { CodeServer, EXAMPLE, VSIX } from "./code-server";
import { testAdapting } from "./adapting";
import { lowestContrast } from "./contrast";
import { testCorrecting } from "./correcting";
import { testMap } from "./map";
import { testSwitches } from "./switches";
import { COUNTS, eventually, Workbench } from "./workbench";

const MARKUP = "<script>x</script> $(bug) [y](http://localhost)";
const OTHER_SIDE = /^Some people may say.*\n\n/m;

const code = new CodeServer();
let window: Workbench;

before(async () => {
  code.server("bin/argls");
  code.configure({ "workbench.colorTheme": "Light Modern" });
  code.write("essays/school-start.md", EXAMPLE);
  code.write("essays/argls.toml", "threshold = 0.5");
  for (const name of ["keys", "typed", "drafted", "fixed", "tagged", "marked", "README"]) {
    code.write(`essays/${name}.md`, EXAMPLE);
  }
  const body = EXAMPLE.replace(/^# (.*)/, "\\section{$1}\n% A remark.").replace(
    "earlier",
    "\\emph{earlier}",
  );
  code.write(
    "essays/paper.tex",
    `\\documentclass{article}\n\\begin{document}\n${body}\\end{document}\n`,
  );
  const [evidence = ""] = /teenager's.*/.exec(EXAMPLE) ?? [];
  // A mark cannot hold the link's brackets, and is known by its first and last words.
  code.scripted(`[data: A <script>x</script> $(bug) ${evidence}]`);
  code.write("essays/class/markup.txt", EXAMPLE.replace(evidence, `${MARKUP} ${evidence}`));
  code.write("essays/class/argls.toml", 'names = { claim = "$(bug) <b>point</b>" }');
  code.write("essays/.vscode/settings.json", '{"argls.serverPath": "/bin/false"}');
  copyFileSync(VSIX, join(code.workspace, "argls.vsix"));
  window = new Workbench(await code.open({ installed: false }));
  await window.page.locator(".explorer-item", { hasText: "school-start.md" }).dblclick();
  // As for a new user: the window has shown a web page before it gets the extension.
  await window.placeOf("Teenagers");
  await window.run("Markdown: Open Preview");
  const preview = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await preview.getByText("Let Teenagers Sleep").waitFor({ timeout: 120_000 });
  await window.run("View: Close All Editors");
  await window.fromMenuOf("argls.vsix", "Install Extension VSIX");
  await window.notification("Completed installing").waitFor({ timeout: 120_000 });
  await window.openFile("school-start.md");
  await window.statusSays(COUNTS, 120);
});

afterEach(async (context) => {
  if ("passed" in context && context.passed) return;
  await window.page.screenshot({ path: `out/failed/${context.name.replace(/\W+/g, "-")}.png` });
  await window.page.keyboard.press("Escape");
});

after(() => code.close());

test("the argls on PATH starts, and not the program that the folder names", async () => {
  await window.openExample();
  assert.equal(await window.notification("argls").filter({ hasNotText: "Completed" }).count(), 0);
});

test("labels have a contrast of 4.5:1, in a window that showed a web page before the install", async () => {
  await window.openExample();
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await window.card("I believe").waitFor();
  const fill = window
    .card("I believe")
    .locator("rect")
    .evaluate((box) => getComputedStyle(box).fill);
  assert.match(await fill, /^rgba\(255, 138, 122/);
  const labels = window.editor.locator(".view-line span span", { hasText: /^[A-Z?\s]{4,}$/ });
  const paper = window.editor.locator(".monaco-editor-background").first();
  for (const [theme, kind] of [
    ["Light Modern", ".vs"],
    ["Dark Modern", ".vs-dark"],
    ["Light Modern", ".vs"],
  ] as const) {
    code.reconfigure({ "workbench.colorTheme": theme });
    await window.page.locator(`.monaco-workbench${kind}`).waitFor();
    for (const [words, page] of [
      [labels, paper],
      [window.map.locator(".card text"), paper],
      [window.panel.locator(".row .label, .row .heading"), window.page.locator(".part.sidebar")],
    ] as const) {
      await eventually(async () => {
        const ratio = await lowestContrast(words, page);
        assert.ok(ratio >= 4.5, `${ratio} in ${theme}, for ${words.toString()}`);
      });
    }
  }
  await window.run("View: Join All Editor Groups");
});

test("claims are red, data blue and counter claims purple, each with one label", async () => {
  await window.openExample();
  await window.isPainted("cousin", "108, 182, 255");
  await window.isPainted("sports", "210, 160, 245");
  await window.isPlain("Teenagers");
  await window.placeOf("DATA");
  assert.equal(
    await window.editor
      .locator(".view-line")
      .getByText(/^thesis\s*$/i)
      .count(),
    1,
  );
});

test("signal words are bold, in their span's colour, and only where they signal", async () => {
  await window.openExample();
  const bold = await window.boldWords();
  assert.equal(bold.example, "rgb(21, 101, 163)");
  // The lexicon has "however" as a counter claim's, and it agrees with a rebuttal too.
  assert.equal(bold.However, "rgb(20, 111, 65)");
  for (const word of ["cousin", "first", "however"]) assert.equal(bold[word], undefined, word);
});

test("a lens says that a reason supports the thesis, and jumps to it", async () => {
  await window.openExample();
  const lens = window.editor.locator(".codelens-decoration a", {
    hasText: /supports\sthe\sthesis/,
  });
  await lens.first().click();
  await window.isSelected("earlier");
});

test("a hover explains the span", async () => {
  await window.openExample();
  const hover = await window.hover("sports");
  await hover.getByText("Counter claim", { exact: true }).waitFor();
  assert.match(await hover.innerText(), /\d+% sure/);
  await window.page.keyboard.press("Escape");
});

test("the outline puts reasons under the thesis, follows the cursor and jumps", async () => {
  await window.openExample();
  await window.openPanel();
  const thesis = window.panel.locator("li:has(> .thesis)");
  assert.match(await thesis.innerText(), /^thesis\s+I believe[^]*supports\s+First of all/);
  await window.click("sports");
  await window.row("Some people may say").and(window.panel.locator("[aria-current]")).waitFor();
  await window.row("Another reason").click();
  await window.isSelected("safer");
});

test("a new sentence gets its colour at the keys, before anything is settled", async () => {
  code.scripted("[rebuttal/data: Daylight makes every road safer for us.]");
  await window.openExample("keys.md");
  await window.placeOf("THESIS");
  await window.click("happened");
  await window.page.keyboard.press("End");
  const hold = code.write("scripts/hold", "");
  try {
    await window.page.keyboard.type(" Daylight makes every road safer for us.", { delay: 30 });
    await window.isPainted("Daylight", "95, 211, 154");
    await window.isPainted("earlier", "255, 138, 122");
  } finally {
    rmSync(hold);
  }
  await window.isPainted("Daylight", "108, 182, 255");
});

test("typing shows in the paint, the outline and the map, and nothing blinks", async () => {
  await window.openExample("typed.md");
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await window.card("I believe").waitFor();
  await window.click("earlier", 2);
  const frames = await window.editor.evaluateHandle((editor) => {
    const frames = { seen: 0, bare: 0, watching: true };
    const look = () => {
      const painted = editor.querySelector('.cdr[class*="TextEditorDecorationType"]');
      frames.seen++;
      const lens = editor.querySelector(".codelens-decoration a");
      if (!painted || !lens || !editor.textContent.includes("THESIS")) frames.bare++;
      if (frames.watching) requestAnimationFrame(look);
    };
    look();
    return frames;
  });
  await window.page.keyboard.type("soo", { delay: 150 });
  await window.row("no soo than").waitFor();
  // With these pauses, each key comes while the labels for the one before are on their way.
  const hold = code.write("scripts/hold", "");
  await window.page.keyboard.type("ner", { delay: 1500 }).finally(() => rmSync(hold));
  await window.row("no sooner than").waitFor();
  await window.card("sooner").waitFor();
  await window.isPainted("sooner", "255, 138, 122");
  const { seen, bare } = await frames.evaluate((all) => Object.assign(all, { watching: false }));
  assert.ok(seen > 1);
  assert.equal(bare, 0);
});

test("LaTeX is wrapped and coloured, but not its commands and remarks", async () => {
  await window.openFile("paper.tex");
  await window.isPainted("earlier", "255, 138, 122");
  await window.isPlain("documentclass");
  await window.isPlain("remark");
  assert.ok((await window.placeOf("earlier")).y > (await window.placeOf("winter")).y);
});

test("the status bar says what was not read", async () => {
  const text = `\\begin{document}\n${EXAMPLE.replace(/^# .*/, "")}\n\\input{reply}\n\\end{document}\n`;
  await window.openFile("parts.tex", code.write("essays/parts.tex", text));
  await window.statusSays("1 not read");
  assert.match((await window.status.getAttribute("aria-label")) ?? "", /did not read.*reply/);
});

test("markup in an essay or a name stays text, on the screen and in the saved map", async () => {
  await window.openFile("markup.txt");
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await window.row(MARKUP).waitFor();
  await window.card("$(bug) <b>point</b>").first().waitFor();
  await window.card("<script>x</script>").waitFor();
  for (const frame of [window.panel, window.map]) {
    assert.equal(await frame.locator("main :is(script, a, b:not(.label))").count(), 0);
  }
  await window.statusSays("<b>point</b>");
  const hover = await window.hover("rested");
  await hover.getByText(MARKUP).waitFor();
  assert.equal(await hover.locator(".rendered-markdown :is(a, .codicon)").count(), 0);
  await window.editor
    .locator(".codelens-decoration", { hasText: "<b>point</b>" })
    .first()
    .waitFor();
  assert.equal(await window.page.locator(".codicon-bug").count(), 0);

  await window.run("argls: Save the Argument Map as SVG");
  await window.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
  const svg = await eventually(() => {
    const text = code.read("essays/class/markup-map.svg");
    assert.match(text, /<\/svg>$/);
    return text;
  });
  const picture = await window.map.locator("main").evaluate((_, svg) => {
    const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    const tags = new Set([...root.querySelectorAll("*")].map((node) => node.tagName));
    return { tags: [...tags].sort(), words: root.textContent };
  }, svg);
  assert.deepEqual(picture.tags, ["g", "path", "rect", "text"]);
  assert.ok(picture.words.includes("<script>x</script>"));
});

test("an untitled buffer is tagged, and gets a finding after a pause", async () => {
  await window.run("File: New Untitled Text File");
  await window.statusSays("keep writing");
  await window.page.keyboard.insertText(EXAMPLE.replace(OTHER_SIDE, "").replace("# ", ""));
  await window.findings.first().waitFor();
  await window.isPainted("earlier", "255, 138, 122");
  await (await window.hover("earlier")).getByText("did not find the other side").waitFor();
  await window.page.keyboard.press("Escape");
});

test("a server that cannot start says why, and a good path mends it", async () => {
  await window.openExample();
  const choose = (path: string) => code.reconfigure({ "argls.serverPath": path });
  choose(code.write("broken", "#!/bin/sh\necho 'No module named numpy' >&2\nexit 1\n", 0o755));
  await window.notification("No module named numpy").waitFor();
  await window.statusSays("failed");
  choose(join(code.root, "bin/argls"));
  await window.statusSays(COUNTS);
  await window.run("Notifications: Clear All Notifications");
});

test("the walkthrough opens the example essay", async () => {
  await window.run("Welcome: Open Walkthrough");
  await window.choose("See Your Argument");
  await window.page
    .locator(".getting-started-step")
    .getByText("Open the example", { exact: true })
    .click();
  await window.statusSays(COUNTS);
  await window.openPanel();
  await window.row("Some people may say").waitFor();
});

// Here, so that no second VS Code has to start.
testMap(code, () => window);
testSwitches(code, () => window);
testAdvice(code, () => window);
testCorrecting(() => window);
testAdapting(code, () => window);
