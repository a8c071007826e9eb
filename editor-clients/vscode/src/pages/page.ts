/** What both pages do: show a notice or the argument, follow the cursor, and jump to a span. */

import type { ElementName } from "../analysis";
import { colourId } from "../colours";
import type { FromPage, Notice, ToPage } from "./messages";

export const editor = acquireVsCodeApi<Record<string, boolean>>();

export function tell(message: FromPage): void {
  editor.postMessage(message);
}

export function find<Kind extends Element>(kind: new () => Kind, selector: string): Kind {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Strings become text nodes, so an essay's words are never read as markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

/** Gives the style sheets `--ink` and `--wash`, the theme's two colours for the element. */
export function tint(node: ElementCSSInlineStyle, element: ElementName): void {
  const theme = (id: string) => {
    const name = id.replace(".", "-");
    return `var(--vscode-${name}, var(--${name}))`;
  };
  node.style.setProperty("--ink", theme(colourId(element, "Foreground")));
  node.style.setProperty("--wash", theme(colourId(element, "Background")));
}

function showNotice({ detail, action }: Notice): void {
  find(HTMLElement, "#notice p").textContent = detail;
  const button = find(HTMLElement, "#notice button");
  button.textContent = action?.title ?? "";
  button.hidden = !action;
}

// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it types the messages
export function startPage<Content>(render: (content: Content) => void): void {
  const main = find(HTMLElement, "main");
  let current = { span: -1, paragraph: -1 };
  const currentNodes = () =>
    main.querySelectorAll(`[data-span="${current.span}"], [data-paragraph="${current.paragraph}"]`);

  function markCurrent(): void {
    document.querySelectorAll("[aria-current]").forEach((node) => (node.ariaCurrent = null));
    currentNodes().forEach((node) => (node.ariaCurrent = "true"));
  }

  addEventListener("message", ({ data: message }: MessageEvent<ToPage<Content>>) => {
    if (message.kind === "cursor") {
      const moved = current.span !== message.span || current.paragraph !== message.paragraph;
      current = message;
      markCurrent();
      if (moved) currentNodes().forEach((node) => node.scrollIntoView({ block: "nearest" }));
      return;
    }
    main.hidden = message.kind === "notice";
    find(HTMLElement, "#notice").hidden = !main.hidden;
    if (message.kind === "notice") {
      showNotice(message.notice);
      return;
    }
    const focused = document.hasFocus() && document.activeElement?.getAttribute("data-span");
    render(message.content);
    markCurrent();
    if (focused) main.querySelector<HTMLElement>(`[data-span="${focused}"]`)?.focus();
  });

  function jump({ target }: Event): void {
    const id = (target as Element).closest("[data-span]")?.getAttribute("data-span");
    if (id) tell({ kind: "jump", span: Number(id) });
  }

  main.addEventListener("click", jump);
  main.addEventListener("keydown", (event) => {
    const nodes = [...main.querySelectorAll<HTMLElement>("[data-span], [data-paragraph]")];
    const at = nodes.indexOf(event.target as HTMLElement);
    if (at < 0) return;
    if (event.key === "Enter" || event.key === " ")
      nodes[at]?.dispatchEvent(new Event("click", { bubbles: true }));
    else if (event.key === "ArrowDown") nodes[at + 1]?.focus();
    else if (event.key === "ArrowUp") nodes[at - 1]?.focus();
    else return;
    event.preventDefault();
  });
  find(HTMLElement, "#notice button").addEventListener("click", () => tell({ kind: "act" }));
  tell({ kind: "ready" });
}
