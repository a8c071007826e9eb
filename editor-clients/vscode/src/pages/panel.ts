import type { Analysis, Branch, LegendEntry, Span } from "../analysis";
import { itemOfCheck, itemOfParagraph } from "./advice";
import { editor, find, make, startPage, tell, tint } from "./page";

const slider = find(HTMLInputElement, "#threshold");
const drafting = find(HTMLInputElement, "#drafting");
const percent = (share: number) => `${Math.round(100 * share)}%`;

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

// A hidden page is unloaded, and must come back as it was left.
const [bySupport, controls] = [
  find(HTMLInputElement, "#by-support"),
  find(HTMLDetailsElement, "#controls"),
];
bySupport.checked = editor.getState()?.bySupport ?? false;
controls.open = editor.getState()?.controls ?? false;
const remember = () => editor.setState({ bySupport: bySupport.checked, controls: controls.open });
find(HTMLElement, "#views").addEventListener("change", remember);
controls.addEventListener("toggle", remember);

const drawn = new WeakMap<Element, string>();

/** An item that has not changed stays, and so keeps the focus, and stays open or shut. */
function fill(selector: string, items: HTMLElement[]): void {
  const list = find(HTMLElement, selector);
  for (const [index, item] of items.entries()) {
    const old = list.children[index];
    if (old && drawn.get(old) === item.outerHTML) continue;
    drawn.set(item, item.outerHTML);
    if (old) old.replaceWith(item);
    else list.append(item);
  }
  for (const extra of [...list.children].slice(items.length)) extra.remove();
}

startPage<Analysis>(({ checks, paragraphs, outline, spans, legend, threshold, timing }) => {
  drafting.checked = timing === "save";
  const rows = checks.map((check, row) => itemOfCheck(check, row, drafting.checked));
  fill("#checklist", rows);
  fill("#paragraphs", paragraphs.map(itemOfParagraph));
  const nothing = "Nothing to show yet. Keep writing, or switch an element on below.";
  fill("#outline", [outline.length ? listOf(outline, spans) : make("p", "", nothing)]);
  legend.forEach(showSwitch);
  // The answer to an earlier step must not pull the slider out of the writer's hand.
  if (!(document.hasFocus() && document.activeElement === slider)) showThreshold(threshold);
});
