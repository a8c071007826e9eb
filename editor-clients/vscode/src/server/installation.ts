import { type LogOutputChannel, ProgressLocation, window } from "vscode";
import { messageOf } from "../faults";
import { missing, type Status } from "../status";
import type { Payload } from "./payload";
import { type Extra, installPrivateCopy } from "./private-copy";
import type { Host, Program } from "./programs";
import { NoPython } from "./python";

/** Installs under a progress notification. Returns the program, or why there is none. */
export async function installWithProgress(
  host: Host,
  payload: Payload,
  extras: Extra[],
  log: LogOutputChannel,
): Promise<Program | Status> {
  const cancel = new AbortController();
  const notification = {
    location: ProgressLocation.Notification,
    title: extras.length ? "Installing PyTorch and other libraries" : "Installing argls",
    cancellable: true,
  };
  try {
    return await window.withProgress(notification, (progress, token) => {
      token.onCancellationRequested(() => cancel.abort());
      return installPrivateCopy(host, payload, extras, {
        signal: cancel.signal,
        onStep: (message) => progress.report({ message }),
        onLine: (line) => log.info(line),
      });
    });
  } catch (error) {
    if (cancel.signal.aborted) return missing("The install was cancelled, and nothing was kept.");
    if (error instanceof NoPython) return { ...missing(error.message), text: "needs Python" };
    const detail = `The install failed, and nothing was kept. ${messageOf(error)}`;
    return { ...missing(detail), state: "failed", text: "install failed" };
  }
}
