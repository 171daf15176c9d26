import assert from "node:assert/strict";
import { test } from "node:test";

import { oncePerDoubleClick } from "../src/lens";

void test("a second click counts only in another file, or after a pause", (context) => {
  let now = 0;
  context.mock.method(Date, "now", () => now);
  const guard = oncePerDoubleClick();
  const counts = (time: number, file: string, version: number) => {
    now = time;
    return guard("thoughtlint.addNextPhase", [file, 0, version], () => true) === true;
  };
  assert.ok(counts(0, "a.md", 1));
  assert.ok(!counts(300, "a.md", 2));
  assert.ok(counts(600, "a.md", 2));
  assert.ok(counts(700, "b.md", 1));
});
