/** The commands about a whole profile: which one applies, and adapting the model to it. */

import { type Memento, window } from "vscode";
import { escapeIcons } from "./escapes";
import { offeringExtra } from "./server/extras";
import type { Server } from "./server/server";
import { profile, setProfile } from "./settings";

const PROFILE_NAME = /^(?![ .-])[\p{L}\p{N}_ .-]{1,40}(?<![ .-])$/u;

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
  await offeringExtra(server, "train", () =>
    server.executeLong("Adapting the model to your corrections", "argls.adapt", {}),
  );
}
