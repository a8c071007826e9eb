import { readFile } from "node:fs/promises";
import { commands, type ExtensionContext, type Uri, window, workspace } from "vscode";
import { startAssignment } from "./assignment";
import { Classroom } from "./class/classroom";
import { addComment, markReviewed } from "./class/feedback";
import type { ClassEssay } from "./class/listing";
import { correct, undoCorrection } from "./corrections";
import { Essays } from "./essays";
import { showingFaults } from "./faults";
import { FIXES, type FixName } from "./fixes";
import { adaptModel, chooseProfile } from "./learning";
import { clearParse, parseInDepth } from "./parsing";
import { payloadIn } from "./server/payload";
import { Server } from "./server/server";
import { setDrafting } from "./settings";
import { showClass } from "./views/class";
import { dropHabit, type Habit, HABITS } from "./views/habits";
import { showHighlights } from "./views/highlights";
import { ArgumentMap } from "./views/map";
import { addMarker, markerList, type PersonalMarker } from "./views/markers";
import { showPanel } from "./views/panel";
import { showProfileList } from "./views/profile-list";
import { ReportViewer } from "./views/report";
import { showStatusBar } from "./views/status-bar";

let running: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("argls", { log: true });
  const payload = payloadIn(context.extensionPath);
  const server = (running = new Server(context.globalStorageUri.fsPath, payload, log));
  const essays = new Essays(server);
  const map = new ArgumentMap(context.extensionUri, essays);
  const report = new ReportViewer();
  const classroom = new Classroom(server, context.globalState, report);

  // The server registers its own commands, such as `argls.jump`, so these must not share a name.
  const actions: Record<string, (argument: never) => unknown> = {
    openExample: () => openCopy(context.asAbsolutePath("dist/example.md")),
    showMap: () => map.show(),
    saveMap: () => map.save(),
    switchDocument: () => essays.switchDocument(),
    switchDrafting: () => setDrafting(!essays.isDrafting),
    undoCorrection: () => undoCorrection(server),
    addPersonalMarker: () => addMarker(server, essays),
    removePersonalMarker: ({ phrase }: PersonalMarker) =>
      server.execute("argls.removeMarker", { phrase }),
    dropLearnedHabit: (clicked?: Habit) => dropHabit(server, clicked),
    chooseProfile: () => chooseProfile(server, context.globalState),
    adaptModel: () => adaptModel(server),
    rollBackModel: () => server.execute("argls.rollBack", {}),
    parseInDepth: () => parseInDepth(server, map),
    clearParse: () => clearParse(server, essays),
    startAssignment: (clicked?: Uri) => startAssignment(server, clicked),
    openClassFolder: (clicked?: Uri) => classroom.choose("folder", clicked),
    openClassArchive: (clicked?: Uri) => classroom.choose("archive", clicked),
    reopenClass: () => classroom.reopen(),
    reviewNext: () => classroom.next(),
    addComment: () => addComment(server),
    markReviewed: (clicked?: Uri | ClassEssay) => markReviewed(server, true, clicked),
    markUnreviewed: (clicked?: Uri | ClassEssay) => markReviewed(server, false, clicked),
    writeReport: () => classroom.writeReport(),
    writeProgressReport: () => classroom.writeProgressReport(),
    writeCopies: () => classroom.writeCopies(),
    install: () => server.install(),
    restart: () => server.restart(),
    showLog: () => log.show(),
  };
  for (const name of Object.keys(FIXES) as FixName[]) actions[name] = () => correct(server, name);
  context.subscriptions.push(
    log,
    essays,
    map,
    report,
    classroom,
    showClass(classroom),
    showProfileList(server, markerList(essays)),
    showProfileList(server, HABITS),
    showHighlights(essays),
    showStatusBar(essays),
    showPanel(context.extensionUri, essays),
    ...Object.entries(actions).map(([id, run]) =>
      commands.registerCommand(`argls.${id}`, (argument: never) =>
        showingFaults(() => run(argument)),
      ),
    ),
    workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("argls.serverPath")) await server.restart();
      else if (change.affectsConfiguration("argls")) await server.sendSettings();
    }),
    // VS Code announces plain text in windows that show none, so the server waits for a document.
    essays.onDidChange(() => essays.document && server.start()),
  );
  if (essays.document) server.start();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

/** An untitled copy, so that the example is whole again the next time. */
async function openCopy(path: string): Promise<void> {
  const content = await readFile(path, "utf8");
  const document = await workspace.openTextDocument({ language: "markdown", content });
  await window.showTextDocument(document);
}
