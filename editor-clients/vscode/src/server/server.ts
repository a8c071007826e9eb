import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import {
  type CancellationToken,
  commands,
  EventEmitter,
  type LogOutputChannel,
  type TextDocument,
  window,
  workspace,
} from "vscode";
import { State } from "vscode-languageclient/node";
import type { ClassEssay } from "../class/listing";
import { escapeLinks } from "../escapes";
import { showingFaults } from "../faults";
import { serverPath } from "../settings";
import { failed, INSTALLING, LOADING, missing, type Status } from "../status";
import { Connection } from "./connection";
import { installWithProgress } from "./installation";
import type { Payload } from "./payload";
import { arglsCandidates, fullPath } from "./places";
import { type Extra, extrasOf, findPrivateCopy, moduleOf, sweep } from "./private-copy";
import { answers, canRun, type Host, type Program } from "./programs";
import { Work } from "./work";

const OFFER =
  "argls is not installed yet. It can install a private copy of itself, which fetches about 60 MB of libraries. Your writing never leaves this computer.";

/** Finds or installs the language server, runs it, and knows what state it is in. */
export class Server {
  /** Why the server is not answering, or nothing while it runs. */
  status: Status | undefined = LOADING;
  connection: Connection | undefined;

  private readonly changed = new EventEmitter<void>();
  private readonly analysed = new EventEmitter<{ uri: string; version: number }>();
  readonly onDidChange = this.changed.event;
  readonly onDidAnalyze = this.analysed.event;
  private readonly sent = new EventEmitter<TextDocument>();
  /** The server has been told of a document that was opened or edited. */
  readonly onDidSendText = this.sent.event;
  private readonly revised = new EventEmitter<void>();
  /** A command or a setting may have changed what the profile holds, or which one applies. */
  readonly onDidRevise = this.revised.event;
  private readonly classChanged = new EventEmitter<ClassEssay>();
  readonly onDidChangeClass = this.classChanged.event;
  private readonly work = new Work();
  private lastLaunch: Promise<void> | undefined;
  private launched: { host: Host; program: Program } | undefined;
  private extending: Promise<boolean> | undefined;

  constructor(
    private readonly storage: string,
    private readonly payload: Payload,
    private readonly log: LogOutputChannel,
  ) {}

  /** The running argls is the extension's own, so the extension can add to it. */
  get isPrivate(): boolean {
    const command = this.launched?.program.command ?? "";
    const isCarried = "python" in this.payload && command === this.payload.python;
    return isCarried || command.startsWith(this.storage);
  }

  start(): void {
    if (!this.lastLaunch) void this.restart();
  }

  /** Starts the server if nothing has needed it yet, and waits for it. */
  async running(): Promise<Connection> {
    this.start();
    while (this.status?.state === "loading") {
      await new Promise<void>((resolve) => {
        const waiting = this.onDidChange(() => {
          waiting.dispose();
          resolve();
        });
      });
    }
    const { connection, status } = this;
    if (status || !connection) throw new Error(status?.detail ?? "argls stopped.");
    // A server that has just started is still asking for its settings, the profile among them.
    await connection.sendSettings();
    return connection;
  }

  async execute<Result>(
    command: string,
    argument: unknown,
    token?: CancellationToken,
  ): Promise<Result> {
    const result = await (await this.running()).execute<Result>(command, argument, token);
    this.revised.fire();
    return result;
  }

  /** Under a notification with progress. Returns nothing if it was cancelled. */
  async executeLong<Result>(
    title: string,
    command: string,
    argument: unknown,
  ): Promise<Result | undefined> {
    await this.running();
    return this.work.run(title, (token) => this.execute<Result>(command, argument, token));
  }

  async sendSettings(): Promise<void> {
    if (this.status) return;
    await this.connection?.sendSettings();
    this.revised.fire();
  }

  restart(): Promise<void> {
    return this.launch((host) => this.locate(host));
  }

  async install(): Promise<void> {
    if (this.status === INSTALLING) return;
    if ("python" in this.payload) {
      void window.showInformationMessage("This extension has argls inside, and needs no install.");
      return;
    }
    await this.launch(async (host) => {
      const outcome = await this.installed(host);
      if ("command" in outcome) return this.locate(host);
      return this.orElse(outcome, await this.locate(host, { renew: false }));
    });
  }

  /** Makes a second copy, so that tagging goes on meanwhile and a failure harms nothing. */
  installExtra(extra: Extra): Promise<boolean> {
    const install = async () => {
      if (!this.launched) return false;
      const { host, program } = this.launched;
      const extras = [...new Set([...(await extrasOf(program)), extra])];
      const outcome = await installWithProgress(host, this.payload, extras, this.log);
      if (this.orElse(outcome, program) === program) return false;
      await this.restart();
      return true;
    };
    return (this.extending ??= install().finally(() => (this.extending = undefined)));
  }

