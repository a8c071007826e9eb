// Fills dist/ with the client. The wheel, or a server made from it, is added to the .vsix later.

import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const WHEEL_FOLDER = "../../build/wheel";
const [name] = readdirSync(WHEEL_FOLDER);
const hash = createHash("sha256")
  .update(readFileSync(`${WHEEL_FOLDER}/${name}`))
  .digest("hex");

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  bundle: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
  // Hashed here, so that no start has to read the wheel.
  define: { BUNDLED_WHEEL: JSON.stringify({ name, hash }) },
  metafile: true,
});
await build({
  entryPoints: ["src/pages/panel.ts", "src/pages/map.ts"],
  outdir: "dist/pages",
  bundle: true,
  target: "es2022",
});

copyFileSync("../../examples/school-start.md", "dist/example.md");
// The page of an extension can show neither a local picture nor another local page.
const manual = readFileSync("../../docs/vscode.md", "utf8");
writeFileSync(
  "dist/README.md",
  manual.replace(/^!\[.*\n\n/gm, "").replace(/\[(.*?)\]\([\w-]+\.md(#[\w-]+)?\)/g, "$1"),
);

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/[^/]+/) ?? []),
);
const licences = [
  ["argls", "../../LICENSE"],
  ["The models", "../../models/LICENSE"],
  ...[...packages].map((folder) => [
    folder.split("/").at(-1),
    `${folder}/${readdirSync(folder).find((file) => /^licen[cs]e/i.test(file))}`,
  ]),
];
writeFileSync(
  "dist/LICENSE.txt",
  licences.map(([title, file]) => `== ${title} ==\n\n${readFileSync(file, "utf8")}`).join("\n\n"),
);
