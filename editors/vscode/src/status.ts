/** The status bar item: the protocol and progress of the run at the cursor. It hides in ordinary files. */

import * as vscode from "vscode";

import { isServed } from "./documents";
import type { FaultMark } from "./fault";
import { plainLabel } from "./notice";
import { type Status, statusRequest } from "./protocol";
import type { Server } from "./server";

const SETTLE_MS = 150;

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 100);
  private readonly listeners: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private latestUpdate = 0;

  constructor(
    private readonly server: Server,
    private readonly faultMark: FaultMark,
  ) {
    this.item.name = "thoughtlint";
    const schedule = () => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.update(), SETTLE_MS);
    };
    this.listeners = [
      server.onDidChange(schedule),
      vscode.window.onDidChangeActiveTextEditor(schedule),
      vscode.window.onDidChangeTextEditorSelection(schedule),
      vscode.languages.onDidChangeDiagnostics(schedule),
      vscode.workspace.onDidChangeConfiguration(schedule),
    ];
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private async update(): Promise<void> {
    const update = ++this.latestUpdate;
    const editor = vscode.window.activeTextEditor;
    const served = editor !== undefined && isServed(editor.document);
    const status = served ? await this.statusAt(editor) : null;
    if (update !== this.latestUpdate) {
      return;
    }
    this.faultMark.setInEditorSettings(status?.fault?.uri ? undefined : status?.fault?.message);
    if (served && this.server.trouble) {
      this.show("warning", { text: "thoughtlint", detail: this.server.trouble }, "thoughtlint.showLog");
    } else if (status?.detail) {
      this.show("checklist", status, "thoughtlint.showReport");
    } else {
      this.item.hide();
    }
  }

  private async statusAt(editor: vscode.TextEditor): Promise<Status | null> {
    const client = this.server.connection?.client;
    if (!client) {
      return null;
    }
    const uri = client.code2ProtocolConverter.asUri(editor.document.uri);
    const position = client.code2ProtocolConverter.asPosition(editor.selection.active);
    // The server may stop while we ask; that is reported elsewhere.
    return client.sendRequest(statusRequest, { uri, position }).catch(() => null);
  }

  private show(icon: string, status: Status, command: string): void {
    this.item.text = `$(${icon}) ${plainLabel(status.text)}`;
    this.item.tooltip = status.detail;
    this.item.command = command;
    this.item.show();
  }
}
