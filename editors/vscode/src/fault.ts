/** The status bar's mark for broken settings. It stays until they are mended, whichever file is in front. */

import * as path from "node:path";

import * as vscode from "vscode";

import { plainLabel } from "./notice";
import { CONFIG_INVALID } from "./protocol";

export class FaultMark implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("fault", vscode.StatusBarAlignment.Right, 101);
  private readonly listener: vscode.Disposable;
  private readonly brokenFiles = new Map<string, [vscode.Uri, vscode.Diagnostic]>();
  private inEditorSettings: string | undefined;

  constructor() {
    this.item.name = "thoughtlint settings";
    this.item.backgroundColor = new vscode.ThemeColor("statusBarItem.warningBackground");
    this.listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      for (const uri of uris) {
        this.lookAt(uri);
      }
      this.update();
    });
  }

  /** The editor's own settings have no file for a diagnostic, so their fault comes with the status. */
  setInEditorSettings(message: string | undefined): void {
    this.inEditorSettings = message;
    this.update();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, this.listener).dispose();
  }

  private lookAt(uri: vscode.Uri): void {
    const fault = vscode.languages.getDiagnostics(uri).find(isFault);
    if (fault) {
      this.brokenFiles.set(uri.toString(), [uri, fault]);
    } else {
      this.brokenFiles.delete(uri.toString());
    }
  }

  private update(): void {
    const [first, ...others] = this.brokenFiles.values();
    if (first) {
      const [uri, { range }] = first;
      const more = others.length > 0 ? ` +${String(others.length)}` : "";
      const label = `${path.basename(uri.fsPath)}:${String(range.start.line + 1)}${more}`;
      const selection = new vscode.Range(range.start, range.start);
      this.show(label, [first, ...others].map(described).join("\n\n"), "vscode.open", uri, { selection });
    } else if (this.inEditorSettings) {
      this.show("thoughtlint settings", this.inEditorSettings, "workbench.action.openSettings", "thoughtlint");
    } else {
      this.item.hide();
    }
  }

  private show(label: string, tooltip: string, command: string, ...args: unknown[]): void {
    this.item.text = `$(warning) ${plainLabel(label)}`;
    this.item.tooltip = tooltip;
    this.item.command = { title: "Open", command, arguments: args };
    this.item.show();
  }
}

function isFault({ source, code }: vscode.Diagnostic): boolean {
  return source === "thoughtlint" && (typeof code === "object" ? code.value : code) === CONFIG_INVALID;
}

function described([uri, { range, message }]: [vscode.Uri, vscode.Diagnostic]): string {
  return `${vscode.workspace.asRelativePath(uri)}:${String(range.start.line + 1)}: ${message}`;
}
