/**
 * The extension's own installs of argls. Each gets a new folder, named after the wheel's hash, and
 * counts only once it is stamped. So two windows can install at once, and a broken-off install
 * harms no working one.
 */

import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { pythonIn } from "./places";
import { canRun, type Host, type Program, run, type Watch } from "./programs";
import { findPython } from "./python";

export type Extra = "train" | "generator";

export interface Wheel {
  path: string;
  hash: string;
  extras?: Extra[];
}

const STAMP = "installed";
const DAY = 24 * 60 * 60 * 1000;

// Short, because the deepest files of the libraries come near the path limit of Windows.
const prefixOf = (wheel: Wheel) => `env-${wheel.hash.slice(0, 8)}-`;

// -I keeps the current folder and the user's own packages out of the imports.
const moduleIn = (host: Host, folder: string, ...args: string[]): Program => ({
  command: pythonIn(host, folder),
  args: ["-I", "-m", ...args],
});

async function copies(host: Host, wheel: Wheel) {
  const names = (await readdir(host.storage)).filter((name) => name.startsWith("env-"));
  const modified = async (path: string) => (await stat(path).catch(() => undefined))?.mtimeMs;
  return Promise.all(
    names.map(async (name) => {
      const folder = join(host.storage, name);
      const [begun, finished] = await Promise.all([folder, join(folder, STAMP)].map(modified));
      return { folder, begun, finished, current: name.startsWith(prefixOf(wheel)) };
    }),
  );
}

/** The newest whole install of this wheel or, failing that, of another. */
export async function findPrivateCopy(
  host: Host,
  wheel: Wheel,
): Promise<{ program: Program; current: boolean } | undefined> {
  const whole = (await copies(host, wheel)).filter((copy) => copy.finished);
  whole.sort((a, b) => +b.current - +a.current || (b.finished ?? 0) - (a.finished ?? 0));
  for (const { folder, current } of whole) {
    const program = moduleIn(host, folder, "argls");
    if (await canRun(program.command)) return { program, current };
  }
  return undefined;
}

/** Those of the copy that runs, so that fetching one more extra does not lose them. */
export async function extrasOf({ command }: Program): Promise<Extra[]> {
  const stamp = await readFile(join(command, "..", "..", STAMP), "utf8").catch(() => "");
  return stamp.split("\n").slice(1) as Extra[];
}

export async function installPrivateCopy(
  host: Host,
  wheel: Wheel,
  watch: Watch & { onStep: (step: string) => void },
): Promise<Program> {
  watch.onStep("looking for Python");
  const python = await findPython(host);
  watch.signal.throwIfAborted();
  const folder = await mkdtemp(join(host.storage, prefixOf(wheel)));
  try {
    watch.onStep("making a private environment");
    await run(host, { command: python, args: ["-I", "-m", "venv", folder] }, watch);
    watch.onStep("fetching the libraries that it needs");
    // By path: the name argls on PyPI is not this project's.
    const wanted = wheel.extras ? `${wheel.path}[${wheel.extras.join()}]` : wheel.path;
    const pip = ["pip", "install", wanted, "--only-binary=:all:", "--no-compile"];
    await run(
      host,
      moduleIn(host, folder, ...pip, "--no-input", "--disable-pip-version-check"),
      watch,
    );
    watch.onStep("checking that it starts");
    await run(host, moduleIn(host, folder, "argls", "--version"), watch);
    await writeFile(
      join(folder, STAMP),
      [basename(wheel.path), ...(wheel.extras ?? [])].join("\n"),
    );
  } catch (error) {
    await remove(folder);
    throw error;
  }
  for (const copy of await copies(host, wheel)) {
    // A young one of another window may be under way, or about to run.
    const young = Date.now() - (copy.begun ?? 0) < DAY;
    if (!young || (copy.finished && !copy.current)) await remove(copy.folder);
  }
  return moduleIn(host, folder, "argls");
}

/** The stamp goes first. Windows keeps the files of a running server, and the next install sweeps. */
async function remove(folder: string): Promise<void> {
  for (const path of [join(folder, STAMP), folder]) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
