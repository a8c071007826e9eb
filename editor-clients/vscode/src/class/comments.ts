interface Stretch {
  start: number;
  end: number;
}

/**
 * The comment that the server would replace: at a cursor the shortest that holds it, and for a
 * selection the one on the same words.
 */
export function commentAt<Comment extends Stretch>(
  text: string,
  comments: Comment[],
  { start, end }: Stretch,
): Comment | undefined {
  const isSameEdge = (a: number, b: number) => {
    const between = text.substring(a, b);
    return !/\s/.test(between) || !/[\p{L}\p{N}]/u.test(between);
  };
  return comments
    .filter((comment) => comment.start <= end && start <= comment.end)
    .filter(
      (comment) =>
        start === end || (isSameEdge(start, comment.start) && isSameEdge(end, comment.end)),
    )
    .sort((a, b) => a.end - a.start - (b.end - b.start))[0];
}
