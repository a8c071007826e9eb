/** Parse in depth. Its graph comes with the analysis, until the text changes. */

import { window } from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { activeEssay, type Essays } from "./essays";
import { offeringExtra } from "./server/extras";
import type { Server } from "./server/server";
import { scheme as chosenScheme } from "./settings";
import type { ArgumentMap } from "./views/map";

async function askForScheme(server: Server): Promise<string | undefined> {
  const { initializeResult } = await server.running();
  const { argls } = initializeResult?.capabilities.experimental as {
    argls: { schemes: { name: string; meaning: string }[] };
  };
  const schemes = argls.schemes.map(({ name, meaning }) => ({ label: name, detail: meaning }));
  const options = { placeHolder: "What kind of text is this?", matchOnDetail: true };
  return (await window.showQuickPick(schemes, options))?.label;
}

export async function parseInDepth(server: Server, map: ArgumentMap): Promise<void> {
  const editor = activeEssay();
  const scheme = chosenScheme() ?? (await askForScheme(server));
  if (!scheme) return;
  // The selection is read at each try, since the text may change during an install.
  const parse = () => {
    const { start, end } = editor.selection;
    const argument = { uri: editor.document.uri.toString(), range: { start, end }, scheme };
    return server.executeLong("Parsing in depth", "argls.parse", argument);
  };
  try {
    if (await offeringExtra(server, parse)) map.show();
  } catch (error) {
    const edited = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
    if (!edited) throw error;
    void window.showInformationMessage("The text changed, so the parse was stopped.");
  }
}

export async function clearParse(server: Server, { document }: Essays): Promise<void> {
  if (!document) return;
  await server.execute("argls.parse", { uri: document.uri.toString(), scheme: "none" });
}
