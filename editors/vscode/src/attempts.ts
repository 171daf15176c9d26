/** Trying one way after another, and keeping why each failed. */

/** VS Code cuts a notification off at 1,000 characters, and the advice must fit too. */
const ROOM_FOR_CAUSES = 650;
const LEAST_ROOM_FOR_NAMES = 30;
const MAX_REASON_LENGTH = 300;

/** Nothing more is tried after this. */
export class Cancelled extends Error {
  override message = "It was cancelled.";
}

export interface Way<T> {
  readonly name: string;
  /** Throws if the way fails. It gives nothing if it was no way after all, or has noted its own failures. */
  attempt(): Promise<T | undefined>;
}

export class Attempts {
  private readonly causes = new Map<string, string>();

  constructor(private readonly log: (line: string) => void) {}

  /** The result of the first way that works. One that has failed before is passed over. */
  async first<T>(ways: Iterable<Way<T>>): Promise<T | undefined> {
    for (const way of ways) {
      try {
        const result = this.causes.has(way.name) ? undefined : await way.attempt();
        if (result !== undefined) {
          return result;
        }
      } catch (error) {
        this.note(way.name, reasonIn(messageOf(error)));
        if (error instanceof Cancelled) {
          break;
        }
      }
    }
    return undefined;
  }

  note(name: string, cause: string): void {
    this.causes.set(name, cause);
    this.log(`${name}: ${cause}`);
  }

  /** Every failure, in the order of trying. Ways with one cause share a sentence. */
  get account(): string {
    const namesByCause = new Map<string, string[]>();
    for (const [name, cause] of this.causes) {
      namesByCause.set(cause, [...(namesByCause.get(cause) ?? []), name]);
    }
    const share = Math.floor(ROOM_FOR_CAUSES / namesByCause.size);
    const sentences = [...namesByCause].map(([cause, names]) => {
      const shown = cause.length > share ? `${cause.slice(0, share - 1)}…` : cause;
      const [all, room] = [names.join(", "), Math.max(share - shown.length, LEAST_ROOM_FOR_NAMES)];
      return `${all.length > room ? `…${all.slice(1 - room)}` : all}: ${shown}`;
    });
    return sentences.join(" ");
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The last line of a program's complaint, which in a traceback is the cause, as a sentence. */
export function reasonIn(output: string): string {
  const line = output.trim().split("\n").at(-1)?.trim() || "It gave no reason";
  return `${line.slice(0, MAX_REASON_LENGTH).replace(/\.$/, "")}.`;
}
