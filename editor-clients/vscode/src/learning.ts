/** The commands about a whole profile: which one applies, and adapting the model to it. */

import { type Memento, window } from "vscode";
import { escapeIcons } from "./escapes";
import { messageOf } from "./faults";
import { offeringExtra } from "./server/extras";
import type { Server } from "./server/server";
import { profile, setProfile } from "./settings";

export async function chooseProfile(server: Server, memory: Memento): Promise<void> {
  const checked = (name: string) =>
    server.execute<{ name: string }>("argls.checkProfile", { name: name.trim() });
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
      validateInput: (typed) => checked(typed).then(() => undefined, messageOf),
    }));
  if (!name) return;
  await memory.update("profiles", known);
  await setProfile((await checked(name)).name);
}

export async function adaptModel(server: Server): Promise<void> {
  await offeringExtra(server, () =>
    server.executeLong("Adapting the model to your corrections", "argls.adapt", {}),
  );
}
