import { window } from "vscode";
import { messageOf } from "../faults";
import type { Extra } from "./private-copy";
import type { Server } from "./server";

const COST =
  "They are a large download: hundreds of megabytes, and several gigabytes on Linux. Your writing never leaves this computer.";

const OFFERS: Record<Extra, { fault: string; need: string; button: string }> = {
  train: {
    fault: "needs the training extra",
    need: "Adapting needs PyTorch and other training libraries.",
    button: "Download and Adapt",
  },
  generator: {
    fault: "needs the generator extra",
    need: "Parsing in depth needs PyTorch and other libraries.",
    button: "Download and Parse",
  },
};

/** If the private copy lacks the extra, offers to fetch it and then does the work again. */
export async function offeringExtra<Result>(
  server: Server,
  extra: Extra,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  const { fault, need, button } = OFFERS[extra];
  try {
    return await work();
  } catch (error) {
    if (!server.isPrivate || !messageOf(error).includes(fault)) throw error;
    const agreed = await window.showInformationMessage(`${need} ${COST}`, button);
    return agreed && (await server.installExtra(extra)) ? work() : undefined;
  }
}
