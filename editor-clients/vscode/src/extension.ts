import { readFile } from "node:fs/promises";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { Essays } from "./essays";
import { Server } from "./server/server";
import { isDrafting, setDrafting } from "./settings";
import { showHighlights } from "./views/highlights";
import { ArgumentMap } from "./views/map";
import { showPanel } from "./views/panel";
import { showStatusBar } from "./views/status-bar";

/** Filled in by scripts/bundle.mjs. */
declare const BUNDLED_WHEEL: { name: string; hash: string };

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("argls", { log: true });
  const { name, hash } = BUNDLED_WHEEL;
  const wheel = { path: context.asAbsolutePath(`dist/wheel/${name}`), hash };
  const server = (running = new Server(context.globalStorageUri.fsPath, wheel, log));
  const essays = new Essays(server);
  const map = new ArgumentMap(context.extensionUri, essays);

  // The server registers its own commands, such as `argls.jump`, so these must not share a name.
  const actions = {
    openExample: () => openCopy(context.asAbsolutePath("dist/example.md")),
    showMap: () => map.show(),
    saveMap: () => map.save(),
    switchDocument: () => essays.switchDocument(),
    switchDrafting: () => setDrafting(!isDrafting()),
    install: () => server.install(),
    restart: () => server.restart(),
    showLog: () => log.show(),
  };
  context.subscriptions.push(
    log,
    essays,
    map,
    showHighlights(essays),
    showStatusBar(essays),
    showPanel(context.extensionUri, essays),
    ...Object.entries(actions).map(([id, run]) => commands.registerCommand(`argls.${id}`, run)),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("argls.serverPath")) await server.restart();
      else if (change.affectsConfiguration("argls") && !server.status) {
        await server.connection?.sendSettings();
      }
    }),
  );

  // VS Code announces plain text in windows that show none, so the server waits for a document.
  if (essays.document) {
    void server.restart();
  } else {
    const waiting = essays.onDidChange(() => {
      if (!essays.document) return;
      waiting.dispose();
      void server.restart();
    });
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** An untitled copy, so that the example is whole again the next time. */
async function openCopy(path: string): Promise<void> {
  const content = await readFile(path, "utf8");
  const document = await workspace.openTextDocument({ language: "markdown", content });
  await window.showTextDocument(document);
}
