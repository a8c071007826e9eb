/** Fits the server's inlay hints, lenses and symbols to the way that VS Code draws them. */

import { setTimeout } from "node:timers/promises";
import type { CancellationToken, ProviderResult, TextDocument } from "vscode";
import type { Middleware } from "vscode-languageclient/node";
import { escapeIcons } from "../escapes";

/**
 * Milliseconds after an edit until the labels change. Until then the old ones move with the text.
 * A label that came within 800 would be cut short by VS Code, and flicker as "THESI…".
 */
const PAUSE = 900;

const lastEdits = new WeakMap<TextDocument, number>();

export function noteEdit(document: TextDocument): void {
  lastEdits.set(document, performance.now());
}

async function pauseIn(document: TextDocument): Promise<void> {
  const left = () => (lastEdits.get(document) ?? -Infinity) + PAUSE - performance.now();
  while (left() > 0) await setTimeout(left());
}

/**
 * Asks until the answer is for the text as it stands. VS Code does not cancel a request at an edit,
 * and would take the empty answer for the old text as the order to remove all that it has drawn.
 */
async function current<Answer>(
  document: TextDocument,
  token: CancellationToken,
  ask: () => ProviderResult<Answer>,
): Promise<Answer | null | undefined> {
  while (!token.isCancellationRequested) {
    const { version } = document;
    const answer = await ask();
    if (version === document.version) return answer;
  }
  return null;
}

export const labels: Middleware = {
  async provideInlayHints(document, range, token, next) {
    const hints = await current(document, token, async () => {
      await pauseIn(document);
      return token.isCancellationRequested ? null : next(document, range, token);
    });
    for (const hint of hints ?? []) {
      // In lower case, a label reads as a word of the sentence.
      if (typeof hint.label === "string") hint.label = hint.label.toUpperCase();
    }
    return hints;
  },

  async provideCodeLenses(document, token, next) {
    const lenses = await current(document, token, () => next(document, token));
    for (const { command } of lenses ?? []) {
      // A title can hold a comment, or a name from an argls.toml.
      if (command) command.title = escapeIcons(command.title);
    }
    return lenses;
  },

  provideDocumentSymbols: (document, token, next) =>
    current(document, token, () => next(document, token)),
};
