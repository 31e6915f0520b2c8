import { firstIndex } from "../text/sequence.js";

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
  #starts: number[] = [];
  #codes: number[] = [];
  #spans = "";

  constructor({ owners = "", makers = [] }: OwnersState = {}) {
    this.#makers = makers;
    for (const [, idDelta, code] of owners.matchAll(/(\d+):(-?\d+),/g))
      this.#addSpan((this.#starts.at(-1) ?? 0) + Number(idDelta), Number(code));
  }

  get state(): OwnersState {
    return this.#spans === "" ? {} : { owners: this.#spans, makers: this.#makers };
  }

  of(id: number): Owner {
    const code = this.#codes[firstIndex(this.#starts.length, (i) => (this.#starts[i] as number) > id) - 1];
    return this.#makers[code ?? CODES.unrecorded] ?? (code === CODES.nobody ? "nobody" : "unrecorded");
  }

  /** `id` is the highest so far. */
  record(id: number, owner: Owner): void {
    const code = this.#codeOf(owner);
    if (code !== (this.#codes.at(-1) ?? CODES.unrecorded)) this.#addSpan(id, code);
  }

  /** Gives ids that come back the owners that an earlier state has for them. */
  recall(ids: readonly number[], earlier: Owners): void {
    const recalled = new Set(ids);
    const starts = new Set([...this.#starts, ...ids.flatMap((id) => [id, id + 1])]);
    const spans = [...starts]
      .sort((a, b) => a - b)
      .map((id) => [id, (recalled.has(id) ? earlier : this).of(id)] as const);
    [this.#starts, this.#codes, this.#spans] = [[], [], ""];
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

  #addSpan(first: number, code: number): void {
    this.#spans += `${first - (this.#starts.at(-1) ?? 0)}:${code},`;
    this.#starts.push(first);
    this.#codes.push(code);
  }
}
