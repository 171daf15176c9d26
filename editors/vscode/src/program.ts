/** Running other programs, never through a shell, and saying why one failed. */

import { execFile } from "node:child_process";

import * as vscode from "vscode";

import { messageOf } from "./attempts";

/** A program, with the arguments that always come first. */
export interface Program {
  readonly path: string;
  readonly args: readonly string[];
}

export interface RunOptions {
  readonly cwd: string;
  readonly timeout?: number;
  readonly signal?: AbortSignal;
}

export interface Outcome {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

export const START_TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export function run(program: Program, args: readonly string[], options: RunOptions): Promise<Outcome> {
  return new Promise((resolve) => {
    try {
      const settings = { ...options, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true };
      const child = execFile(program.path, [...program.args, ...args], settings, (error, stdout, stderr) => {
        const silence = error?.killed ? "It did not answer in time" : (error?.message ?? "");
        resolve({ succeeded: error === null, stdout, stderr: stderr || silence });
      });
      child.stdin?.end();
    } catch (error) {
      // Node throws at once for some files that cannot be run.
      resolve({ succeeded: false, stdout: "", stderr: messageOf(error) });
    }
  });
}

/** Does slow work under a notification, whose Cancel button aborts the signal. */
export async function withProgress<T>(title: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (_progress, token) => {
    const abort = new AbortController();
    token.onCancellationRequested(() => {
      abort.abort();
    });
    return work(abort.signal);
  });
}
