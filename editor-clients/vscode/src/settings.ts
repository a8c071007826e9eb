import { ConfigurationTarget, workspace } from "vscode";
import { contributes } from "../package.json";
import { type ElementName, ELEMENTS } from "./analysis";

const SERVER_KEYS = Object.keys(contributes.configuration.properties)
  .map((name) => name.replace("argls.", ""))
  .filter((key) => key !== "serverPath");

const configuration = () => workspace.getConfiguration("argls");

/** Only what the user has set, because whatever is sent overrides a teacher's argls.toml. */
export function chosenSettings(): Record<string, unknown> {
  const settings = configuration();
  const chosen = SERVER_KEYS.filter((key) => {
    const layers = settings.inspect(key);
    return layers?.globalValue !== undefined || layers?.workspaceValue !== undefined;
  });
  return Object.fromEntries(chosen.map((key) => [key, settings.get(key)]));
}

/** From the user's own settings alone, so that no folder can choose the program. */
export function serverPath(): string {
  const path = configuration().inspect("serverPath")?.globalValue;
  return typeof path === "string" ? path.trim() : "";
}

export function timing(): string | undefined {
  return configuration().get("timing");
}

export function scheme(): string | undefined {
  const name = configuration().get<string | null>("scheme");
  return name && name !== "none" ? name : undefined;
}

export function profile(): string {
  const name = configuration().get("profile");
  return typeof name === "string" ? name : "default";
}

export function setProfile(name: string): Promise<void> {
  return revise("profile", () => name);
}

export function setDrafting(on: boolean): Promise<void> {
  return revise("timing", () => (on ? "save" : "pause"));
}

export function setThreshold(threshold: number): Promise<void> {
  return revise("threshold", () => threshold);
}

export function setShown(element: ElementName, shown: boolean): Promise<void> {
  // A list names all that are shown, and stays a list.
  return revise<unknown>("elements", (old) =>
    Array.isArray(old)
      ? ELEMENTS.filter((each) => (each === element ? shown : old.includes(each)))
      : { ...(typeof old === "object" && old), [element]: shown },
  );
}

let lastWrite: Promise<unknown> = Promise.resolve();

/** Writes where the change takes effect, and in turn, so that two quick clicks both count. */
function revise<Value>(key: string, next: (old: Value | undefined) => Value): Promise<void> {
  const write = lastWrite.then(() => {
    const layers = configuration().inspect<Value>(key);
    return layers?.workspaceValue === undefined
      ? configuration().update(key, next(layers?.globalValue), ConfigurationTarget.Global)
      : configuration().update(key, next(layers.workspaceValue), ConfigurationTarget.Workspace);
  });
  lastWrite = write.catch(() => undefined);
  return write;
}
