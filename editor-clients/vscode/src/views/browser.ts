import { win32 } from "node:path";
import type { Machine } from "../server/places";
import type { Program } from "../server/programs";

/**
 * On Windows, `env.openExternal` opens nothing if the path has a letter outside ASCII, and does not
 * say so (microsoft/vscode 88273). Explorer takes the path itself, and starts the browser.
 */
export function explorerFor(
  { platform, env }: Pick<Machine, "platform" | "env">,
  path: string,
): Program | undefined {
  if (platform !== "win32" || /^[ -~]*$/.test(path)) return undefined;
  const command = win32.join(env.SystemRoot ?? "C:\\Windows", "explorer.exe");
  // Always in quotes, or Explorer would cut the path at a comma.
  return { command, args: [`"${path}"`] };
}
