import { window } from "vscode";
import { escapeLinks } from "./escapes";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** VS Code would make links of an error that a command throws, and it may quote an essay. */
export async function showingFaults(work: () => unknown): Promise<unknown> {
  try {
    return await work();
  } catch (error) {
    void window.showErrorMessage(escapeLinks(messageOf(error)));
    return undefined;
  }
}
