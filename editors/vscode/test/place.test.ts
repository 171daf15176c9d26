import assert from "node:assert/strict";
import * as path from "node:path";
import { test } from "node:test";

import { placeIn } from "../src/place";

const folder = path.resolve("notes");

void test("a path is a file's name, whatever it looks like", () => {
  for (const name of ["a.md", "50% #1?.md", "command:thoughtlint.restart"]) {
    const place = placeIn({ type: "open", path: name, line: 3 }, folder);
    assert.deepEqual(place, { file: path.join(folder, name), line: 2 });
  }
});

void test("an absolute path is kept", () => {
  const file = path.resolve("elsewhere.md");
  assert.deepEqual(placeIn({ type: "open", path: file, line: 0 }, folder), { file, line: 0 });
});

void test("any other message asks for nothing", () => {
  const sound = { type: "open", path: "a.md", line: 1 };
  const changes = [{ type: "run" }, { path: ["a.md"] }, { line: "1" }, { line: NaN }];
  for (const message of [null, undefined, "open", ...changes.map((change) => ({ ...sound, ...change }))]) {
    assert.equal(placeIn(message, folder), undefined);
  }
});
