import assert from "node:assert/strict";
import { test } from "node:test";

import { Attempts, Cancelled, type Way } from "../src/attempts";

const works: Way<string> = { name: "works", attempt: () => Promise.resolve("started") };

function failing(name: string, error: Error): Way<string> {
  return {
    name,
    attempt: () => {
      throw error;
    },
  };
}

function fresh(): Attempts {
  return new Attempts(() => undefined);
}

void test("a way that throws at once, as a .bat file does on Windows, leads to the next", async () => {
  const attempts = fresh();
  assert.equal(await attempts.first([failing("thoughtlint.BAT", new Error("spawn EINVAL")), works]), "started");
  assert.equal(attempts.account, "thoughtlint.BAT: spawn EINVAL.");
});

void test("nothing is tried after the user has cancelled", async () => {
  const attempts = fresh();
  assert.equal(await attempts.first([failing("uv", new Cancelled()), works]), undefined);
  assert.equal(attempts.account, "uv: It was cancelled.");
});

void test("ways with one cause share a sentence", async () => {
  const attempts = fresh();
  const causes = { python3: "Traceback\nNo venv", uv: "Offline.", python: "No venv" };
  await attempts.first(Object.entries(causes).map(([name, cause]) => failing(name, new Error(cause))));
  assert.equal(attempts.account, "python3, python: No venv. uv: Offline.");
});

void test("many long failures all fit in a notification", async () => {
  const attempts = fresh();
  const names = ["a", "b", "c", "d", "e", "f"];
  await attempts.first(names.map((name) => failing("/folder".repeat(30) + name, new Error(name.repeat(400)))));
  assert.ok(attempts.account.length <= 880, String(attempts.account.length));
  for (const name of names) {
    assert.ok(attempts.account.includes(`/folder${name}: ${name.repeat(60)}`));
  }
});
