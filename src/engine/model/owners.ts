import { IdSpans } from "./id-spans.js";

/** Who makes a change, a comment or a commit. This is a stored format. */
export interface Maker {
  /** Absent from a commit when the server has no tokens. */
  readonly role?: "agent" | "reviewer" | undefined;
  /** The `username` again, for a caller who gave no id. */
  readonly userid: string;
  readonly username: string;
}

/** A caller is a role and a `userid`. The name counts only where one of the two gave no id. */
export function isSameMaker(a: Maker, b: Maker): boolean {
  const isByName = a.userid === a.username || b.userid === b.username;
  return a.role === b.role && (a.userid === b.userid || (isByName && a.username === b.username));
}

/** What came in a file is nobody's own. Stored format 1 recorded no owners. */
export type Owner = Maker | "nobody" | "unrecorded";

export interface OwnersState {
  /**
   * Whose each change and comment is. This is a stored format. A span is the ids from its first up to the next span's
   * first, and each is written as `idDelta:owner,`. The owner is an index into `makers`, -1 for nobody, or -2 for
   * unrecorded, as the ids before the first span are.
   */
  readonly owners?: string | undefined;
  readonly makers?: readonly Maker[] | undefined;
}

const CODES = { nobody: -1, unrecorded: -2 } as const;

/** The owners of the ids that a session gave out. It grows only when the owner differs from the last one. */
export class Owners {
  #makers: readonly Maker[];
  readonly #codes = new IdSpans<number>((_, code) => `:${code}`);

  constructor({ owners = "", makers = [] }: OwnersState = {}) {
    this.#makers = makers;
    for (const [, idDelta, code] of owners.matchAll(/(\d+):(-?\d+),/g))
      this.#codes.add(this.#codes.lastStart + Number(idDelta), Number(code));
  }

  get state(): OwnersState {
    return this.#codes.text === "" ? {} : { owners: this.#codes.text, makers: this.#makers };
  }

  of(id: number): Owner {
    const code = this.#codes.of(id);
    return this.#makers[code ?? CODES.unrecorded] ?? (code === CODES.nobody ? "nobody" : "unrecorded");
  }

  /** `id` is the highest so far. */
  record(id: number, owner: Owner): void {
    const code = this.#codeOf(owner);
    if (code !== (this.#codes.last ?? CODES.unrecorded)) this.#codes.add(id, code);
  }

  /** Gives ids that come back the owners that an earlier state has for them. */
  recall(ids: readonly number[], earlier: Owners): void {
    const recalled = new Set(ids);
    const spans = this.#codes.takeCutAt(ids, (id) => (recalled.has(id) ? earlier : this).of(id));
    for (const span of spans) this.record(...span);
  }

  #codeOf(owner: Owner): number {
    if (typeof owner === "string") return CODES[owner];
    const { role, userid, username } = owner;
    const known = this.#makers.findIndex(
      (maker) => maker.role === role && maker.userid === userid && maker.username === username,
    );
    if (known >= 0) return known;
    this.#makers = [...this.#makers, owner];
    return this.#makers.length - 1;
  }
}
