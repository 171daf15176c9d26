/**
 * The Fix All command. It asks the server itself: VS Code's own command for code actions does nothing, silently, until
 * the window has heard of a restarted server, and drops its request when it does.
 */

import * as vscode from "vscode";
import { CodeActionRequest, type LanguageClient, type WorkspaceEdit } from "vscode-languageclient/node";

import { FIX_ALL } from "./protocol";
import type { Server } from "./server";

const NOTICE_MS = 10_000;

export async function fixAll(server: Server): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const client = (await server.ready())?.client;
  if (document && client) {
    await fixDocument(client, document);
  }
}

async function fixDocument(client: LanguageClient, document: vscode.TextDocument): Promise<void> {
  const version = document.version;
  const edit = await askForEdit(client, document);
  const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
  if (document.version !== version) {
    await fixDocument(client, document); // The user typed meanwhile, so the edit no longer fits.
  } else if (converted) {
    await vscode.workspace.applyEdit(converted);
  } else {
    vscode.window.setStatusBarMessage("thoughtlint found nothing to fix safely.", NOTICE_MS);
  }
}

async function askForEdit(client: LanguageClient, document: vscode.TextDocument): Promise<WorkspaceEdit | undefined> {
  const start = { line: 0, character: 0 };
  const actions = await client.sendRequest(CodeActionRequest.type, {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    range: { start, end: start },
    context: { diagnostics: [], only: [FIX_ALL] },
  });
  const [action] = actions ?? [];
  return action && "edit" in action ? action.edit : undefined;
}
