import assert from "node:assert/strict";
import { test } from "node:test";

import { Repeats } from "../src/repeat";

void test("a request is passed on again only in another place, or after a pause", async (context) => {
  let [now, asked] = [0, 0];
  context.mock.method(performance, "now", () => now);
  const repeats = new Repeats<number>();
  const answerAt = (time: number, request: string) => {
    now = time;
    return repeats.answer(request, () => Promise.resolve(++asked));
  };
  assert.equal(await answerAt(0, "seq"), 1);
  assert.equal(await answerAt(100, "seq"), 1);
  assert.equal(await answerAt(120, "sequ"), 2);
  assert.equal(await answerAt(400, "sequ"), 2);
  assert.equal(await answerAt(450, "sequ"), 3);
});

void test("a request that is still open is not sent again, however long it takes", (context) => {
  let now = 0;
  context.mock.method(performance, "now", () => now);
  const repeats = new Repeats<never>();
  const ask = () => new Promise<never>(() => undefined);
  const first = repeats.answer("seq", ask);
  now = 5000;
  assert.equal(repeats.answer("seq", ask), first);
});
