/** Keeps a server running, and says once what to do when it cannot. */

import { mkdir } from "node:fs/promises";

import * as vscode from "vscode";

import { Connection } from "./connection";
import { CarriedServer } from "./install";
import { findServer } from "./locate";
import { messageOf, Trouble } from "./program";

/** A server that stops twice within this time is left stopped. */
const CRASH_WINDOW_MS = 60_000;

export class Server implements vscode.Disposable {
  /** Set while the server runs. */
  connection: Connection | undefined;
  /** Set while it should run and does not. */
  trouble: string | undefined;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private queue = Promise.resolve();
  private lastCrash = 0;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Starts queue behind one another, so that there are never two servers. */
  restart(): Promise<void> {
    this.queue = this.queue.then(async () => {
      await this.stop();
      await this.start().catch((error: unknown) => {
        this.fail(error instanceof Trouble ? error.message : `thoughtlint could not start: ${messageOf(error)}`);
      });
      this.changed.fire();
    });
    return this.queue;
  }

  async stop(): Promise<void> {
    const connection = this.connection;
    this.connection = this.trouble = undefined;
    await connection?.stop();
  }

  /** For a command: waits for a start under way, and explains if there is no server. */
  async ready(): Promise<Connection | undefined> {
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
      await this.restart();
    }
  }

  dispose(): void {
    this.changed.dispose();
  }

  private async start(): Promise<void> {
    if (!vscode.workspace.getConfiguration("thoughtlint").get<boolean>("enable", true)) {
      return;
    }
    const storage = this.context.globalStorageUri.fsPath;
    await mkdir(storage, { recursive: true });
    const program = (await findServer()) ?? (await new CarriedServer(this.context, this.log).program());

    this.log.info(`Starting ${[program.path, ...program.args].join(" ")} server`);
    const connection = new Connection(
      program,
      workingFolder(vscode.workspace.workspaceFolders?.[0], storage),
      this.log,
    );
    const failure = await connection.start();
    if (failure) {
      await connection.stop();
      throw new Trouble(
        `The thoughtlint server (${program.path}) did not start: ${failure} ` +
          "Install it again, or set thoughtlint.path to one that works.",
      );
    }
    this.connection = connection;
    void connection.ended.then((reason) => this.recover(connection, reason));
  }

  private async recover(ended: Connection, reason: string): Promise<void> {
    if (ended !== this.connection) {
      return; // We stopped it.
    }
    const again = Date.now() - this.lastCrash < CRASH_WINDOW_MS;
    this.lastCrash = Date.now();
    if (again) {
      await this.stop();
      this.fail(`The thoughtlint server keeps stopping: ${reason} The log has the details.`);
      this.changed.fire();
    } else {
      this.log.warn(`The server stopped: ${reason}`);
      await this.restart();
    }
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

/** A notification turns `[text](command:…)` into a link, and a file's name may look like that. */
export function plainNotice(message: string): string {
  return message.replaceAll("](", "] (");
}
