/** Finding programs. In an untrusted folder, nothing inside the folder is ever found. */

import { realpath } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";

import * as vscode from "vscode";
import which from "which";

import type { Program } from "./program";

const ENVIRONMENTS = [".venv", "venv"];

export function inEnvironment(environment: string, name: string): string {
  return process.platform === "win32"
    ? path.join(environment, "Scripts", `${name}.exe`)
    : path.join(environment, "bin", name);
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

function isInside(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function resolved(name: string): Promise<string> {
  return realpath(name).catch(() => name);
}

async function mayRun(file: string): Promise<boolean> {
  if (vscode.workspace.isTrusted) {
    return true;
  }
  const folders = [...workspaceFolders(), ...(await Promise.all(workspaceFolders().map(resolved)))];
  const spellings = [file, await resolved(file)];
  return !folders.some((folder) => spellings.some((spelling) => isInside(spelling, folder)));
}

/** Each program that these names or paths mean and that may be run, in their order. */
export async function findPrograms(...candidates: string[]): Promise<Program[]> {
  const programs = new Map<string, Program>();
  for (const candidate of candidates) {
    // The types of `which` leave out the null that `nothrow` gives.
    const found = (await which(candidate, { all: true, nothrow: true })) as string[] | null;
    for (const file of found ?? []) {
      // Only the folder is resolved: a version manager links many names to one program.
      const identity = path.join(await resolved(path.dirname(file)), path.basename(file));
      if (path.isAbsolute(file) && !programs.has(identity) && (await mayRun(file))) {
        programs.set(identity, { path: file, args: [] });
      }
    }
  }
  return [...programs.values()];
}

/** What the `path` setting may mean: a name on PATH, or a path from the home folder or from each workspace folder. */
function meaningsOf(setting: string): string[] {
  const expanded = setting.replace(/^~(?=[/\\])/, () => homedir());
  if (path.isAbsolute(expanded) || path.basename(expanded) === expanded) {
    return [expanded];
  }
  return workspaceFolders().map((folder) => path.resolve(folder, expanded.replace("${workspaceFolder}", ".")));
}

/** What the `path` setting names. `isMistaken` if that is no program, rather than one that may not be run here. */
export async function findNamedServers(): Promise<{ setting: string; programs: Program[]; isMistaken: boolean }> {
  const setting = vscode.workspace.getConfiguration("thoughtlint").get("path", "").trim();
  const meanings = setting ? meaningsOf(setting) : [];
  const programs = await findPrograms(...meanings);
  const allowed = await Promise.all(meanings.map(mayRun));
  return { setting, programs, isMistaken: setting !== "" && programs.length === 0 && !allowed.includes(false) };
}

/** Those in the workspace's environments, and then those on PATH. */
export function findInstalledServers(): Promise<Program[]> {
  const environments = workspaceFolders().flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name)));
  return findPrograms(...environments.map((environment) => inEnvironment(environment, "thoughtlint")), "thoughtlint");
}
