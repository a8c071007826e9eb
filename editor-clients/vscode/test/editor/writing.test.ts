/** One sitting with an installed argls. Each test opens what it needs, and so can run alone. */

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { testAdvice } from "./advice";
import { CodeServer, EXAMPLE, VSIX } from "./code-server";
import { testAdapting } from "./adapting";
import { lowestContrast } from "./contrast";
import { testCorrecting } from "./correcting";
import { eventually, Workbench } from "./workbench";

const MARKUP = "<script>x</script> $(bug) [y](http://localhost)";
const OTHER_SIDE = /^Some people may say.*\n\n/m;
const FINES =
  "Libraries should stop charging fines. Fines keep the poorest readers away. Collecting them also costs more than they bring in.";
const INLINE = `[thesis: Our town should build cycle lanes.]

[claim: Cycle lanes calm the traffic.] [data: Speeds fell by a fifth on Mill Road.] [counter_claim: Drivers object that queues would grow.] [rebuttal: Yet each bicycle is one car fewer.]

[claim: They also cost very little.] [data: Paint is cheaper than tarmac.]
`;
const COUNTS = /\d claims?/;

const code = new CodeServer();
let window: Workbench;

const card = (words: string) => window.map.locator(".card", { hasText: words });

async function openExample(name = "school-start.md"): Promise<void> {
  await window.openFile(name);
  await window.isPainted("earlier", "255, 138, 122");
}

const findings = () => window.editor.locator(".squiggly-info");

before(async () => {
  code.server("bin/argls");
  code.configure({ "workbench.colorTheme": "Light Modern" });
  code.write("essays/inline.md", code.scripted(INLINE));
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
  code.write("essays/fines.md", `${FINES}\n\nThe library opens on Monday.\n`);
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
  await openExample();
  assert.equal(await window.notification("argls").filter({ hasNotText: "Completed" }).count(), 0);
});

test("labels have a contrast of 4.5:1, in a window that showed a web page before the install", async () => {
  await openExample();
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await card("I believe").waitFor();
  const fill = card("I believe")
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
  await openExample();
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
  await openExample();
  const bold = await window.boldWords();
  assert.equal(bold.example, "rgb(21, 101, 163)");
  // The lexicon has "however" as a counter claim's, and it agrees with a rebuttal too.
  assert.equal(bold.However, "rgb(20, 111, 65)");
  for (const word of ["cousin", "first", "however"]) assert.equal(bold[word], undefined, word);
});

test("a lens says that a reason supports the thesis, and jumps to it", async () => {
  await openExample();
  const lens = window.editor.locator(".codelens-decoration a", {
    hasText: /supports\sthe\sthesis/,
  });
  await lens.first().click();
  await window.isSelected("earlier");
});

test("a hover explains the span", async () => {
  await openExample();
  const hover = await window.hover("sports");
  await hover.getByText("Counter claim", { exact: true }).waitFor();
  assert.match(await hover.innerText(), /\d+% sure/);
  await window.page.keyboard.press("Escape");
});

test("the outline puts reasons under the thesis, follows the cursor and jumps", async () => {
  await openExample();
  await window.openPanel();
  const thesis = window.panel.locator("li:has(> .thesis)");
  assert.match(await thesis.innerText(), /^thesis\s+I believe[^]*supports\s+First of all/);
  await window.click("sports");
  await window.row("Some people may say").and(window.panel.locator("[aria-current]")).waitFor();
  await window.row("Another reason").click();
  await window.isSelected("safer");
});

test("the legend switches an element off and on", async () => {
  await openExample();
  await window.openPanel();
  await window.panel.locator("#show-data").click();
  await window.isPlain("cousin");
  assert.equal(await window.row("A teenager").count(), 0);
  await window.isPainted("earlier", "255, 138, 122");
  await window.panel.locator("#show-data").click();
  await window.isPainted("cousin", "108, 182, 255");
});

