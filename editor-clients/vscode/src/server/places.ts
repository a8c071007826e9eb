/** Where programs may be on each system. Nothing here touches the disk. */

import { posix, win32 } from "node:path";

export interface Machine {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  /** The open folders. They may have come from a student, so no program is taken from them. */
  workspace: string[];
}

const PYTHON_MINORS = [15, 14, 13, 12, 11];

const pathsOf = (machine: Machine) => (machine.platform === "win32" ? win32 : posix);

/** On Windows, `\tools` counts as absolute and yet depends on the current drive. */
function isFullPath(machine: Machine, path: string): boolean {
  return (machine.platform === "win32" ? /^([a-z]:[\\/]|[\\/]{2})/i : /^\//).test(path);
}

export function isInWorkspace(machine: Machine, path: string): boolean {
  const paths = pathsOf(machine);
  const fold = (text: string) => (machine.platform === "darwin" ? text.toLowerCase() : text);
  return machine.workspace.some((folder) => {
    const way = paths.relative(fold(folder), fold(path));
    return way.split(paths.sep)[0] !== ".." && !paths.isAbsolute(way);
  });
}

function variable({ env, platform }: Machine, name: string): string {
  const key = platform === "win32" ? Object.keys(env).find((k) => k.toUpperCase() === name) : name;
  return env[key ?? name] ?? "";
}

function trusted(machine: Machine, folders: string[]): string[] {
  return [...new Set(folders)].filter(
    (folder) => isFullPath(machine, folder) && !isInWorkspace(machine, folder),
  );
}

function searchPath(machine: Machine): string[] {
  const entries = variable(machine, "PATH").split(pathsOf(machine).delimiter);
  return trusted(
    machine,
    entries.map((entry) => entry.replace(/^"(.*)"$/, "$1")),
  );
}

/** Where installers put things. An editor that was started from the desktop lacks them in PATH. */
function usualFolders(machine: Machine): string[] {
  const own = pathsOf(machine).join(machine.home, ".local", "bin");
  if (machine.platform === "darwin") {
    const framework = "/Library/Frameworks/Python.framework/Versions/Current/bin";
    return [own, "/opt/homebrew/bin", "/usr/local/bin", framework];
  }
  if (machine.platform !== "win32") return [own];
  const local = variable(machine, "LOCALAPPDATA");
  const pythons = win32.join(local, "Programs", "Python");
  return [
    own,
    win32.join(pythons, "Launcher"),
    win32.join(local, "Python", "bin"),
    ...[pythons, variable(machine, "PROGRAMFILES")].flatMap((parent) =>
      PYTHON_MINORS.map((minor) => win32.join(parent, `Python3${minor}`)),
    ),
  ];
}

function candidates(machine: Machine, names: string[]): string[] {
  const folders = trusted(machine, [...searchPath(machine), ...usualFolders(machine)]);
  const suffix = machine.platform === "win32" ? ".exe" : "";
  return folders.flatMap((folder) =>
    names.map((name) => pathsOf(machine).join(folder, name + suffix)),
  );
}

export function arglsCandidates(machine: Machine): string[] {
  return candidates(machine, ["argls"]);
}

export function pythonCandidates(machine: Machine): string[] {
  const versioned = PYTHON_MINORS.map((minor) => `python3.${minor}`);
  if (machine.platform === "win32") return candidates(machine, ["py", "python", ...versioned]);
  const names = ["python3", "python", ...versioned];
  // Apple's is too old, and running it can open a dialog that offers the developer tools.
  return candidates(machine, names).filter(
    (path) => machine.platform !== "darwin" || !path.startsWith("/usr/bin/"),
  );
}

export function pythonIn(machine: Machine, environment: string): string {
  return machine.platform === "win32"
    ? win32.join(environment, "Scripts", "python.exe")
    : posix.join(environment, "bin", "python");
}

/** The path that a user typed, or nothing if it would depend on the current folder. */
export function fullPath(machine: Machine, typed: string): string | undefined {
  const path = /^~[\\/]/.test(typed) ? pathsOf(machine).join(machine.home, typed.slice(2)) : typed;
  return isFullPath(machine, path) ? path : undefined;
}

/** An environment in which neither a script's `#!` line nor an import can reach the workspace. */
export function childEnvironment(machine: Machine): NodeJS.ProcessEnv {
  const kept = Object.entries(machine.env).filter(
    ([name]) => !/^(PATH|PYTHONPATH|PYTHONHOME|PYTHONUSERBASE)$/i.test(name),
  );
  const PATH = searchPath(machine).join(pathsOf(machine).delimiter);
  return { ...Object.fromEntries(kept), PATH };
}
