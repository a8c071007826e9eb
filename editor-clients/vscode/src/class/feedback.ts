/** What a teacher adds to one essay, in a class or not. */

import { Uri, window, workspace } from "vscode";
import type { Range } from "../analysis";
import { activeEssay } from "../essays";
import type { Server } from "../server/server";
import type { ClassEssay } from "./listing";

const LONGEST_COMMENT = 5000;

export async function addComment(server: Server): Promise<void> {
  const { document, selection } = activeEssay();
  const { version } = document;
  const uri = document.uri.toString();
  const connection = await server.running();
  const place = await connection.sendRequest<{ range: Range; text: string | null } | null>(
    "argls/commentAt",
    { textDocument: { uri }, range: { start: selection.start, end: selection.end } },
  );
  if (!place) {
    void window.showInformationMessage(
      "Put the cursor in a span, or select the words to comment on.",
    );
    return;
  }
  const text = await window.showInputBox({
    prompt: place.text
      ? "Your comment. Leave it empty to remove it."
      : "Your comment, which the writer will see.",
    value: place.text ?? "",
    ignoreFocusOut: true,
    // What the server would refuse is caught while the words are still in the box.
    validateInput: (typed) => {
      if (document.version !== version)
        return "The essay has changed. Copy your comment, and add it again.";
      return typed.length > LONGEST_COMMENT
        ? `Use up to ${LONGEST_COMMENT} characters.`
        : undefined;
    },
  });
  if (text === undefined || text.trim() === (place.text ?? "")) return;
  await server.execute("argls.comment", { uri, version, range: place.range, text });
}

/** `clicked` is the editor's file or the row of the class whose button was pressed. */
export async function markReviewed(
  server: Server,
  reviewed: boolean,
  clicked?: Uri | ClassEssay,
): Promise<void> {
  // The server corrects only what is open, which need not be on the screen.
  const document = clicked
    ? await workspace.openTextDocument(clicked instanceof Uri ? clicked : Uri.parse(clicked.uri))
    : activeEssay().document;
  await server.execute("argls.review", { uri: document.uri.toString(), reviewed });
}
