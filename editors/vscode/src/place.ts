/** A line of a file, as the report's page names one. */

import * as path from "node:path";

export interface Place {
  readonly file: string;
  /** From 0. */
  readonly line: number;
}

/** The page quotes users' text, so all that it can ask for is a file, by a path that is never read as a URI. */
export function placeIn(message: unknown, folder: string): Place | undefined {
  const { type, path: file, line } = Object(message) as Record<string, unknown>;
  if (type !== "open" || typeof file !== "string" || typeof line !== "number" || !Number.isSafeInteger(line)) {
    return undefined;
  }
  return { file: path.resolve(folder, file), line: Math.max(line - 1, 0) };
}
