import { homedir } from "node:os";
import { posix } from "node:path";
import { Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import { type Analysis, drawnSpans } from "../analysis";
import type { Essays } from "../essays";
import { layOut } from "../map/layout";
import { layOutParse } from "../map/parse-layout";
import { draw } from "../map/svg";
import { runPage } from "./page";

function svgOf(analysis: Analysis): string | undefined {
  if (analysis.parse) return draw(layOutParse(analysis.parse));
  return analysis.status.state === "ready" ? draw(layOut(analysis)) : undefined;
}

export class ArgumentMap {
  private panel: WebviewPanel | undefined;
  /** Without it, a reload would leave an empty group where the map was. */
  private readonly restoring = window.registerWebviewPanelSerializer("argls.map", {
    deserializeWebviewPanel: (panel) => Promise.resolve(panel).then(this.run.bind(this)),
  });

  constructor(
    private readonly root: Uri,
    private readonly essays: Essays,
  ) {}

  show(): void {
    if (this.panel) {
      // A hidden map may share the essay's group, and would cover it there.
      this.panel.reveal(this.panel.visible ? undefined : ViewColumn.Beside, true);
      return;
    }
    const beside = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    this.run(window.createWebviewPanel("argls.map", "Argument Map", beside));
  }

  async save(): Promise<void> {
    const { analysis, document } = this.essays;
    const svg = analysis && svgOf(analysis);
    if (!document || !svg) {
      void window.showInformationMessage("There is no argument to draw. Open an essay first.");
      return;
    }
    const folder = document.isUntitled
      ? (workspace.workspaceFolders?.[0]?.uri ?? Uri.file(homedir()))
      : Uri.joinPath(document.uri, "..");
    const defaultUri = Uri.joinPath(folder, `${posix.parse(document.uri.path).name}-map.svg`);
    const target = await window.showSaveDialog({ defaultUri, filters: { SVG: ["svg"] } });
    if (target) await workspace.fs.writeFile(target, Buffer.from(svg));
  }

  dispose(): void {
    this.restoring.dispose();
  }

  private run(panel: WebviewPanel): void {
    // A restored map wakes only when it is seen, and another may have been opened by then.
    this.panel?.dispose();
    this.panel = panel;
    panel.onDidDispose(() => (this.panel = undefined));
    const page = { name: "map", body: "", contentOf: svgOf, spansOf: drawnSpans };
    runPage(panel, page, this.root, this.essays);
  }
}
