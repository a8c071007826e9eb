import type { Analysis } from "./analysis";

/** What the status bar and the panel say about the server, or about a document. */
export interface Status {
  state: Analysis["status"]["state"] | "loading" | "missing";
  text: string;
  detail: string;
  action?: { title: string; command: string };
}

export const LOADING: Status = { state: "loading", text: "loading", detail: "argls is starting." };

export const INSTALLING: Status = {
  state: "loading",
  text: "installing",
  detail: "argls is being installed. This takes about a minute.",
};

export function missing(detail: string): Status {
  const action = { title: "Install argls", command: "argls.install" };
  return { state: "missing", text: "not installed", detail, action };
}

export function failed(detail: string): Status {
  const action = { title: "Try again", command: "argls.restart" };
  return { state: "failed", text: "failed", detail, action };
}

export function statusOf({ status }: Analysis): Status {
  if (status.state === "failed") {
    return { ...status, action: { title: "Show the log", command: "argls.showLog" } };
  }
  const title = `Switch ${status.state === "ready" ? "off" : "on"} for this document`;
  return { ...status, action: { title, command: "argls.switchDocument" } };
}
