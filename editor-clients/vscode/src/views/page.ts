/** Runs one of the web pages in src/pages, and keeps it showing the current essay. */

import { randomUUID } from "node:crypto";
import { commands, Disposable, Uri, type WebviewPanel, type WebviewView, window } from "vscode";
import { contributes } from "../../package.json";
import type { Analysis, Span } from "../analysis";
import type { Essays } from "../essays";
import type { FromPage, Notice, ToPage } from "../pages/messages";

const NO_ESSAY: Notice = {
  detail: "Open an essay in Markdown, LaTeX or plain text to see its argument.",
  action: { title: "Open the example essay", command: "argls.openExample" },
};

/**
 * A window tells its pages the colours that it knew when it showed the first of them. One that has
 * had the extension installed since knows none of ours, so the pages bring the defaults along.
 */
const DEFAULT_COLOURS = Object.entries({
  light: ".vscode-light",
  dark: ".vscode-dark",
  highContrast: ".vscode-high-contrast",
  highContrastLight: ".vscode-high-contrast-light",
} as const)
  .map(([kind, selector]) => {
    const colours = contributes.colors.map(
      ({ id, defaults }) =>
        `--${id.replace(".", "-")}: ${defaults[kind as keyof typeof defaults]};`,
    );
    return `${selector} { ${colours.join(" ")} }`;
  })
  .join("\n");

export interface Page {
  name: string;
  body: string;
  /** The analysis, or a picture of it. Nothing, if there is no argument to show. */
  contentOf: (analysis: Analysis) => Analysis | string | undefined;
  spansOf: (analysis: Analysis) => Span[];
  /** What only this page can ask for. */
  obey?: (message: FromPage) => unknown;
}

export function runPage(
  frame: WebviewView | WebviewPanel,
  page: Page,
  root: Uri,
  essays: Essays,
): void {
  const { webview } = frame;
  const send = (message: ToPage<Analysis | string>) =>
    void (frame.visible && webview.postMessage(message));
  const notice = (): Notice => (essays.document || essays.status.action ? essays.status : NO_ESSAY);
  const spans = () => (essays.analysis ? page.spansOf(essays.analysis) : []);

  function sendCursor(): void {
    const paragraph = essays.indexAtCursor(essays.analysis?.paragraphs ?? []);
    send({ kind: "cursor", span: essays.indexAtCursor(spans()), paragraph });
  }

  // A hidden page is unloaded, and says "ready" when it comes back.
  function update(): void {
    if (!frame.visible) return;
    const content = essays.analysis && page.contentOf(essays.analysis);
    send(content ? { kind: "content", content } : { kind: "notice", notice: notice() });
    sendCursor();
  }

  function obey(message: FromPage): unknown {
    switch (message.kind) {
      case "ready":
        update();
        return;
      case "act": {
        // The page names no command, so it can run only the one that it was offered.
        const { action } = notice();
        return action && commands.executeCommand(action.command);
      }
      case "jump":
        return essays.jumpTo(spans()[message.span]?.range);
      default:
        return page.obey?.(message);
    }
  }

  const subscriptions = Disposable.from(
    webview.onDidReceiveMessage(obey),
    essays.onDidChange(update),
    window.onDidChangeTextEditorSelection(({ textEditor: { document } }) => {
      if (document.version === essays.analysisOf(document)?.version) sendCursor();
    }),
  );
  frame.onDidDispose(() => void subscriptions.dispose());

  const [styles, scripts] = [Uri.joinPath(root, "media"), Uri.joinPath(root, "dist", "pages")];
  const url = (folder: Uri, file: string) =>
    webview.asWebviewUri(Uri.joinPath(folder, file)).toString();
  const nonce = randomUUID();
  webview.options = { enableScripts: true, localResourceRoots: [styles, scripts] };
  webview.html = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
<link rel="stylesheet" nonce="${nonce}" href="${url(styles, "page.css")}">
<link rel="stylesheet" nonce="${nonce}" href="${url(styles, `${page.name}.css`)}">
<style nonce="${nonce}">${DEFAULT_COLOURS}</style>
</head>
<body>
<div id="notice" role="status" hidden><p></p><button></button></div>
<main id="${page.name}" hidden>${page.body}</main>
<script nonce="${nonce}" src="${url(scripts, `${page.name}.js`)}"></script>
</body>
</html>`;
}
