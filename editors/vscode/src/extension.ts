import * as vscode from "vscode";

import { newArtifact } from "./artifact";
import { fixAll } from "./fix";
import { suggestOnMarkers } from "./marker";
import { Report } from "./report";
import { Server } from "./server";
import { StatusItem } from "./status";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("thoughtlint", { log: true });
  const server = new Server(context, log);
  const report = new Report(server, context.globalStorageUri.fsPath, log);
  running = server;

  context.subscriptions.push(
    log,
    server,
    report,
    new StatusItem(server),
    suggestOnMarkers(server),
    vscode.commands.registerCommand("thoughtlint.newArtifact", () => newArtifact(server)),
    vscode.commands.registerCommand("thoughtlint.fixAll", () => fixAll(server)),
    vscode.commands.registerCommand("thoughtlint.showReport", (folder?: vscode.Uri) => report.show(folder)),
    vscode.commands.registerCommand("thoughtlint.restart", () => server.restart()),
    vscode.commands.registerCommand("thoughtlint.showLog", () => {
      log.show();
    }),
    vscode.workspace.onDidChangeConfiguration((event) => server.settingsChanged(event)),
    // The folder's own environment may now be used.
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