test("the legend keeps argls.elements a list, if it is one", async () => {
  await openExample();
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

test("the map has a counter claim under Against, though it opposes only a reason", async () => {
  await window.openFile("inline.md");
  await window.run("argls: Show the Argument Map");
  const id = (await card("Drivers object").getAttribute("data-span")) ?? "";
  await window.map.getByText("Against", { exact: true }).waitFor();
  const [reason, against] = await Promise.all(
    [card("Cycle lanes calm"), card("Drivers object")].map((one) => one.boundingBox()),
  );
  assert.ok(reason && against && reason.x + reason.width < against.x);
  assert.equal(await window.map.locator(`.arrow.attack[data-source="${id}"]`).count(), 1);
});

test("the map draws support and attack, and jumps", async () => {
  await openExample();
  await window.run("argls: Show the Argument Map");
  for (const [words, kind] of [
    ["First of all", "support"],
    ["Some people", "attack"],
  ] as const) {
    const id = (await card(words).getAttribute("data-span")) ?? "";
    assert.equal(await window.map.locator(`.arrow.${kind}[data-source="${id}"]`).count(), 1);
  }
  await card("I believe").click();
  await window.isSelected("earlier");
});

test("a new sentence gets its colour at the keys, before anything is settled", async () => {
  code.scripted("[rebuttal/data: Daylight makes every road safer for us.]");
  await openExample("keys.md");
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
  await openExample("typed.md");
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await window.placeOf("THESIS");
  await window.click("earlier", 2);
  const frames = await window.editor.evaluateHandle((editor) => {
    const frames = { seen: 0, bare: 0, watching: true };
    const look = () => {
      const painted = editor.querySelector('.cdr[class*="TextEditorDecorationType"]');
      frames.seen++;
      if (!painted || !editor.textContent.includes("THESIS")) frames.bare++;
      if (frames.watching) requestAnimationFrame(look);
    };
    look();
    return frames;
  });
  await window.page.keyboard.type("sooner", { delay: 150 });
  await window.row("no sooner than").waitFor();
  await card("sooner").waitFor();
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

test("a parse in depth of a selection takes the map, until the text changes", async () => {
  await window.openFile("fines.md");
  await window.click("Libraries", 3);
  await window.run("argls: Parse in Depth");
  await window.choose("For public comments");
  const heading = window.map.getByText("Parsed in depth: cdcp");
  await heading.waitFor();
  const first = window.map.locator(".card").first();
  assert.match((await first.textContent()) ?? "", /^1 fact/);
  assert.equal(await card("Monday").count(), 0);
  await window.editor.locator(".view-line", { hasText: /1\s[A-Z]{4}/ }).waitFor();
  await window.click("Monday");
  await window.page.keyboard.type("x");
  await heading.waitFor({ state: "hidden" });
  await window.run("File: Revert File");
});

test("markup in an essay or a name stays text, on the screen and in the saved map", async () => {
  await window.openFile("markup.txt");
  await window.openPanel();
  await window.run("argls: Show the Argument Map");
  await window.row(MARKUP).waitFor();
  await card("$(bug) <b>point</b>").first().waitFor();
  await card("<script>x</script>").waitFor();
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

test("the slider starts from the folder's argls.toml, and moves what is uncertain", async () => {
  await window.run("View: Join All Editor Groups");
  await openExample();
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
  code.reconfigure({ "files.autoSave": "afterDelay", "files.autoSaveDelay": 200 });
  await openExample("drafted.md");
  await window.openPanel();
  await window.panel.locator("#drafting").click();
  await window.statusSays("drafting");
  await window.click("sports", 3);
  await window.page.keyboard.press("Delete");
  await window.row("Some people may say").waitFor({ state: "detached" });
  await eventually(() => assert.doesNotMatch(code.read("essays/drafted.md"), /sports/));
  // Only time can show that something does not come. The server's own pause is 0.8 s.
  await window.page.waitForTimeout(1500);
  assert.equal(await findings().count(), 0);
  await window.page.keyboard.press("Control+s");
  await findings().first().waitFor();
  await window.panel.locator("#drafting").click();
  await window.status.filter({ hasNotText: "drafting" }).waitFor();
  code.reconfigure({});
});

test("an untitled buffer is tagged, and gets a finding after a pause", async () => {
  await window.run("File: New Untitled Text File");
  await window.statusSays("keep writing");
  await window.page.keyboard.insertText(EXAMPLE.replace(OTHER_SIDE, "").replace("# ", ""));
  await findings().first().waitFor();
  await window.isPainted("earlier", "255, 138, 122");
  await (await window.hover("earlier")).getByText("did not find the other side").waitFor();
  await window.page.keyboard.press("Escape");
});

test("the status bar says why it is quiet, and switches the document on and off", async () => {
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
  await card("I believe").waitFor();
  await window.run("View: Join All Editor Groups");
});

test("a server that cannot start says why, and a good path mends it", async () => {
  await openExample();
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
testAdvice(code, () => window);
testCorrecting(() => window);
testAdapting(code, () => window);
