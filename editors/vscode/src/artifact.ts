/** The New Artifact command: pick a whole run, and fill it in from tab stop to tab stop. */

import * as vscode from "vscode";

import { formatOf, isServed } from "./documents";
import { type Template, templatesRequest } from "./protocol";
import type { Server } from "./server";

export async function newArtifact(server: Server): Promise<void> {
  const client = (await server.ready())?.client;
  if (!client) {
    return;
  }
  const active = vscode.window.activeTextEditor;
  // The place decides which config, and so which of a team's own protocols, are on offer.
  const place =
    active?.document.uri.scheme === "file" ? active.document.uri : vscode.workspace.workspaceFolders?.[0]?.uri;
  const templates = await client.sendRequest(templatesRequest, { uri: place?.toString() });
  const choice = await vscode.window.showQuickPick(templates.map(asItem), {
    placeHolder: "Choose what to write",
    matchOnDescription: true,
  });
  if (choice) {
    const editor = active && canTake(active.document, choice.template) ? active : await openUntitled(choice.template);
    await editor.insertSnippet(new vscode.SnippetString(choice.template.snippet));
  }
}

function asItem(template: Template): vscode.QuickPickItem & { template: Template } {
  return {
    label: template.title,
    description: `${template.protocol} · ${template.language}`,
    detail: template.help,
    template,
  };
}

function canTake(document: vscode.TextDocument, template: Template): boolean {
  return isServed(document) && formatOf(document) === template.language && !document.getText().trim();
}

async function openUntitled(template: Template): Promise<vscode.TextEditor> {
  return vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: template.language }));
}
