import { type Disposable, type Uri, window } from "vscode";
import type { Analysis } from "../analysis";
import type { Essays } from "../essays";
import type { PanelContent } from "../pages/messages";
import { runPage } from "./page";

const BODY = `
<nav id="outline" aria-label="Outline of the argument"></nav>
<section id="controls">
  <div id="legend" role="group" aria-label="Elements to show"></div>
  <label for="threshold">Mark as a guess (?) below <output></output></label>
  <input id="threshold" type="range" min="0.5" max="0.9" step="0.05" aria-label="Confidence threshold">
  <label><input id="drafting" type="checkbox"> Hold findings until I save</label>
</section>`;

function contentOf(analysis: Analysis): PanelContent | undefined {
  if (analysis.status.state !== "ready") return undefined;
  const { outline, spans, legend, threshold, timing } = analysis;
  return { outline, spans, legend, threshold, drafting: timing === "save" };
}

export function showPanel(root: Uri, essays: Essays): Disposable {
  return window.registerWebviewViewProvider("argls.argument", {
    resolveWebviewView: (view) =>
      runPage(
        view,
        { name: "panel", body: BODY, contentOf, spansOf: ({ spans }) => spans },
        root,
        essays,
      ),
  });
}
