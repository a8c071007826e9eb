/** A computer with no argls and at first no Python, and a folder in Restricted Mode full of decoys. */

import assert from "node:assert/strict";
import { existsSync, readdirSync, realpathSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { CodeServer, EXAMPLE, REPOSITORY } from "./code-server";
import { describeTeaching } from "./teaching";
import { eventually, Workbench } from "./workbench";

const code = new CodeServer();
const trace = join(code.root, "a-decoy-ran");
let window: Workbench;

const copies = () => readdirSync(code.storage);

/** VS Code shows only three notifications in 800 ms, so this is no quicker than a person. */
async function press(words: string, name: string): Promise<void> {
  const button = window.notification(words).getByRole("button", { name, exact: true });
  await button.waitFor();
  if (name !== "Cancel") await window.page.waitForTimeout(900);
  await button.click();
}

async function installsAndTags(): Promise<void> {
  await window.statusSays("installing");
  await window.statusSays(/claim|failed/, 300);
  assert.match((await window.status.getAttribute("aria-label")) ?? "", /\d claim/);
}

before(async () => {
  code.configure({});
  code.write("essays/school-start.md", EXAMPLE);
  for (const name of ["argls", "python3"]) {
    code.write(`essays/${name}`, `#!/bin/sh\necho ran > '${trace}'\n`, 0o755);
  }
  for (const name of ["argls", "pip", "venv"]) {
    code.write(`essays/${name}.py`, `open(${JSON.stringify(trace)}, "w")`);
  }
  const decoy = join(code.workspace, "argls");
  code.putOnPath("argls", decoy);
  code.write("essays/.vscode/settings.json", JSON.stringify({ "argls.serverPath": decoy }));
  window = new Workbench(await code.open({ trusted: false }));
  await window.page.locator(".explorer-item", { hasText: "school-start.md" }).dblclick();
});

after(() => code.close());

test("it offers to install itself, and says which Python to get", async () => {
  await window.statusSays("not installed");
  await press("not installed yet", "Install argls");
  await window.statusSays("needs Python");
  assert.match(
    await window.notification("needs Python").innerText(),
    /3\.11 or newer.*apt install/,
  );
});

test("a failed install says why, and keeps nothing", async () => {
  const script = `#!/bin/sh\n[ "$2" = -c ] && echo 12 True && exit\necho 'No space left' >&2\nexit 1\n`;
  const python = code.write("bin/python3", script, 0o755);
  await press("needs Python", "Install argls");
  await window.notification("No space left").waitFor();
  await window.statusSays("install failed");
  assert.deepEqual(copies(), []);
  rmSync(python);
});

test("a cancelled install keeps nothing", async () => {
  code.putOnPath("python", realpathSync(join(REPOSITORY, ".venv/bin/python")));
  await press("No space left", "Install argls");
  await eventually(() => assert.equal(copies().length, 1));
  await press("Installing argls", "Cancel");
  await window.notification("was cancelled").waitFor();
  await window.statusSays("not installed");
  assert.deepEqual(copies(), []);
});

test("it installs its own wheel with the Python that fits, and tags in Restricted Mode", async () => {
  const tried = join(code.root, "the-newest-was-tried");
  const newest = `#!/bin/sh
[ "$2" = -c ] && echo 15 True && exit
[ "$3" = venv ] && /bin/mkdir "$4/bin" && /bin/cp "$0" "$4/bin/python" && exit
: > '${tried}'
echo 'ERROR: No matching distribution found for onnxruntime>=1.23' >&2
exit 1
`;
  const python = code.write("bin/python3", newest, 0o755);
  await window.status.click();
  await installsAndTags();
  await eventually(async () => assert.equal((await window.behind("earlier")).length, 1));
  await window.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
  assert.equal(copies().length, 1);
  assert.ok(existsSync(tried));
  rmSync(python);
});

test("a copy that was made from another wheel is renewed", async () => {
  const [copy = ""] = copies();
  renameSync(join(code.storage, copy), join(code.storage, "env-00000000-former"));
  await window.run("argls: Restart");
  await installsAndTags();
  const hashOf = (name: string) => name.split("-")[1];
  assert.deepEqual(copies().map(hashOf), [hashOf(copy)]);
});

// Here, so that it is done in Restricted Mode, and with no library but those that the wheel asks for.
describeTeaching(code, () => window);

test("Parse in depth offers to fetch the libraries that the copy lacks, and then parses", async () => {
  // This Python fetches nothing. What it installs is the argls of the tests, which has them all.
  const fetching = `#!/bin/sh
[ "$2" = -c ] && echo 15 True && exit
[ "$3" = venv ] && /bin/mkdir "$4/bin" && /bin/cp "$0" "$4/bin/python" && exit
[ "$3" = pip ] && echo "$@" > '${join(code.root, "fetched")}' && exit
[ "$4" = doctor ] && exit
shift 3
exec '${code.server("whole")}' "$@"
`;
  const python = code.write("bin/python3", fetching, 0o755);
  await window.openFile("school-start.md");
  await window.click("rested", 3);
  await window.run("argls: Parse in Depth");
  await window.choose("For short arguments");
  await window.notification("needs PyTorch").waitFor();
  assert.equal(copies().length, 1);
  await press("needs PyTorch", "Download and Parse");
  await window.editor.locator(".view-line", { hasText: /1\sFACT/ }).waitFor();
  assert.match(code.read("fetched"), /\.whl\[generator\] /);
  rmSync(python);
});

test("the extension for a platform runs the server inside it, and clears the old copy", async () => {
  const extensions = join(code.root, "extensions");
  const [name = ""] = readdirSync(extensions).filter((name) => name.startsWith("argls.argls"));
  // All that sets it apart from the plain one, without the time that packing takes.
  symlinkSync(join(REPOSITORY, "build/linux-x64/server"), join(extensions, name, "server"));
  rmSync(join(code.root, "bin/python"), { force: true });
  await window.page.reload();
  await window.openFile("school-start.md");
  await window.statusSays(/\d claim/);
  await eventually(() => assert.deepEqual(copies(), []));
  await window.run("argls: Parse in Depth");
  await window.choose("For short arguments");
  await window.notification("needs PyTorch").waitFor();
});

test("nothing from the folder has run", () => {
  assert.equal(existsSync(trace), false);
});
