import { spawn } from "node:child_process";
import { access, constants, realpath } from "node:fs/promises";
import { createInterface } from "node:readline";
import { childEnvironment, isInWorkspace, type Machine } from "./places";

export interface Host extends Machine {
  /** The extension's own folder. Programs start in it, and never in the workspace. */
  storage: string;
}

export interface Program {
  command: string;
  args: string[];
}

export interface Watch {
  signal: AbortSignal;
  onLine?: (line: string) => void;
}

/** A program that ended badly, with all that it printed. */
export class Complaint extends Error {
  constructor(
    command: string,
    readonly lines: string[],
  ) {
    super(lines.at(-1) ?? `${command} stopped`);
  }
}

export function spawnOptions(host: Host): { cwd: string; env: NodeJS.ProcessEnv } {
  return { cwd: host.storage, env: childEnvironment(host) };
}

/** Resolves to the lines of stdout once the program has ended, or rejects with its complaint. */
export function run(host: Host, { command, args }: Program, watch: Watch): Promise<string[]> {
  return new Promise((resolve, reject) => {
    const options = { ...spawnOptions(host), signal: watch.signal, windowsHide: true };
    const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
    const [output, complaints] = [child.stdout, child.stderr].map((stream) => {
      const lines: string[] = [];
      createInterface(stream).on("line", (line) => {
        if (line.trim()) lines.push(line.trim());
        watch.onLine?.(line);
      });
      return lines;
    }) as [string[], string[]];
    let fault: Error | undefined;
    child.on("error", (error) => (fault = error));
    child.on("close", (code) => {
      if (code === 0) resolve(output);
      else reject(fault ?? new Complaint(command, [...output, ...complaints]));
    });
  });
}

export function canRun(path: string): Promise<boolean> {
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  );
}

/** Asks each candidate that exists the same question, and yields those that answer. */
export async function* answers(
  host: Host,
  candidates: string[],
  args: string[],
): AsyncGenerator<{ command: string; answer: string }> {
  const real = (path: string) => realpath(path).catch(() => path);
  const resolved = { ...host, workspace: await Promise.all(host.workspace.map(real)) };
  for (const command of candidates) {
    if (!(await canRun(command)) || isInWorkspace(resolved, await real(command))) continue;
    const watch = { signal: AbortSignal.timeout(60_000) };
    const answer = (await run(host, { command, args }, watch).catch(() => [])).at(-1);
    if (answer) yield { command, answer };
  }
}
