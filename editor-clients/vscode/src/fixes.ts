/** The kinds of the server's quick fixes that have a command, and so can have a key. */

export interface FixKind {
  /** The server's name for it, where a command of the server has taken that name. */
  kind?: string;
  /** What the list of choices asks. Without it, a lone fix is made at once. */
  question?: string;
  /** It is about the selected words, if there are any, and not about the span at the cursor. */
  takesSelection?: boolean;
  whenNone: string;
}

const WHERE = "Put the cursor in a span, or select some words of an essay.";

export const FIXES = {
  changeElement: { question: "What is this?", takesSelection: true, whenNone: WHERE },
  makeThesis: { takesSelection: true, whenNone: `${WHERE} It must not be the thesis already.` },
  leaveOut: { takesSelection: true, whenNone: WHERE },
  confirmSpan: { whenNone: "Put the cursor in a span that has no ✓ yet." },
  changeSide: {
    kind: "setSide",
    question: "Whose side is this paragraph on?",
    whenNone: "Put the cursor in a paragraph.",
  },
  splitSpan: { whenNone: "Put the cursor in a span, on the word that should start a new one." },
  mergeSpans: { question: "Merge with which?", whenNone: "Put the cursor in one of two spans." },
  changeLink: {
    question: "What does this support or oppose?",
    whenNone: "Put the cursor in a span that can support or oppose another.",
  },
  dismissFinding: { whenNone: "Put the cursor on a finding’s wavy underline." },
  makeMarker: {
    question: "What do these words signal?",
    takesSelection: true,
    whenNone: "Select up to five words of an essay, and not a whole span.",
  },
} satisfies Record<string, FixKind>;

export type FixName = keyof typeof FIXES;
