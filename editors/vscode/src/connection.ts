/** One server process, and the language client that talks to it. */

import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as delay } from "node:timers/promises";

import * as vscode from "vscode";
import { CloseAction, ErrorAction, LanguageClient, type Middleware } from "vscode-languageclient/node";

import { messageOf, reasonIn } from "./attempts";
import { DOCUMENTS } from "./documents";
import { oncePerDoubleClick } from "./lens";
import { type Program, START_TIMEOUT_MS } from "./program";
import { renameOrRefuse } from "./rename";
import { Repeats } from "./repeat";

const KEPT_COMPLAINT_LENGTH = 4000;

/** The library would show up to three notifications for one failure. They go to the log, and we show one. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export class Connection {
  readonly client: LanguageClient;
  /** Settles with the reason when the process ends, whoever ended it. */
  readonly ended: Promise<string>;
  private readonly process: ChildProcess;

  constructor(
    readonly program: Program,
    cwd: string,
    log: vscode.LogOutputChannel,
  ) {
    this.process = spawn(program.path, [...program.args, "server"], { cwd, windowsHide: true });
    this.ended = reasonForEnd(this.process);
    this.client = new QuietClient("thoughtlint", "thoughtlint", () => Promise.resolve(this.process), {
      documentSelector: DOCUMENTS,
      outputChannel: log,
      middleware: {
        provideCompletionItem: completeOnce(),
        provideRenameEdits: renameOrRefuse,
        executeCommand: oncePerDoubleClick(),
      },
      // The server asks for these too, but a command may reach it before the answer does.
      initializationOptions: { thoughtlint: vscode.workspace.getConfiguration().get("thoughtlint") },
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
  }

  /** Why it did not start, or nothing if it did. */
  async start(): Promise<string | undefined> {
    const started = this.client.start().then(
      () => undefined,
      // The process's own last words say more than "connection closed", so give them a moment to arrive.
      (error: unknown) => delay(1000, reasonIn(messageOf(error))),
    );
    return Promise.race([started, this.ended, delay(START_TIMEOUT_MS, "It did not answer.", { ref: false })]);
  }

  async stop(): Promise<void> {
    // This fails if the server is already gone, or hangs. Either way the process must end.
    await this.client.dispose().catch(() => undefined);
    this.process.kill();
  }
}

function completeOnce(): Middleware["provideCompletionItem"] {
  const repeats = new Repeats<vscode.CompletionItem[] | vscode.CompletionList | null | undefined>();
  // VS Code cancels a request before it repeats it, and the repeat needs the answer.
  const { token } = new vscode.CancellationTokenSource();
  return (document, position, context, _, next) => {
    const request = JSON.stringify([document.uri.toString(), document.version, position]);
    return repeats.answer(request, async () => next(document, position, context, token));
  };
}

function reasonForEnd(child: ChildProcess): Promise<string> {
  let complaint = "";
  child.stderr?.on("data", (chunk: Buffer) => {
    complaint = (complaint + chunk.toString()).slice(-KEPT_COMPLAINT_LENGTH);
  });
  return new Promise((resolve) => {
    child.on("error", (error) => {
      resolve(reasonIn(error.message));
    });
    child.on("close", (code, signal) => {
      resolve(signal ? `It was ended by ${signal}.` : reasonIn(complaint || `It exited with code ${String(code)}`));
    });
  });
}
