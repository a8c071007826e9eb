/** Keeps users' text plain in the places that would read it as markup. */

export function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd")
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The status bar and lenses draw `$(name)` as an icon. */
export function escapeIcons(text: string): string {
  return text.replaceAll("$(", "$\u200b(");
}

/** A notification turns `[text](command:name)` into a link that runs the command. */
export function escapeLinks(text: string): string {
  return text.replaceAll("](", "] (");
}
