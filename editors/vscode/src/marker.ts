/** Opens the list on `[TH`. In Markdown, VS Code opens none on a letter, even one that is a trigger character. */

import * as vscode from "vscode";
import { CompletionRequest, CompletionTriggerKind } from "vscode-languageclient/node";

import { isServed } from "./documents";
import type { Server } from "./server";

/** Only its start: the list takes a moment to open, and by then a longer marker may be finished. */
const BEGUN_MARKER = /^\s*\[\p{Lu}{2,4}$/u;
/** The list must not open on whatever is typed next, so we wait for a pause. */
const PAUSE_MS = 150;

export function suggestOnMarkers(server: Server): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    const editor = vscode.window.activeTextEditor;
    if (editor?.document !== document || contentChanges.length === 0) {
      return;
    }
    clearTimeout(timer);
    const isWanted = vscode.workspace.getConfiguration("editor", document).get("suggestOnTriggerCharacters");
    if (isWanted && contentChanges[0]?.text.length === 1) {
      timer = setTimeout(() => void suggest(server, editor), PAUSE_MS);
    }
  });
}

async function suggest(server: Server, editor: vscode.TextEditor): Promise<void> {
  const client = server.connection?.client;
  const [version, cursor] = [editor.document.version, editor.selection.active];
  const typed = editor.document.lineAt(cursor).text.slice(0, cursor.character);
  if (!client || !BEGUN_MARKER.test(typed) || !isServed(editor.document)) {
    return;
  }
  // With nothing from the server, VS Code would list the document's words instead.
  const params = {
    ...client.code2ProtocolConverter.asTextDocumentPositionParams(editor.document, cursor),
    context: { triggerKind: CompletionTriggerKind.TriggerCharacter, triggerCharacter: typed.slice(-1) },
  };
  const list = await client.sendRequest(CompletionRequest.type, params).catch(() => null);
  const hasStayed = editor.document.version === version && editor.selection.active.isEqual(cursor);
  if (list && "items" in list && list.items.length > 0 && hasStayed && vscode.window.activeTextEditor === editor) {
    // The letter before may have opened a list of the document's words, and an open list is not asked for again.
    await vscode.commands.executeCommand("hideSuggestWidget");
    await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }
}
