import { homedir } from "node:os";
import { posix } from "node:path";
import { Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import type { Analysis } from "../analysis";
import type { Essays } from "../essays";
import { layOut } from "../map/layout";
import { draw } from "../map/svg";
import { outlineOf } from "../outline";
import type { MapContent } from "../pages/messages";
import { runPage } from "./page";

const contentOf = (analysis: Analysis): MapContent => ({ svg: draw(layOut(outlineOf(analysis))) });

export class ArgumentMap {
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly root: Uri,
    private readonly essays: Essays,
  ) {}

  show(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
      return;
    }
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    this.panel = window.createWebviewPanel("argls.map", "Argument Map", beside);
    this.panel.onDidDispose(() => (this.panel = undefined));
    runPage(this.panel, { name: "map", body: "", contentOf }, this.root, this.essays);
  }

  async save(): Promise<void> {
    const { analysis, document } = this.essays;
    if (!document || analysis?.status.state !== "ready") {
      void window.showInformationMessage("There is no argument to draw. Open an essay first.");
      return;
    }
    const folder = document.isUntitled
      ? (workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()))
      : Uri.joinPath(document.uri, "..");
    const defaultUri = Uri.joinPath(folder, `${posix.parse(document.uri.path).name}-map.svg`);
    const target = await window.showSaveDialog({ defaultUri, filters: { SVG: ["svg"] } });
    if (target) await workspace.fs.writeFile(target, Buffer.from(contentOf(analysis).svg));
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
