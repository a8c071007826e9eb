/** Makes a page of the report fit for a webview, which cannot follow a link to a file. */

export const FOLLOW = "argls.followReportLink";

// Only these are ever opened, whatever a page links to.
const PART = /^(index\.html|gradebook\.csv|essays\/[^/\\]+\.html)$/;

export function isPartOfReport(path: unknown): path is string {
  return typeof path === "string" && PART.test(path);
}

const linkTo = (path: string) =>
  `<a href="command:${FOLLOW}?${encodeURIComponent(JSON.stringify([path]))}"`;

/** The report escapes every `<` and `"` of an essay, so only its own links match. */
export function withCommandLinks(page: string, isIndex: boolean): string {
  const back = `<nav style="padding: 12px 16px 0">${linkTo("index.html")}>← Class report</a></nav>`;
  return page
    .replace(/<a href="([^"#]+)"/g, (_, href: string) => linkTo(decodeURIComponent(href)))
    .replace("<body>", `<body style="padding: 0">${isIndex ? "" : back}`);
}
