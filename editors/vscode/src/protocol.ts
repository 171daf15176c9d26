/** What the server offers beyond standard LSP. */

import { type Position, RequestType } from "vscode-languageclient/node";

export const FIX_ALL = "source.fixAll.thoughtlint";
export const CONFIG_INVALID = "config-invalid";

export interface Status {
  text: string;
  detail: string;
  /** What is wrong with the settings that apply. The editor's own have no `uri`. */
  fault?: { message: string; uri?: string };
}

export interface Template {
  protocol: string;
  name: string;
  title: string;
  help: string;
  language: string;
  snippet: string;
}

export const statusRequest = new RequestType<{ uri: string; position: Position }, Status | null, void>(
  "thoughtlint/status",
);
export const templatesRequest = new RequestType<{ uri?: string }, Template[], void>("thoughtlint/templates");
