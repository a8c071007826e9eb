import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { LogOutputChannel } from "vscode";
import { LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { escapeIcons } from "../escapes";
import { chosenSettings } from "../settings";
import { type Host, type Program, spawnOptions } from "./programs";

export const PROSE = ["markdown", "plaintext", "quarto", "rmd"].flatMap((language) =>
  ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

export class Connection extends LanguageClient {
  /** What the server has written to stderr. The last line tells why it stopped. */
  private readonly stderr: { last?: string };

  constructor(host: Host, { command, args }: Program, log: LogOutputChannel) {
    const stderr: { last?: string } = {};
    const follow = (input: Readable) =>
      createInterface(input).on("line", (line) => {
        log.warn(line);
        stderr.last = line.trim() || stderr.last;
      });
    super(
      "argls",
      { command, args: [...args, "serve"], options: spawnOptions(host) },
      {
        documentSelector: PROSE,
        outputChannel: log,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        stdioOptions: { stdout: follow, stderr: follow },
        initializationFailedHandler: () => false,
        connectionOptions: { maxRestartCount: 2 },
        middleware: {
          workspace: { configuration: ({ items }) => items.map(chosenSettings) },
          // Backgrounds show the spans. The capability stays, or each span would come as a hint.
          provideDocumentSemanticTokens: () => null,
          provideDocumentRangeSemanticTokens: () => null,
          // A lens can hold a name from an argls.toml, and would draw `$(name)` as an icon.
          provideCodeLenses: async (document, token, next) => {
            const lenses = await next(document, token);
            for (const { command } of lenses ?? []) {
              if (command) command.title = escapeIcons(command.title);
            }
            return lenses;
          },
          // In lower case, a label reads as a word of the sentence.
          provideInlayHints: async (document, range, token, next) => {
            const hints = await next(document, range, token);
            for (const hint of hints ?? []) {
              if (typeof hint.label === "string") hint.label = hint.label.toUpperCase();
            }
            return hints;
          },
        },
      },
    );
    this.stderr = stderr;
  }

  get lastWords(): string | undefined {
    return this.stderr.last;
  }

  /** Only logs. One crash would raise several notifications, and the status tells of it. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  sendSettings(): Promise<void> {
    const settings = { argls: chosenSettings() };
    return this.sendNotification("workspace/didChangeConfiguration", { settings });
  }
}
