import { Uri, window, workspace } from "vscode";
import type { Server } from "./server/server";

/** Opens a folder's argls.toml with an assignment to fill in. By default it is the essay's folder. */
export async function startAssignment(server: Server, clicked?: Uri): Promise<void> {
  const file = window.activeTextEditor?.document.uri;
  const beside = file?.scheme === "file" ? Uri.joinPath(file, "..") : undefined;
  const folder = clicked ?? beside ?? workspace.workspaceFolders?.[0]?.uri;
  if (!folder) throw new Error("Open the folder of the essays first.");
  const argument = { folder: folder.toString() };
  const { uri } = await server.execute<{ uri: string }>("argls.writeAssignment", argument);
  await window.showTextDocument(Uri.parse(uri));
}
