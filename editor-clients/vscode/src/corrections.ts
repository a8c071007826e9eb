/** The commands that correct an essay. The server says what can be done, and does it. */

import { window } from "vscode";
import type { CodeAction } from "vscode-languageclient";
import { escapeIcons } from "./escapes";
import { activeEssay } from "./essays";
import { FIXES, type FixKind, type FixName } from "./fixes";
import type { Server } from "./server/server";

export async function correct(server: Server, name: FixName): Promise<void> {
  const { document, selection } = activeEssay();
  const { kind = name, question, takesSelection, whenNone }: FixKind = FIXES[name];
  const connection = await server.running();
  const actions = await connection.sendRequest<CodeAction[] | null>("textDocument/codeAction", {
    textDocument: { uri: document.uri.toString() },
    range: { start: selection.start, end: takesSelection ? selection.end : selection.start },
    context: { diagnostics: [] },
  });
  const choices = (actions ?? []).flatMap(({ command: fix, data }) =>
    fix && (data as { kind: string }).kind === kind ? [{ label: escapeIcons(fix.title), fix }] : [],
  );
  if (!choices.length) {
    void window.showInformationMessage(whenNone);
    return;
  }
  const choice =
    question || choices.length > 1
      ? await window.showQuickPick(choices, { placeHolder: question })
      : choices[0];
  if (choice) await server.execute(choice.fix.command, choice.fix.arguments?.[0]);
}

export async function undoCorrection(server: Server): Promise<void> {
  const uri = activeEssay().document.uri.toString();
  const { undone } = await server.execute<{ undone: string | null }>("argls.undo", { uri });
  if (!undone) void window.showInformationMessage("This document has no correction to undo.");
}
