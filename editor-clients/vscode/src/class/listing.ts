/** What `argls.openClass` returns, and the words for it. See docs/protocol.md. */

/** A comment, correction or review that has no place in the text as it is now. */
export interface Unplaced {
  kind: string;
  text: string;
  message: string;
  /** Only in the class's own list, for a student whose file is gone. */
  student?: string;
}

export interface OtherFile {
  uri: string;
  name: string;
}

export interface ClassEssay {
  uri: string;
  student: string;
  name: string;
  reviewed: boolean;
  quiet: string | null;
  corrected: number;
  comments: number;
  doubts: unknown[];
  others: OtherFile[];
  unplaced: Unplaced[];
}

export interface SkippedFile {
  name: string;
  cause: string;
  /** Set if this student has handed in nothing that can be read. */
  student?: string;
}

export interface Listing {
  folder: string;
  essays: ClassEssay[];
  skipped: SkippedFile[];
  unplaced: Unplaced[];
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Such as "3 unsure · 1 comment". A reviewed essay has no doubt left to settle. */
export function standingOf(essay: ClassEssay): string {
  const { reviewed, quiet, doubts, corrected, comments, unplaced } = essay;
  return [
    reviewed ? "reviewed" : quiet ? "no labels" : doubts.length && `${doubts.length} unsure`,
    corrected && `${corrected} corrected`,
    comments && counted(comments, "comment"),
    unplaced.length && `${unplaced.length} not placed`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function progressOf({ essays, skipped }: Listing): string {
  const unread = skipped.filter((file) => file.student).length;
  const reviewed = essays.filter((essay) => essay.reviewed).length;
  return essays.length
    ? `${reviewed} of ${essays.length} reviewed${unread ? `, ${unread} not read` : ""}`
    : "no essay that argls can read";
}
