import { isInWorkspace, type Machine, pythonCandidates } from "./places";
import { answers, type Host } from "./programs";

const OLDEST_MINOR = 11;
const QUESTION = `import os, sys, importlib.util as u
print(sys.version_info[1], bool(u.find_spec("ensurepip")), ascii(os.path.realpath(sys.executable)))`;

export class NoPython extends Error {}

/** Each Python that can make an environment for argls, once, whatever names it goes by. */
export async function* findPythons(host: Host): AsyncGenerator<{ command: string; name: string }> {
  const unfit: number[] = [];
  const seen = new Set<string>();
  const pythons = answers(host, pythonCandidates(host), ["-I", "-c", QUESTION]);
  for await (const { command, answer } of pythons) {
    const [, minor, hasPip] = /^(\d+) (True|False)/.exec(answer) ?? [];
    if (Number(minor) < OLDEST_MINOR || hasPip === "False") unfit.push(Number(minor));
    else if (minor && !seen.has(answer)) {
      seen.add(answer);
      yield { command, name: `Python 3.${minor}` };
    }
  }
  if (!seen.size) throw new NoPython(whatToGet(host, unfit));
}

/** `unfit` has the minor versions of the Pythons that are too old or lack `ensurepip`. */
export function whatToGet(machine: Machine, unfit: number[]): string {
  const newest = Math.max(...unfit);
  if (newest >= OLDEST_MINOR && machine.platform === "linux") {
    return `Python 3.${newest} is here, but its venv package is not. On Debian and Ubuntu, get it with “sudo apt install python3.${newest}-venv”.`;
  }
  const found = unfit.length ? `found only Python 3.${newest}` : "found none";
  const ways: Partial<Record<NodeJS.Platform, string>> = {
    win32: "Get the Windows installer from python.org/downloads, and run it.",
    darwin: "Get the macOS installer from python.org/downloads, and run it.",
  };
  const way =
    ways[machine.platform] ??
    "Get it from your system’s packages: on Debian 12, Ubuntu 24.04 and newer, with “sudo apt install python3-venv”.";
  const unsearched = isInWorkspace(machine, machine.home)
    ? " If you have it already, open a smaller folder: argls runs no program from the open one."
    : "";
  return `argls needs Python 3.${OLDEST_MINOR} or newer, and ${found}. ${way}${unsearched}`;
}