  async stop(): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    await connection?.dispose().catch((error: unknown) => this.log.debug(String(error)));
  }

  /** One launch at a time, so that there are never two servers. */
  private launch(obtain: (host: Host) => Promise<Program | Status>): Promise<void> {
    return (this.lastLaunch = (this.lastLaunch ?? Promise.resolve())
      .then(async () => {
        this.become(LOADING);
        await this.stop();
        await mkdir(this.storage, { recursive: true });
        const host: Host = {
          platform: process.platform,
          env: process.env,
          home: homedir(),
          workspace: workspace.workspaceFolders?.map((folder) => folder.uri.fsPath) ?? [],
          storage: this.storage,
        };
        const outcome = await obtain(host);
        if ("command" in outcome) this.connect(host, outcome);
        else this.halt(outcome);
      })
      .catch((error: unknown) => this.halt(failed(`argls could not start: ${String(error)}`))));
  }

  private async locate(host: Host, { renew } = { renew: true }): Promise<Program | Status> {
    const typed = serverPath();
    if (typed) {
      const command = fullPath(host, typed);
      if (command && (await canRun(command))) return { command, args: [] };
      return failed(`The setting argls.serverPath is not the full path of a program: ${typed}`);
    }
    const copy = await findPrivateCopy(host, this.payload);
    if ("python" in this.payload) {
      if (copy?.current) return copy.program;
      // What an earlier version installed may take gigabytes.
      sweep(host, this.payload).catch((error: unknown) => this.log.debug(String(error)));
      const { python } = this.payload;
      if (await canRun(python)) return moduleOf(python, "argls");
      return failed(`The extension cannot run ${python}. Install the extension again.`);
    }
    if (copy) {
      return copy.current || !renew
        ? copy.program
        : this.orElse(await this.installed(host), copy.program);
    }
    // Another project may have a program of this name.
    for await (const { command, answer } of answers(host, arglsCandidates(host), ["--version"])) {
      if (/^argls \d/.test(answer)) return { command, args: [] };
    }
    return missing(OFFER);
  }

  private installed(host: Host): Promise<Program | Status> {
    this.become(INSTALLING);
    return installWithProgress(host, this.payload, [], this.log);
  }

  /** An install that did not finish leaves the user with the argls that they had. */
  private orElse(outcome: Program | Status, earlier: Program | Status): Program | Status {
    if ("command" in outcome || !("command" in earlier)) return outcome;
    void window.showWarningMessage(
      escapeLinks(`The earlier argls stays in use. ${outcome.detail}`),
    );
    return earlier;
  }

  private connect(host: Host, program: Program): void {
    this.log.info(`Starting ${program.command}`);
    this.launched = { host, program };
    const connection = (this.connection = new Connection(
      host,
      program,
      this.log,
      {
        // For the built-in Quick Fix. The library would drop a fix that came too late in silence.
        executeCommand: (command, [argument]) =>
          showingFaults(() => this.execute(command, argument)),
        handleWorkDoneProgress: (token, step, next) => {
          if (!this.work.takes(token, step)) next(token, step);
        },
      },
      (document) => this.sent.fire(document),
    ));
    const stopped = () => {
      if (this.connection !== connection || this.status?.state === "failed") return;
      this.halt(failed(`argls stopped. ${connection.lastWords ?? "It gave no reason."}`));
    };
    connection.onNotification("argls/didAnalyze", this.analysed.fire.bind(this.analysed));
    connection.onNotification("argls/didChangeClass", (essay: ClassEssay) =>
      this.classChanged.fire(essay),
    );
    connection.onDidChangeState(({ newState }) => {
      if (this.connection !== connection) return;
      if (newState === State.Running) this.become(undefined);
      else if (newState === State.Starting) this.become(LOADING);
      // After a first crash the library starts the server again, within the same turn.
      else setImmediate(() => connection.needsStop() || stopped());
    });
    // Not awaited, so that a server which hangs as it starts can still be restarted.
    connection.start().catch((error: unknown) => this.log.error(String(error)));
  }

  private become(status: Status | undefined): void {
    this.status = status;
    this.changed.fire();
  }

  /** Tells the user why there is no server, and offers the way on. */
  private halt(status: Status): void {
    this.become(status);
    const isFault = status.state === "failed";
    const show = isFault ? window.showErrorMessage : window.showInformationMessage;
    const log = isFault ? [{ title: "Show the log", command: "argls.showLog" }] : [];
    const actions = [...(status.action ? [status.action] : []), ...log];
    void show(escapeLinks(status.detail), ...actions).then(
      (action) => action && commands.executeCommand(action.command),
    );
  }
}
