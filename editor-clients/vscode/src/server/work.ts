/** The library would put all progress in the status bar, where nothing shows how to cancel. */

import { type CancellationToken, ProgressLocation, window } from "vscode";
import {
  LSPErrorCodes,
  type ProgressToken,
  ResponseError,
  type WorkDoneProgressBegin,
  type WorkDoneProgressEnd,
  type WorkDoneProgressReport,
} from "vscode-languageclient/node";

type Step = WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd;

interface Job {
  token?: ProgressToken;
  report: (percentage: number) => void;
}

/** The long commands that the user is waiting for, each under a notification. */
export class Work {
  private readonly jobs = new Set<Job>();

  async run<Result>(
    title: string,
    request: (token: CancellationToken) => Promise<Result>,
  ): Promise<Result | undefined> {
    const notification = { location: ProgressLocation.Notification, title, cancellable: true };
    return window.withProgress(notification, async (progress, token) => {
      let shown = 0;
      const report = (percentage: number) => {
        progress.report({ message: `${percentage}%`, increment: percentage - shown });
        shown = percentage;
      };
      const job = { report };
      this.jobs.add(job);
      try {
        return await request(token);
      } catch (error) {
        const replaced =
          error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
        if (token.isCancellationRequested || replaced) return undefined;
        throw error;
      } finally {
        this.jobs.delete(job);
      }
    });
  }

  /** The rest is the library's: work that nobody asked for, and the end, at which it tidies up. */
  takes(token: ProgressToken, step: Step): boolean {
    const wanted = step.kind === "begin" ? undefined : token;
    const job = [...this.jobs].find((job) => job.token === wanted);
    if (!job || step.kind === "end") return false;
    job.token = token;
    if (step.percentage) job.report(step.percentage);
    return true;
  }
}
