import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type { CancellationToken, LogOutputChannel, TextDocument } from "vscode";
import { LanguageClient, type Middleware, RevealOutputChannelOn } from "vscode-languageclient/node";
import { chosenSettings } from "../settings";
import { labels, noteEdit } from "./labels";
import { type Host, type Program, spawnOptions } from "./programs";

export const PROSE = ["markdown", "plaintext", "quarto", "rmd", "latex", "tex"].flatMap(
  (language) => ["file", "untitled"].map((scheme) => ({ language, scheme })),
);

export class Connection extends LanguageClient {
  /** What the server has written to stderr. The last line tells why it stopped. */
  private readonly stderr: { last?: string };

  constructor(
    host: Host,
    { command, args }: Program,
    log: LogOutputChannel,
    middleware: Middleware,
    onText: (document: TextDocument) => void,
  ) {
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
          ...labels,
          ...middleware,
          didOpen: async (document, send) => {
            await send(document);
            onText(document);
          },
          didChange: async (event, queue) => {
            noteEdit(event.document);
            await queue(event);
            onText(event.document);
          },
          workspace: { configuration: ({ items }) => items.map(chosenSettings) },
          // Backgrounds show the spans. The capability stays, or each span would come as a hint.
          provideDocumentSemanticTokens: () => null,
          provideDocumentRangeSemanticTokens: () => null,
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

  execute<Result>(command: string, argument: unknown, token?: CancellationToken): Promise<Result> {
    const params = { command, arguments: [argument] };
    // The library would send an undefined token as one more parameter.
    return token
      ? this.sendRequest("workspace/executeCommand", params, token)
      : this.sendRequest("workspace/executeCommand", params);
  }

  sendSettings(): Promise<void> {
    const settings = { argls: chosenSettings() };
    return this.sendNotification("workspace/didChangeConfiguration", { settings });
  }
}
