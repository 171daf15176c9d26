/** Keeps a server running, and says once what to do when it cannot. */

import { mkdir } from "node:fs/promises";

import * as vscode from "vscode";

import { Attempts, messageOf } from "./attempts";
import { Connection } from "./connection";
import { CarriedServer } from "./install";
import { findInstalledServers, findNamedServers } from "./locate";
import { plainNotice } from "./notice";
import type { Program } from "./program";

/** A server that stops twice within this time is given up. */
const CRASH_WINDOW_MS = 60_000;
const CARRIED = "The extension's own copy";

/** What has happened since the user last asked for a start. */
interface History {
  readonly attempts: Attempts;
  /** When each server last stopped. */
  readonly crashes: Map<string, number>;
  /** Whether the one that ran has just been given up. */
  readonly hasGivenUp: boolean;
}

export class Server implements vscode.Disposable {
  /** Set while the server runs. */
  connection: Connection | undefined;
  /** Set while it should run and does not. */
  trouble: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private queue = Promise.resolve();
  private isWanted = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Starts the server, the first time that something needs it. */
  want(): void {
    if (!this.isWanted) {
      void this.restart();
    }
  }

  /** Tries every way afresh. */
  restart(): Promise<void> {
    this.isWanted = true;
    const attempts = new Attempts((line) => {
      this.log.warn(line);
    });
    return this.enqueue({ attempts, crashes: new Map(), hasGivenUp: false });
  }

  async restartIfWanted(): Promise<void> {
    if (this.isWanted) {
      await this.restart();
    }
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = this.trouble = undefined;
    await connection?.stop();
  }

  /** For a command: waits for a start under way, and explains if there is no server. */
  async ready(): Promise<Connection | undefined> {
    this.want();
    for (let awaited; awaited !== this.queue; ) {
      awaited = this.queue; // Another start may join the queue meanwhile.
      await awaited;
    }
    if (this.trouble) {
      void this.explain(this.trouble);
    } else if (!this.connection) {
      void vscode.window.showInformationMessage("thoughtlint is off. Turn on the setting thoughtlint.enable.");
    }
    return this.connection;
  }

  /** The server hears of the other settings through the language client. */
  async settingsChanged(event: vscode.ConfigurationChangeEvent): Promise<void> {
    if (event.affectsConfiguration("thoughtlint.enable") || event.affectsConfiguration("thoughtlint.path")) {
      await this.restartIfWanted();
    }
  }

  dispose(): void {
    this.changed.dispose();
  }

  /** Starts queue behind one another, so that there are never two servers. */
  private enqueue(history: History): Promise<void> {
    this.queue = this.queue.then(async () => {
      await this.stop();
      await this.start(history).catch((error: unknown) => {
        this.fail(`thoughtlint could not start: ${messageOf(error)}`);
      });
      this.changed.fire();
    });
    return this.queue;
  }

  private async start(history: History): Promise<void> {
    if (!vscode.workspace.getConfiguration("thoughtlint").get<boolean>("enable", true)) {
      return;
    }
    await mkdir(this.context.globalStorageUri.fsPath, { recursive: true });
    const { attempts } = history;
    const { setting, programs, isMistaken } = await findNamedServers();
    if (isMistaken) {
      attempts.note("The setting thoughtlint.path", `"${setting}" is no program. Correct it or clear it.`);
    }
    const own = [...programs, ...(await findInstalledServers())].map((program) => ({
      name: program.path,
      attempt: () => this.connect(program.path, program, history),
    }));
    const connection = await attempts.first([...own, { name: CARRIED, attempt: () => this.startCarried(history) }]);
    if (!connection) {
      const advice = "Try again, or set thoughtlint.path to a thoughtlint that works.";
      this.fail(`thoughtlint could not start. ${attempts.account} ${advice}`);
      return;
    }
    // Whoever named a program, or was using one, must hear that another runs.
    const isNotTheNamed = (isMistaken || programs.length > 0) && !programs.includes(connection.program);
    if (isNotTheNamed || history.hasGivenUp) {
      const message = `${attempts.account} ${connection.program.path} runs instead.`;
      void vscode.window.showWarningMessage(plainNotice(message));
    }
  }

  private async startCarried(history: History): Promise<Connection | undefined> {
    const program = await new CarriedServer(this.context, this.log).program(history.attempts);
    return program && this.connect(CARRIED, program, history);
  }

  /** Throws if the program cannot be run, or ends or hangs before it has answered. */
  private async connect(name: string, program: Program, history: History): Promise<Connection> {
    this.log.info(`Starting ${[program.path, ...program.args].join(" ")} server`);
    const cwd = workingFolder(vscode.workspace.workspaceFolders?.[0], this.context.globalStorageUri.fsPath);
    const connection = new Connection(program, cwd, this.log);
    const failure = await connection.start();
    if (failure) {
      await connection.stop();
      throw new Error(failure);
    }
    this.connection = connection;
    void connection.ended.then(async (reason) => {
      const weStoppedIt = connection !== this.connection;
      if (!weStoppedIt) {
        await this.recover(name, reason, history);
      }
    });
    return connection;
  }

  private async recover(name: string, reason: string, history: History): Promise<void> {
    const hasGivenUp = Date.now() - (history.crashes.get(name) ?? 0) < CRASH_WINDOW_MS;
    history.crashes.set(name, Date.now());
    if (hasGivenUp) {
      history.attempts.note(name, `It keeps stopping: ${reason}`);
    } else {
      this.log.warn(`The server stopped: ${reason}`);
    }
    await this.enqueue({ ...history, hasGivenUp });
  }

  private fail(message: string): void {
    this.trouble = message;
    this.log.error(message);
    void this.explain(message);
  }

  private async explain(message: string): Promise<void> {
    const actions = new Map([
      ["Try Again", () => vscode.commands.executeCommand("thoughtlint.restart")],
      ["Open Settings", () => vscode.commands.executeCommand("workbench.action.openSettings", "thoughtlint.path")],
      ["Show Log", () => vscode.commands.executeCommand("thoughtlint.showLog")],
    ]);
    const choice = await vscode.window.showErrorMessage(plainNotice(message), ...actions.keys());
    await actions.get(choice ?? "")?.();
  }
}

/** Version managers choose a program by files in the current folder, so an untrusted folder is never that. */
export function workingFolder(folder: vscode.WorkspaceFolder | undefined, fallback: string): string {
  return folder && vscode.workspace.isTrusted ? folder.uri.fsPath : fallback;
}
