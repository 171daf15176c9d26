/** Keeps a refusal final. VS Code would pass the new name to its own Markdown rename, which rewrites the heading. */

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

import { messageOf } from "./attempts";
import { plainNotice } from "./notice";

export const renameOrRefuse: Middleware["provideRenameEdits"] = async (document, position, name, token, next) => {
  try {
    return await next(document, position, name, token);
  } catch (error) {
    if (!token.isCancellationRequested) {
      void vscode.window.showWarningMessage(`thoughtlint: ${plainNotice(messageOf(error))}`);
    }
    return new vscode.WorkspaceEdit();
  }
};
