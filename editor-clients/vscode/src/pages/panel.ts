import type { Branch, LegendEntry, Span } from "../analysis";
import type { PanelContent } from "./messages";
import { find, startPage, tell, tint } from "./page";

const slider = find(HTMLInputElement, "#threshold");
const drafting = find(HTMLInputElement, "#drafting");
const percent = (share: number) => `${Math.round(100 * share)}%`;

/** Strings become text nodes, so an essay's words are never read as markup. */
function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function listOf(branches: Branch[], spans: Span[]): HTMLElement {
  return make("ul", "", ...branches.map((branch) => itemOf(branch, spans)));
}

function itemOf({ span: id, verb, branches }: Branch, spans: Span[]): HTMLElement {
  const span = spans[id] as Span;
  const heading = make("span", "heading", make("b", "label", span.label), ` ${verb}`);
  const row = make("button", "row", heading, make("span", "excerpt", span.excerpt));
  row.classList.toggle("uncertain", span.uncertain);
  row.classList.toggle("thesis", span.thesis);
  row.title = span.excerpt;
  Object.assign(row.dataset, { span: span.id, element: span.element });
  tint(row, span.element);
  return make("li", "", row, ...(branches.length ? [listOf(branches, spans)] : []));
}

/** A switch is made once and then updated, so that it keeps the keyboard's focus. */
function showSwitch({ element, name, meaning, shown, count }: LegendEntry): void {
  const id = `show-${element}`;
  if (!document.getElementById(id)) {
    const box = Object.assign(make("input", ""), { id, type: "checkbox" });
    box.addEventListener("change", () => tell({ kind: "show", element, shown: box.checked }));
    const chip = make("label", "chip", box, make("span", "name"), make("span", "count"));
    chip.title = meaning;
    tint(chip, element);
    find(HTMLElement, "#legend").append(chip);
  }
  find(HTMLInputElement, `#${id}`).checked = shown;
  find(HTMLElement, `#${id} ~ .name`).textContent = name;
  find(HTMLElement, `#${id} ~ .count`).textContent = String(count);
}

function showThreshold(threshold: number): void {
  slider.valueAsNumber = threshold;
  find(HTMLElement, "output").textContent = percent(threshold);
}

slider.addEventListener("input", () => {
  showThreshold(slider.valueAsNumber);
  tell({ kind: "threshold", threshold: slider.valueAsNumber });
});
drafting.addEventListener("change", () => tell({ kind: "drafting", on: drafting.checked }));

let drawn = "";

startPage<PanelContent>((content) => {
  const outline = content.outline.length
    ? listOf(content.outline, content.spans)
    : make("p", "", "Nothing to show yet. Keep writing, or switch an element on below.");
  if (outline.outerHTML !== drawn) {
    drawn = outline.outerHTML;
    find(HTMLElement, "#outline").replaceChildren(outline);
  }
  content.legend.forEach(showSwitch);
  drafting.checked = content.drafting;
  // The answer to an earlier step must not pull the slider out of the writer's hand.
  if (!(document.hasFocus() && document.activeElement === slider)) showThreshold(content.threshold);
});
