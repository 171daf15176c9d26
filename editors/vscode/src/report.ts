/** The Show Report command: the page of `thoughtlint report`, in a tab. */

import * as path from "node:path";

import * as vscode from "vscode";

import { reasonIn } from "./attempts";
import { plainNotice } from "./notice";
import { type Place, placeIn } from "./place";
import { type Outcome, type Program, run, withProgress } from "./program";
import { type Server, workingFolder } from "./server";

export class Report implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  /** Where the paths of the page on show start from. */
  private folder = "";

  constructor(
    private readonly server: Server,
    private readonly storage: string,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** `clicked` is the folder chosen in the Explorer, if the command came from there. */
  async show(clicked?: vscode.Uri): Promise<void> {
    const target = clicked ?? defaultTarget();
    if (!target) {
      void vscode.window.showInformationMessage("The report reads saved files. Open a folder or save this file first.");
      return;
    }
    const program = (await this.server.ready())?.program;
    const cwd = workingFolder(vscode.workspace.getWorkspaceFolder(target), this.storage);
    const outcome = program && (await this.make(program, target, cwd));
    if (!outcome) {
      return;
    }
    if (outcome.stderr) {
      this.log.warn(outcome.stderr);
    }
    // The exit code is no guide: it is 1 for findings, and 2 when one file among many could not be read.
    if (!outcome.stdout.includes("</html>")) {
      void vscode.window.showErrorMessage(plainNotice(`The report could not be made: ${reasonIn(outcome.stderr)}`));
      return;
    }
    this.folder = cwd;
    this.display(outcome.stdout, path.basename(target.fsPath));
    if (vscode.workspace.textDocuments.some((document) => document.isDirty && covers(target, document.uri))) {
      void vscode.window.showInformationMessage("The report shows the files as saved, without your unsaved changes.");
    }
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** Nothing if the user cancels. */
  private async make(program: Program, target: vscode.Uri, cwd: string): Promise<Outcome | undefined> {
    return withProgress("Making the report", async (signal) => {
      const shownPath = cwd === this.storage ? target.fsPath : path.relative(cwd, target.fsPath) || ".";
      const outcome = await run(program, ["report", "--format", "html", "--", shownPath], { cwd, signal });
      return signal.aborted ? undefined : outcome;
    });
  }

  private display(page: string, name: string): void {
    if (!this.panel) {
      // The page's own policy allows its one script and no request. It gets no local file, and no link runs a command.
      const options = { enableFindWidget: true, enableScripts: true, enableForms: false, localResourceRoots: [] };
      this.panel = vscode.window.createWebviewPanel("thoughtlint.report", name, vscode.ViewColumn.Beside, options);
      this.panel.onDidDispose(() => (this.panel = undefined));
      this.panel.webview.onDidReceiveMessage(async (message) => {
        const place = placeIn(message, this.folder);
        if (place) {
          await this.open(place);
        }
      });
    }
    this.panel.title = `Report: ${name}`;
    this.panel.webview.html = page;
    this.panel.reveal();
  }

  /** Beside the report, which stays in view. The command also takes a log that is too large for extensions. */
  private async open({ file, line }: Place): Promise<void> {
    const { One, Two } = vscode.ViewColumn;
    const viewColumn = this.panel?.viewColumn === One ? Two : One;
    const options = { viewColumn, selection: new vscode.Range(line, 0, line, 0) };
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(file), options);
  }
}

/** The workspace folder of the active file, else that file, else the first workspace folder. */
function defaultTarget(): vscode.Uri | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  if (active?.scheme === "file") {
    return vscode.workspace.getWorkspaceFolder(active)?.uri ?? active;
  }
  return vscode.workspace.workspaceFolders?.[0]?.uri;
}

function covers(target: vscode.Uri, file: vscode.Uri): boolean {
  return `${file.path}/`.startsWith(`${target.path}/`);
}
