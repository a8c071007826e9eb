import { window } from "vscode";
import { ResponseError } from "vscode-languageclient/node";
import type { Extra } from "./private-copy";
import type { Server } from "./server";

const COST =
  "They are a large download: hundreds of megabytes, and several gigabytes on Linux. Your writing never leaves this computer.";

const OFFERS: Record<Extra, { need: string; button: string }> = {
  train: {
    need: "Adapting needs PyTorch and other training libraries.",
    button: "Download and Adapt",
  },
  generator: {
    need: "Parsing in depth needs PyTorch and other libraries.",
    button: "Download and Parse",
  },
};

/** If the private copy lacks the extra, offers to fetch it and then does the work again. */
export async function offeringExtra<Result>(
  server: Server,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    const { extra } = ((error instanceof ResponseError && error.data) || {}) as { extra?: Extra };
    if (!server.isPrivate || !extra || !(extra in OFFERS)) throw error;
    const { need, button } = OFFERS[extra];
    const agreed = await window.showInformationMessage(`${need} ${COST}`, button);
    return agreed && (await server.installExtra(extra)) ? work() : undefined;
  }
}
