import type { ElementName } from "../analysis";
import { find, startPage, tint } from "./page";

let drawn = "";

startPage<string>((svg) => {
  if (svg === drawn) return;
  drawn = svg;
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  find(HTMLElement, "main").replaceChildren(picture);
  for (const card of picture.querySelectorAll<SVGElement>(".card")) {
    tint(card, card.dataset.element as ElementName);
    card.tabIndex = 0;
    card.role = "button";
  }
});
