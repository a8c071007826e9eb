import { Disposable, StatusBarAlignment, ThemeColor, window } from "vscode";
import { setContext } from "../contexts";
import { escapeIcons } from "../escapes";
import type { Essays } from "../essays";
import type { Status } from "../status";

const ICONS: Record<Status["state"], string> = {
  loading: "loading~spin",
  missing: "cloud-download",
  ready: "type-hierarchy-sub",
  quiet: "mute",
  off: "circle-slash",
  failed: "error",
};

export function showStatusBar(essays: Essays): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Right, 200);
  item.name = "argls";

  function update(): void {
    const { state, text, detail, action } = essays.status;
    const drafting = state === "ready" && essays.isDrafting ? " (drafting)" : "";
    item.text = `$(${ICONS[state]}) argls: ${escapeIcons(text)}${drafting}`;
    item.tooltip = action ? `${detail}\nClick: ${action.title}` : detail;
    item.command = action?.command;
    item.backgroundColor =
      state === "failed" ? new ThemeColor("statusBarItem.errorBackground") : undefined;
    if (essays.document) item.show();
    else item.hide();
    setContext("hasArgument", state === "ready");
    setContext("hasParse", Boolean(essays.analysis?.parse));
    setContext("isReviewed", essays.analysis?.reviewed ?? false);
  }

  update();
  return Disposable.from(item, essays.onDidChange(update));
}
