import type { ElementName } from "./analysis";

export type Shade = "Foreground" | "Background";

/** The theme colour that package.json contributes, such as `argls.counterClaimBackground`. */
export function colourId(element: ElementName, shade: Shade): string {
  return `argls.${element.replace(/_(.)/, (_, letter: string) => letter.toUpperCase())}${shade}`;
}
