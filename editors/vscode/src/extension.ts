import { existsSync } from "node:fs";

import * as vscode from "vscode";

import { newArtifact } from "./artifact";
import { isServed } from "./documents";
import { FaultMark } from "./fault";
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
  const faultMark = new FaultMark();
  const startFor = (document: vscode.TextDocument) => {
    if (isServed(document)) {
      server.want();
    }
  };
  running = server;
  log.info("The server starts once a file that it reads is open.");

  context.subscriptions.push(
    log,
    server,
    report,
    faultMark,
    new StatusItem(server, faultMark),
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
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restartIfWanted()),
    vscode.workspace.onDidOpenTextDocument(startFor),
  );
  // We are woken by every language, since a file that we read may have any. Only such a file, or a config, starts it.
  vscode.workspace.textDocuments.forEach(startFor);
  for (const folder of vscode.workspace.workspaceFolders ?? []) {
    if (existsSync(vscode.Uri.joinPath(folder.uri, "thoughtlint.toml").fsPath)) {
      server.want();
    }
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
