import { Disposable, EventEmitter, TreeItem, type TreeView, window } from "vscode";
import { escapeIcons, escapeLinks } from "../escapes";
import { messageOf } from "../faults";
import type { Server } from "../server/server";
import { profile } from "../settings";
import { whenProfileChanges } from "./markers";

export interface Habit {
  from: string;
  to: string;
  label: string;
  origin: string;
}

const NONE = "No habits yet. argls learns one when you keep making the same kind of correction.";

export class Habits {
  private readonly view: TreeView<Habit>;
  private readonly subscriptions: Disposable;

  constructor(private readonly server: Server) {
    const changed = new EventEmitter<undefined>();
    this.view = window.createTreeView<Habit>("argls.habits", {
      treeDataProvider: {
        onDidChangeTreeData: changed.event,
        getChildren: () => this.list(),
        getTreeItem: ({ label, origin }) =>
          Object.assign(new TreeItem(label), { description: origin }),
      },
    });
    this.subscriptions = Disposable.from(
      this.view,
      whenProfileChanges(server, this.view, () => changed.fire(undefined)),
    );
  }

  /** Without a habit, as from the Command Palette, the user chooses one. */
  async drop(clicked?: Habit): Promise<void> {
    const habit = clicked ?? (await this.choose());
    if (habit) await this.server.execute("argls.dropHabit", { from: habit.from, to: habit.to });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async choose(): Promise<Habit | undefined> {
    const habits = await this.fetch();
    if (!habits.length) return void window.showInformationMessage(NONE);
    const choice = await window.showQuickPick(
      habits.map((habit) => ({
        label: escapeIcons(habit.label),
        description: habit.origin,
        habit,
      })),
      { placeHolder: "Drop which habit? Your corrections stay." },
    );
    return choice?.habit;
  }

  private async list(): Promise<Habit[]> {
    this.view.description = profile();
    try {
      const habits = await this.fetch();
      this.view.message = habits.length ? undefined : NONE;
      return habits;
    } catch (error) {
      this.view.message = escapeLinks(messageOf(error));
      return [];
    }
  }

  private async fetch(): Promise<Habit[]> {
    return (await this.server.running()).execute<Habit[]>("argls.listHabits", {});
  }
}
