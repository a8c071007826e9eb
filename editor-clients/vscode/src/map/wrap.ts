/** SVG does not wrap text, and a saved map is shown in fonts that cannot be measured here. */

const graphemes = new Intl.Segmenter("en");

// In ems, for a wide sans-serif face, so that a narrower one fits too.
const WIDTHS: [RegExp, number][] = [
  [/^[ijlI.,:;'’| ]/, 0.32],
  [/^[ftr!()[\]-]/, 0.41],
  [/^[mwMW@%—…]/, 1],
  [/^[\p{Lu}#&+<=>^~]/u, 0.78],
  [/^[cksvxyz]/, 0.57],
  [/^[\p{Script=Latin}\p{ASCII}“”]/u, 0.63],
];

const lettersOf = (text: string) => Array.from(graphemes.segment(text), (part) => part.segment);

export function widthOf(text: string): number {
  return lettersOf(text).reduce(
    (sum, letter) => sum + (WIDTHS.find(([kind]) => kind.test(letter))?.[1] ?? 1.25),
    0,
  );
}

/** Lines of at most this many ems. A word is cut only if it is longer than a line. */
export function wrap(text: string, ems: number): string[] {
  const lines: string[] = [];
  let used = Infinity;
  for (const word of text.match(/\S+/g) ?? []) {
    const pieces = widthOf(word) > ems ? lettersOf(word) : [word];
    for (const [index, piece] of pieces.entries()) {
      const joined = index ? piece : ` ${piece}`;
      used += widthOf(joined);
      if (used <= ems) {
        lines.push(`${lines.pop() ?? ""}${joined}`);
      } else {
        lines.push(piece);
        used = widthOf(piece);
      }
    }
  }
  return lines;
}
