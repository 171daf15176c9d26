/**
 * Keeps VS Code's own repeats from the server, which takes a second request in one place for the user's.
 * VS Code asks again whenever an extension adds or drops a completion provider while a list is being gathered.
 */

/** On a busy machine such a repeat came within 100 ms. */
const REPEAT_MS = 300;

export class Repeats<Answer> {
  private last?: { request: string; answer: Promise<Answer>; answeredAt: number };

  /** The last answer, if `request` is the last one over again. Otherwise what `ask` gives. */
  answer(request: string, ask: () => Promise<Answer>): Promise<Answer> {
    if (this.last?.request === request && performance.now() - this.last.answeredAt < REPEAT_MS) {
      return this.last.answer;
    }
    const last = { request, answer: ask(), answeredAt: Infinity };
    const settle = () => (last.answeredAt = performance.now());
    last.answer.then(settle, settle);
    this.last = last;
    return last.answer;
  }
}
