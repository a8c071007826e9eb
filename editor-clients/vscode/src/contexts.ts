import { commands } from "vscode";

type Context = "hasArgument" | "hasParse" | "isReviewed" | "hasClass" | "hadClass" | "inClass";

const told = new Map<Context, boolean>();

/** For the `when` clauses of package.json. Most calls come with a keystroke, and change nothing. */
export function setContext(name: Context, value: boolean): void {
  if (told.get(name) === value) return;
  told.set(name, value);
  void commands.executeCommand("setContext", `argls.${name}`, value);
}
