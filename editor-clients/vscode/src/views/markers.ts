import { ThemeColor, ThemeIcon, TreeItem, window } from "vscode";
import { type ElementName, ELEMENTS } from "../analysis";
import { colourId } from "../colours";
import { escapeIcons } from "../escapes";
import type { Essays } from "../essays";
import type { Server } from "../server/server";
import type { ProfileList } from "./profile-list";

export interface PersonalMarker {
  phrase: string;
  element: ElementName;
}

function nameOf(element: ElementName, { analysis }: Essays): string {
  const entry = analysis?.legend.find((entry) => entry.element === element);
  return entry?.name ?? element.replace("_", " ");
}

export const markerList = (essays: Essays): ProfileList<PersonalMarker> => ({
  view: "argls.markers",
  command: "argls.listMarkers",
  whenNone: "No markers yet. A marker is a phrase that signals an element in every essay.",
  itemOf: ({ phrase, element }) =>
    Object.assign(new TreeItem(phrase), {
      description: nameOf(element, essays),
      iconPath: new ThemeIcon("circle-filled", new ThemeColor(colourId(element, "Foreground"))),
    }),
});

export async function addMarker(server: Server, essays: Essays): Promise<void> {
  const phrase = await window.showInputBox({
    prompt: "A phrase of up to five words, such as “the text says”.",
  });
  if (!phrase?.trim()) return;
  const choice = await window.showQuickPick(
    ELEMENTS.map((element) => ({ label: escapeIcons(nameOf(element, essays)), element })),
    { placeHolder: "What does this phrase signal?" },
  );
  if (choice) await server.execute("argls.addMarker", { phrase, element: choice.element });
}
