/** Which documents the server is given. Like the server, we go by extension first, and then by language. */

import * as path from "node:path";

import * as vscode from "vscode";

import FORMATS from "./formats.json";

const FORMAT_BY_EXTENSION = new Map(Object.entries(FORMATS));
const LANGUAGES = ["json", "jsonl", "log", "markdown", "mdx", "plaintext", "yaml"];
const SCHEMES = ["file", "untitled"];

function inAnyCase(extension: string): string {
  return extension.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

// VS Code gives SKILL.md, compose.yaml and many more a language of their own, and any extension may add to them.
export const DOCUMENTS = SCHEMES.flatMap((scheme) => [
  ...LANGUAGES.map((language) => ({ scheme, language })),
  ...Object.keys(FORMATS).map((extension) => ({ scheme, pattern: `**/*.${inAnyCase(extension)}` })),
]);

export function isServed(document: vscode.TextDocument): boolean {
  return vscode.languages.match(DOCUMENTS, document) > 0;
}

export function formatOf(document: vscode.TextDocument): string {
  return FORMAT_BY_EXTENSION.get(path.extname(document.fileName).slice(1).toLowerCase()) ?? document.languageId;
}
