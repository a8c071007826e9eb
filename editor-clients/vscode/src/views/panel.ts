import { commands, type Disposable, type Uri, window } from "vscode";
import type { Essays } from "../essays";
import type { FromPage } from "../pages/messages";
import { setDrafting, setShown, setThreshold } from "../settings";
import { type Page, runPage } from "./page";

const BODY = `
<section id="checklist" aria-label="Checklist"></section>
<div id="views" role="radiogroup" aria-label="Outline">
  <label><input id="by-paragraph" type="radio" name="view" checked>By paragraph</label>
  <label><input id="by-support" type="radio" name="view">By support</label>
</div>
<nav id="paragraphs" aria-label="Outline by paragraph"></nav>
<nav id="outline" aria-label="Outline of the argument"></nav>
<details id="controls">
  <summary>What to show</summary>
  <div id="legend" role="group" aria-label="Elements to show"></div>
  <label for="threshold">Mark as a guess (?) below <output></output></label>
  <input id="threshold" type="range" min="0.5" max="0.9" step="0.05" aria-label="Confidence threshold">
  <label><input id="drafting" type="checkbox"> Hold findings until I save</label>
</details>`;

export function showPanel(root: Uri, essays: Essays): Disposable {
  async function obey(message: FromPage): Promise<unknown> {
    switch (message.kind) {
      case "row": {
        const row = essays.analysis?.[message.list][message.row];
        if (message.action === undefined) return essays.jumpTo(row?.range ?? undefined);
        // The page names no command, so it can run only those that the server offered.
        const action = row?.actions[message.action];
        await essays.jumpTo();
        return (
          action && commands.executeCommand(action.command, ...(action.arguments as unknown[]))
        );
      }
      case "show":
        return setShown(message.element, message.shown);
      case "threshold":
        return setThreshold(message.threshold);
      case "drafting":
        return setDrafting(message.on);
      default:
        return undefined;
    }
  }

  const page: Page = {
    name: "panel",
    body: BODY,
    contentOf: (analysis) => (analysis.status.state === "ready" ? analysis : undefined),
    spansOf: (analysis) => analysis.spans,
    obey,
  };
  return window.registerWebviewViewProvider("argls.argument", {
    resolveWebviewView: (view) => runPage(view, page, root, essays),
  });
}
