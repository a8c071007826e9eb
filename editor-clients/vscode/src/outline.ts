import type { Analysis, Relation, Span } from "./analysis";

export interface Branch {
  span: Span;
  /** What the span does to the one that it stands under. */
  link?: Relation["type"];
  branches: Branch[];
}

/**
 * The shown spans as trees, in the order of the text. A span whose target is hidden stands alone:
 * under the next target up, a rebuttal would seem to attack the thesis.
 */
export function outlineOf({ spans, relations }: Pick<Analysis, "spans" | "relations">): Branch[] {
  const shown = new Map<number, Branch>(
    spans.filter((span) => span.shown).map((span) => [span.id, { span, branches: [] }]),
  );
  const links = new Map(relations.map((relation) => [relation.source, relation]));
  const roots: Branch[] = [];
  for (const [id, branch] of shown) {
    const link = links.get(id);
    const target = link && shown.get(link.target);
    if (target) branch.link = link.type;
    (target?.branches ?? roots).push(branch);
  }
  return roots;
}

export function verbOf({ span, link }: Branch): string {
  if (!link) return "";
  if (link === "support") return "supports";
  return span.element === "rebuttal" ? "answers" : "opposes";
}
