/** Contrast as WCAG defines it, from the colours that the browser has computed. */

import type { Locator } from "playwright-core";

type Colour = [red: number, green: number, blue: number, alpha?: number];

const parse = (css: string) => (css.match(/[\d.]+/g) ?? [0, 0, 0, 0]).map(Number) as Colour;

function over(under: Colour, [red, green, blue, alpha = 1]: Colour): Colour {
  const mix = (own: number, other: number) => alpha * own + (1 - alpha) * other;
  return [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2])];
}

function luminance([red, green, blue]: Colour): number {
  const linear = (value: number) =>
    value / 255 <= 0.04045 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

/** The lowest of these words' contrasts, on what lies behind them, down to the page's colour. */
export async function lowestContrast(words: Locator, page: Locator): Promise<number> {
  const paper = await page.evaluate((node) => getComputedStyle(node).backgroundColor);
  const stacks = await words.evaluateAll((nodes) =>
    nodes.map((node) => {
      const box = node.closest(".card")?.querySelector("rect");
      if (box) return [getComputedStyle(box).fill, getComputedStyle(node).fill];
      const layers = [getComputedStyle(node).color];
      for (let at: Element | null = node; at; at = at.parentElement) {
        if (at.matches(".monaco-editor")) break;
        layers.unshift(getComputedStyle(at).backgroundColor);
      }
      return layers;
    }),
  );
  if (!stacks.length) throw new Error("There are no such words.");
  const ratios = stacks.map((layers) => {
    const [back, ink] = [layers.slice(0, -1), layers].map((some) =>
      luminance(some.map(parse).reduce(over, parse(paper))),
    ) as [number, number];
    return (Math.max(back, ink) + 0.05) / (Math.min(back, ink) + 0.05);
  });
  return Math.min(...ratios);
}
