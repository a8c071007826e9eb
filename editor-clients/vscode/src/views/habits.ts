import { TreeItem, window } from "vscode";
import { escapeIcons } from "../escapes";
import type { Server } from "../server/server";
import { itemsIn, type ProfileList } from "./profile-list";

export interface Habit {
  from: string;
  to: string;
  label: string;
  origin: string;
}

export const HABITS: ProfileList<Habit> = {
  view: "argls.habits",
  command: "argls.listHabits",
  whenNone: "No habits yet. argls learns one when you keep making the same kind of correction.",
  itemOf: ({ label, origin }) => Object.assign(new TreeItem(label), { description: origin }),
};

/** Without a habit, as from the Command Palette, the user chooses one. */
export async function dropHabit(server: Server, clicked?: Habit): Promise<void> {
  const habit = clicked ?? (await chooseHabit(server));
  if (habit) await server.execute("argls.dropHabit", { from: habit.from, to: habit.to });
}

async function chooseHabit(server: Server): Promise<Habit | undefined> {
  const habits = await itemsIn(server, HABITS);
  if (!habits.length) return void window.showInformationMessage(HABITS.whenNone);
  return window.showQuickPick(
    habits.map((h) => ({ ...h, label: escapeIcons(h.label), description: h.origin })),
    { placeHolder: "Drop which habit? Your corrections stay." },
  );
}
