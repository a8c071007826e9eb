/** What `argls.openClass` returns, and the words for it. See docs/protocol.md. */

export interface ClassEssay {
  uri: string;
  name: string;
  reviewed: boolean;
  quiet: string | null;
  corrected: number;
  comments: number;
  doubts: unknown[];
}

export interface SkippedFile {
  name: string;
  cause: string;
}

export interface Listing {
  folder: string;
  essays: ClassEssay[];
  skipped: SkippedFile[];
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** Such as "3 unsure · 1 comment". A reviewed essay has no doubt left to settle. */
export function standingOf({ reviewed, quiet, doubts, corrected, comments }: ClassEssay): string {
  return [
    reviewed ? "reviewed" : quiet ? "no labels" : doubts.length && `${doubts.length} unsure`,
    corrected && `${corrected} corrected`,
    comments && counted(comments, "comment"),
  ]
    .filter(Boolean)
    .join(" · ");
}

export function progressOf({ essays }: Listing): string {
  const reviewed = essays.filter((essay) => essay.reviewed).length;
  return essays.length
    ? `${reviewed} of ${essays.length} reviewed`
    : "no essay that argls can read";
}
