import type { Analysis, ElementName, Relation, Span } from "../../src/analysis";

type Part = [element: ElementName | "thesis", target?: number, overrides?: Partial<Span>];

/** An argument with one span to a line. A target is the index of another part. */
export function argumentOf(...parts: Part[]): Pick<Analysis, "spans" | "relations"> {
  const spans = parts.map(([name, , overrides], id): Span => ({
    id,
    element: name === "thesis" ? "claim" : name,
    range: { start: { line: id, character: 0 }, end: { line: id, character: 40 } },
    label: name,
    excerpt: "Some words that are enough to fill more than one line of a card on the map.",
    thesis: name === "thesis",
    uncertain: false,
    shown: true,
    ...overrides,
  }));
  const relations = parts.flatMap(([name, target], source): Relation[] => {
    const type = name === "counter_claim" || name === "rebuttal" ? "attack" : "support";
    return target === undefined ? [] : [{ source, target, type }];
  });
  return { spans, relations };
}
