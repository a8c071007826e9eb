/** The commands about a whole profile: which one applies, and adapting the model to it. */

import { type Memento, ProgressLocation, window } from "vscode";
import { escapeIcons } from "./escapes";
import { messageOf } from "./faults";
import type { Server } from "./server/server";
import { profile, setProfile } from "./settings";

const PROFILE_NAME = /^(?![ .-])[\p{L}\p{N}_ .-]{1,40}(?<![ .-])$/u;
const OFFER =
  "Adapting needs PyTorch and other training libraries. They are a large download: hundreds of megabytes, and several gigabytes on Linux. Your writing never leaves this computer.";

export async function chooseProfile(memory: Memento): Promise<void> {
  const known = [...new Set([profile(), ...memory.get<string[]>("profiles", []), "default"])];
  const another = { label: "$(add) Another profile…", name: undefined };
  const choice = await window.showQuickPick(
    [...known.map((name) => ({ label: escapeIcons(name), name })), another],
    { placeHolder: `Whose corrections apply? Now: ${profile()}` },
  );
  if (!choice) return;
  const name =
    choice.name ??
    (await window.showInputBox({
      prompt: "The name of a profile, new or old, such as that of a class.",
      validateInput: (typed) =>
        PROFILE_NAME.test(typed.trim())
          ? undefined
          : "Use up to 40 letters, digits, spaces, dots and hyphens, with a letter or digit at each end.",
    }));
  if (!name) return;
  await memory.update("profiles", known);
  await setProfile(name.trim().toLowerCase());
}

export async function adaptModel(server: Server): Promise<void> {
  try {
    await adaptWithProgress(server);
  } catch (error) {
    if (!server.isPrivate || !messageOf(error).includes("needs the training extra")) throw error;
    const agreed = await window.showInformationMessage(OFFER, "Download and Adapt");
    if (agreed && (await server.installTraining())) await adaptWithProgress(server);
  }
}

/** The library would put the progress in the status bar, where nothing shows how to cancel. */
async function adaptWithProgress(server: Server): Promise<void> {
  const notification = {
    location: ProgressLocation.Notification,
    title: "Adapting the model to your corrections",
    cancellable: true,
  };
  await window.withProgress(notification, async (progress, token) => {
    let shown = 0;
    const reports = server.onDidProgress((percentage) => {
      progress.report({ message: `${percentage}%`, increment: percentage - shown });
      shown = percentage;
    });
    try {
      await server.execute("argls.adapt", {}, token);
    } catch (error) {
      if (!token.isCancellationRequested) throw error;
    } finally {
      reports.dispose();
    }
  });
}
