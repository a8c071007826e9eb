/** A real VS Code with the built extension, on a new profile and a new home, served on loopback. */

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";

export const REPOSITORY = resolve("../..");
export const ARGLS = join(REPOSITORY, ".venv/bin/argls");
export const EXAMPLE = readFileSync(join(REPOSITORY, "examples/school-start.md"), "utf8");

export const VSIX = join(REPOSITORY, "dist/argls.vsix");
/** The seconds that a step may take. Fewer make a failing test end sooner. */
export const PATIENCE = Number(process.env.PATIENCE ?? 60);

const CALM = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.editor.languageDetection": false,
  "security.workspace.trust.startupPrompt": "never",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "workbench.reduceMotion": "on",
};

export class CodeServer {
  readonly root = mkdtempSync(join(tmpdir(), "argls-"));
  readonly workspace = join(this.root, "essays");
  readonly storage = join(this.root, "data/User/globalStorage/argls.argls");
  private readonly endings: (() => unknown)[] = [];

  /** Writes a file under the root. */
  write(name: string, text: string, mode?: number): string {
    const path = join(this.root, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode });
    return path;
  }

  read(name: string): string {
    return readFileSync(join(this.root, name), "utf8");
  }

  /** The editor finds no programs but those that are put on its PATH here. */
  putOnPath(name: string, program: string): void {
    mkdirSync(join(this.root, "bin"), { recursive: true });
    symlinkSync(program, join(this.root, "bin", name));
  }

  /** A program that runs argls with a folder of tests/ on its path. "site" scripts the tagger. */
  server(name: string, site = "site"): string {
    const python = `PYTHONPATH='${join(REPOSITORY, "tests", site)}'`;
    const scripts = `ARGLS_TEST_SCRIPTS='${join(this.root, "scripts")}'`;
    return this.write(
      name,
      `#!/bin/sh\n${python} ${scripts} ARGLS_TEST_PARSER=1 exec '${ARGLS}' "$@"\n`,
      0o755,
    );
  }

  /** Teaches the scripted tagger a text with marks such as `[claim: ...]`, and returns it without. */
  scripted(text: string): string {
    this.write(`scripts/${randomUUID()}.txt`, text);
    return text.replace(/\[\w+\??: (.*?)\]/g, "$1");
  }

  /** Scripts the tagger of an argls that the extension brought, from its next start on. */
  scriptInstalled(): void {
    const search = [this.root, "-type", "d", "-name", "site-packages", "-prune"];
    for (const folder of execFileSync("find", search, { encoding: "utf8" }).trim().split("\n")) {
      writeFileSync(join(folder, "scripted.pth"), join(REPOSITORY, "tests/site"));
    }
  }

  configure(settings: object): void {
    this.write("data/User/settings.json", JSON.stringify({ ...CALM, ...settings }));
  }

  /** For a window that is open. It does not watch the file that `configure` writes. */
  reconfigure(settings: object): void {
    this.write("data/Machine/settings.json", JSON.stringify(settings));
  }

  async open({
    trusted = true,
    installed = true,
    vsix = VSIX,
    width = 1500,
    height = 950,
    scale = 1,
  } = {}): Promise<Page> {
    const address = await this.serve(trusted, installed ? vsix : undefined);
    const browser = await chromium.launch({
      executablePath: execFileSync(
        "sh",
        ["-c", "command -v chromium || command -v chromium-browser || command -v google-chrome"],
        { encoding: "utf8" },
      ).trim(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"],
    });
    this.endings.unshift(() => browser.close());
    const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
    await page.goto(`${address}?folder=${encodeURIComponent(this.workspace)}`, {
      timeout: 120_000,
    });
    await page.locator(".explorer-item").first().waitFor({ timeout: 120_000 });
    page.setDefaultTimeout(1000 * PATIENCE);
    return page;
  }

  async close(): Promise<void> {
    for (const end of this.endings) await end();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }

  private async serve(trusted: boolean, vsix?: string): Promise<string> {
    const prefix = process.env.CODE_SERVER;
    if (!prefix) throw new Error("Run this through make, which sets CODE_SERVER.");
    const env = {
      // pip keeps its configuration and its cache.
      XDG_CONFIG_HOME: join(homedir(), ".config"),
      XDG_CACHE_HOME: join(homedir(), ".cache"),
      ...process.env,
      HOME: join(this.root, "home"),
      XDG_DATA_HOME: join(this.root, "home/data"),
      ARGLS_HOME: join(this.root, "home/argls"),
      // The first three lead into the workspace, and the extension must pass over them.
      PATH: [".", "", this.workspace, join(this.root, "bin")].join(":"),
      EXTENSIONS_GALLERY: "{}",
      // Without this, VS Code takes its PATH from a login shell.
      VSCODE_CLI: "1",
    };
    const node = join(prefix, "bin/node");
    const entry = [
      join(prefix, "share/code-server/out/node/entry.js"),
      `--config=${this.write("config.yaml", "auth: none\nbind-addr: 127.0.0.1:0\n")}`,
      `--user-data-dir=${join(this.root, "data")}`,
      `--extensions-dir=${join(this.root, "extensions")}`,
    ];
    if (vsix) execFileSync(node, [...entry, `--install-extension=${vsix}`], { env });

    const without = ["telemetry", "update-check", "proxy", ...(trusted ? ["workspace-trust"] : [])];
    const server = spawn(node, [...entry, ...without.map((name) => `--disable-${name}`)], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
      // In a process group of its own, so that its children end with it.
      detached: true,
    });
    const ended = once(server, "exit");
    const kill = () =>
      server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL");
    const interrupted = () => {
      kill();
      process.exit(1);
    };
    process.once("SIGINT", interrupted).once("SIGTERM", interrupted);
    this.endings.push(kill, () => ended);
    for await (const line of createInterface(server.stdout)) {
      const address = /http:\/\/127\.0\.0\.1:\d+\//.exec(line);
      if (address) {
        setImmediate(() => server.stdout.resume());
        return address[0];
      }
    }
    throw new Error("code-server ended before it listened.");
  }
}
