/** Fits the server's inlay hints and lenses to the way that VS Code draws them. */

import { setTimeout } from "node:timers/promises";
import type { TextDocument } from "vscode";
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

export const labels: Middleware = {
  async provideInlayHints(document, range, token, next) {
    const wait = (lastEdits.get(document) ?? -Infinity) + PAUSE - performance.now();
    if (wait > 0) await setTimeout(wait);
    if (token.isCancellationRequested) return null;
    const hints = await next(document, range, token);
    for (const hint of hints ?? []) {
      // In lower case, a label reads as a word of the sentence.
      if (typeof hint.label === "string") hint.label = hint.label.toUpperCase();
    }
    return hints;
  },

  async provideCodeLenses(document, token, next) {
    const lenses = await next(document, token);
    for (const { command } of lenses ?? []) {
      // A title can hold a comment, or a name from an argls.toml.
      if (command) command.title = escapeIcons(command.title);
    }
    return lenses;
  },
};
