/**
 * The extension's own environments, in its storage. One holds argls and its libraries or, on top of
 * the Python that the extension carries, only the extras.
 *
 * Each gets a new folder, named after the payload's hash, and counts only once it is stamped. So two
 * windows can install at once, and a broken-off install harms no working one.
 */

import { mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { causeIn } from "./causes";
import type { Payload } from "./payload";
import { pythonIn } from "./places";
import { canRun, Complaint, type Host, type Program, run, type Watch } from "./programs";
import { findPythons } from "./python";

export type Extra = "train" | "generator";

type Steps = Watch & { onStep: (step: string) => void };

const STAMP = "installed";
const LIST_LACKING = `import sys, argls.extras as e
for extra in sys.argv[1:]: print(*e.lacking(extra), sep="\\n")`;
const DAY = 24 * 60 * 60 * 1000;

// Short, because the deepest files of the libraries come near the path limit of Windows.
const prefixOf = (payload: Payload) => `env-${payload.hash.slice(0, 8)}-`;

// -I keeps the current folder and the user's own packages out of the imports.
export const moduleOf = (python: string, ...args: string[]): Program => ({
  command: python,
  args: ["-I", "-m", ...args],
});

async function copies(host: Host, payload: Payload) {
  const names = (await readdir(host.storage)).filter((name) => name.startsWith("env-"));
  const modified = async (path: string) => (await stat(path).catch(() => undefined))?.mtimeMs;
  return Promise.all(
    names.map(async (name) => {
      const folder = join(host.storage, name);
      const [begun, finished] = await Promise.all([folder, join(folder, STAMP)].map(modified));
      return { folder, begun, finished, current: name.startsWith(prefixOf(payload)) };
    }),
  );
}

/** The newest whole install of this payload or, failing that, of another. */
export async function findPrivateCopy(
  host: Host,
  payload: Payload,
): Promise<{ program: Program; current: boolean } | undefined> {
  const whole = (await copies(host, payload)).filter((copy) => copy.finished);
  whole.sort((a, b) => +b.current - +a.current || (b.finished ?? 0) - (a.finished ?? 0));
  for (const { folder, current } of whole) {
    const program = moduleOf(pythonIn(host, folder), "argls");
    if (await canRun(program.command)) return { program, current };
  }
  return undefined;
}

/** Those of the copy that runs, so that fetching one more extra does not lose them. */
export async function extrasOf({ command }: Program): Promise<Extra[]> {
  const stamp = await readFile(join(command, "..", "..", STAMP), "utf8").catch(() => "");
  return stamp.split("\n").slice(1) as Extra[];
}

/** Tries each Python until one fits: the newest often has no onnxruntime yet. */
export async function installPrivateCopy(
  host: Host,
  payload: Payload,
  extras: Extra[],
  steps: Steps,
): Promise<Program> {
  steps.onStep("looking for Python");
  const pythons =
    "python" in payload ? [{ command: payload.python, name: "its own Python" }] : findPythons(host);
  const failures: string[] = [];
  for await (const { command, name } of pythons) {
    steps.signal.throwIfAborted();
    const folder = await mkdtemp(join(host.storage, prefixOf(payload)));
    try {
      steps.onStep(`making a private environment with ${name}`);
      await fill(host, folder, command, payload, extras, steps);
    } catch (error) {
      await remove(folder);
      const { text, final } = causeIn(error instanceof Complaint ? error.lines : [String(error)]);
      failures.push(final ? text : `With ${name}: ${text}`);
      if (final) break;
      continue;
    }
    await sweep(host, payload, folder);
    return moduleOf(pythonIn(host, folder), "argls");
  }
  throw new Error(failures.join(" "));
}

async function fill(
  host: Host,
  folder: string,
  base: string,
  payload: Payload,
  extras: Extra[],
  steps: Steps,
): Promise<void> {
  const python = pythonIn(host, folder);
  const onTop = "python" in payload ? ["--system-site-packages"] : [];
  await run(host, moduleOf(base, "venv", ...onTop, folder), steps);
  steps.onStep("fetching the libraries that it needs");
  // Never by its name: argls on PyPI is not this project's.
  const wanted =
    "wheel" in payload
      ? [extras.length ? `${payload.wheel}[${extras.join()}]` : payload.wheel]
      : await run(host, { command: python, args: ["-I", "-c", LIST_LACKING, ...extras] }, steps);
  const quietly = ["--no-compile", "--no-input", "--disable-pip-version-check"];
  const pip = moduleOf(python, "pip", "install", ...wanted, "--only-binary=:all:", ...quietly);
  await run(host, pip, steps);
  steps.onStep("checking the model");
  await run(host, moduleOf(python, "argls", "doctor", "--installation"), steps);
  await writeFile(join(folder, STAMP), [payload.hash, ...extras].join("\n"));
}

/** Removes every copy but the one in use. */
export async function sweep(host: Host, payload: Payload, inUse?: string): Promise<void> {
  for (const { folder, begun, finished, current } of await copies(host, payload)) {
    // A young one of another window may be under way, or about to run.
    const young = Date.now() - (begun ?? 0) < DAY;
    if (folder !== inUse && (!young || (finished && !current))) await remove(folder);
  }
}

/** The stamp goes first. Windows keeps the files of a running server, and the next install sweeps. */
async function remove(folder: string): Promise<void> {
  for (const path of [join(folder, STAMP), folder]) {
    await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
  }
}
