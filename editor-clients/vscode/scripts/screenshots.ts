/** Takes pictures of the built extension in a real VS Code. */

import { ARGLS, CodeServer, EXAMPLE } from "../test/editor/code-server";
import { Workbench } from "../test/editor/workbench";

// The docs show two. The third is for checking by eye.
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

async function shoot(code: CodeServer): Promise<void> {
  process.env.FONTCONFIG_FILE = code.write("fonts.conf", FONTS);
  code.putOnPath("argls", ARGLS);
  code.write("essays/school-start.md", EXAMPLE);
  code.configure(FOR_PROSE);
  const page = await code.open({ width: 1560, height: 900 });
  const window = new Workbench(page);
  await page.locator(".explorer-item", { hasText: "school-start.md" }).dblclick();
  await window.statusSays(/\d claims?/);
  await window.openPanel();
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
    await page.mouse.move(0, 0);
    // Scroll bars fade, and the pages take the theme a moment after the window.
    await page.waitForTimeout(2500);
    await page.screenshot({ path });
  }
}

const code = new CodeServer();
void shoot(code).finally(() => code.close());
