import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { commands, env, UIKind, Uri, ViewColumn, type WebviewPanel, window } from "vscode";
import { FOLLOW, isPartOfReport, withCommandLinks } from "../class/report-links";
import { showingFaults } from "../faults";
import { explorerFor } from "./browser";

/** The files are on the computer that the user sits at, so its other programs can open them. */
export function isOnDesktop(): boolean {
  return env.uiKind === UIKind.Desktop && !env.remoteName;
}

async function openInBrowser(page: Uri): Promise<boolean> {
  const explorer = explorerFor(process, page.fsPath);
  if (!explorer) return env.openExternal(page);
  const options = { windowsVerbatimArguments: true, detached: true, stdio: "ignore" } as const;
  // Its exit status is 1 whatever happens, so only its start counts.
  await once(spawn(explorer.command, explorer.args, options), "spawn");
  return true;
}

/** Shows the class report in the system's browser or, failing that, in a tab. */
export class ReportViewer {
  private panel: WebviewPanel | undefined;
  private folder: Uri | undefined;
  private readonly command = commands.registerCommand(FOLLOW, (path: unknown) =>
    showingFaults(() => this.follow(path)),
  );

  async show(index: Uri): Promise<void> {
    if (isOnDesktop() && (await openInBrowser(index).catch(() => false))) return;
    this.folder = Uri.joinPath(index, "..");
    await this.follow("index.html");
  }

  dispose(): void {
    this.command.dispose();
    this.panel?.dispose();
  }

  private async follow(path: unknown): Promise<void> {
    if (!this.folder || !isPartOfReport(path)) return;
    const file = Uri.joinPath(this.folder, path);
    if (path.endsWith(".csv")) {
      await window.showTextDocument(file);
      return;
    }
    const page = withCommandLinks(await readFile(file.fsPath, "utf8"), path === "index.html");
    if (!this.panel) {
      // Each page brings a policy that allows no network, and no script but the one that sorts.
      this.panel = window.createWebviewPanel("argls.report", "Class Report", ViewColumn.Active, {
        enableScripts: true,
        enableForms: false,
        enableCommandUris: [FOLLOW],
        enableFindWidget: true,
        localResourceRoots: [],
      });
      this.panel.onDidDispose(() => (this.panel = undefined));
    }
    this.panel.webview.html = page;
    this.panel.reveal();
  }
}
