/** Takes pictures of the built extension in a real VS Code. */

import { join } from "node:path";
import { ARGLS, CodeServer, EXAMPLE } from "../test/editor/code-server";
import { ESSAYS, handIn } from "../test/editor/submissions";
import { Workbench } from "../test/editor/workbench";

const SIZE = { width: 1560, height: 900 };

// The pictures in out/ are for checking by eye.
const THEMES = {
  "../../docs/images/vscode-light.png": ["Light Modern", ".vs"],
  "../../docs/images/vscode-dark.png": ["Dark Modern", ".vs-dark"],
  "out/vscode-contrast.png": ["Dark High Contrast", ".hc-black"],
} as const;

const FOR_PROSE = {
  "editor.fontFamily": "sans-serif",
  "editor.fontSize": 14,
  "editor.lineHeight": 24,
  "editor.lineNumbers": "off",
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.renderLineHighlight": "none",
  "editor.wrappingStrategy": "advanced",
  "editor.lightbulb.enabled": "off",
  "editor.folding": false,
  "editor.glyphMargin": false,
  "editor.lineDecorationsWidth": 22,
  "editor.padding.top": 8,
  "breadcrumbs.enabled": false,
};

// Where Inter is installed, it stands in for the system font of a writer's own computer.
const FONTS = `<fontconfig><include>/etc/fonts/fonts.conf</include>
<match><edit name="family" mode="prepend" binding="strong"><string>Inter</string></edit></match>
</fontconfig>`;

async function snap({ page }: Workbench, path: string): Promise<void> {
  await page.mouse.move(0, 0);
  // Scroll bars fade, and the pages take the theme a moment after the window.
  await page.waitForTimeout(2500);
  await page.screenshot({ path });
}

async function widenSideBar({ page }: Workbench, by: number): Promise<void> {
  const box = await page.locator(".part.sidebar").boundingBox();
  const edge = box ? box.x + box.width : 0;
  await page.mouse.move(edge, 400);
  await page.mouse.down();
  await page.mouse.move(edge + by, 400);
  await page.mouse.up();
}

async function reviewing(window: Workbench): Promise<void> {
  const { page, classList } = window;
  const essay = (name: string) => classList.getByRole("treeitem").filter({ hasText: name });
  await window.openClass("later-start");
  for (const name of ["essay-01", "essay-02"]) {
    await essay(name).hover();
    await essay(name).getByRole("button", { name: "Mark Reviewed" }).click();
    await essay(name).filter({ hasText: "reviewed" }).waitFor();
  }
  await essay("essay-03").click();
  await window.placeOf("THESIS");
  await window.click("Everybody");
  await page.keyboard.down("Shift");
  await window.click("successful");
  await page.keyboard.up("Shift");
  await window.chord("a");
  await window.choose("Tag the selection as claim");
  await window.placeOf("✓");
  await window.click("collect");
  await window.chord("c");
  await window.answer(
    "Your comment",
    "Good evidence. How many students? A quick survey would tell.",
  );
  await window.editor.locator(".codelens-decoration", { hasText: "Comment:" }).waitFor();
  await page.keyboard.press("Control+End");
  await page.setViewportSize({ width: 1200, height: 680 });
  await widenSideBar(window, 100);
  await snap(window, "../../docs/images/teachers-review.png");
  await widenSideBar(window, -100);
  await page.setViewportSize(SIZE);
  await window.run("argls: Write Class Report");
  await window.map.locator(".essays").waitFor();
  await snap(window, "out/vscode-report.png");
  await window.run("View: Close All Editors");
  await window.run("Notifications: Clear All Notifications");
}

async function parsing(window: Workbench): Promise<void> {
  await window.openFile("school-start.md");
  await window.placeOf("THESIS");
  await window.click("sports", 3);
  await window.run("argls: Parse in Depth");
  await window.choose("microtexts");
  await window.map.getByText("Parsed in depth").waitFor({ timeout: 300_000 });
  await snap(window, "out/vscode-parse.png");
  await window.run("argls: Clear the In-Depth Parse");
  await window.map.getByText("Against").waitFor();
}

async function writing(window: Workbench): Promise<void> {
  const { page } = window;
  await window.openPanel("By paragraph");
  await window.run("argls: Show the Argument Map");
  await window.map.locator(".card").first().waitFor();
  await window.placeOf("THESIS");
  await window.editor.locator(".codelens-decoration a").first().waitFor();

  for (const [path, [theme, kind]] of Object.entries(THEMES)) {
    await window.run("Preferences: Color Theme");
    await page.getByPlaceholder("Select Color Theme").waitFor();
    await window.pick(theme);
    await page.locator(`.monaco-workbench${kind}`).waitFor();
    await window.click("safer");
    await window.map.locator("[aria-current]").waitFor();
    await snap(window, path);
  }
}

async function shoot(code: CodeServer): Promise<void> {
  process.env.FONTCONFIG_FILE = code.write("fonts.conf", FONTS);
  code.putOnPath("argls", ARGLS);
  code.write("essays/school-start.md", EXAMPLE);
  const [bell = "", ...others] = ESSAYS;
  const texts = others.toSpliced(2, 0, bell).entries();
  handIn(
    join(code.workspace, "later-start"),
    Object.fromEntries(Array.from(texts, ([at, text]) => [`essay-0${at + 1}.docx`, text])),
  );
  code.write("essays/later-start/essay-06.docx", "PK\x03\x04");
  code.configure({ ...FOR_PROSE, "workbench.colorTheme": "Light Modern" });
  const window = new Workbench(await code.open(SIZE));
  await reviewing(window);
  // In a profile that has learned nothing from the teacher.
  await window.run("argls: Choose Profile");
  await window.choose("Another profile");
  await window.answer("name of a profile", "writer");
  await window.classList.getByText("0 of 5 reviewed").waitFor();
  await window.classList.getByText("corrected").waitFor({ state: "detached" });
  await parsing(window);
  await writing(window);
}

const code = new CodeServer();
void shoot(code).finally(() => code.close());
