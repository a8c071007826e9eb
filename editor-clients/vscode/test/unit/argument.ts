import type { Analysis, Branch, ElementName, Span } from "../../src/analysis";

type Part = [element: ElementName | "thesis", target?: number, overrides?: Partial<Span>];

/** An argument with one span to a line. A target is the index of another part. */
export function argumentOf(...parts: Part[]): Pick<Analysis, "spans" | "outline"> {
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
  const under = (target?: number): Branch[] =>
    parts.flatMap(([name, own], span) => {
      if (own !== target) return [];
      const opposes = target !== undefined && (name === "counter_claim" || name === "rebuttal");
      const verb = target === undefined ? "" : opposes ? "opposes" : "supports";
      return [{ span, verb, opposes, branches: under(span) }];
    });
  return { spans, outline: under() };
}
