// There are two caches. `derived` or `resumed` keeps a value for a document, and `remembered` one for a paragraph or a unit.
import type { ChangeSet } from "./change-set.js";
import type { Document } from "./document.js";
import type { Paragraph } from "./records.js";

/** What a derived value depends on, and whether a flush changed that. They are tested in this order. */
const IS_AFFECTED = {
  /** The parts that hold no paragraphs, such as styles and relationships. Not the settings that an edit changes. */
  definitions: ({ restructuredParts }, { stories }) =>
    [...restructuredParts].some((name) => !stories.some(({ part }) => part.name === name)),
  /** The live XML, which is also let go at the end of each call. */
  xml: () => true,
  /** Any text or markup. */
  wording: () => true,
  /** The definitions, and the order and indexed properties of the blocks of every story. Not their text. */
  structure: ({ restructuredParts }) => restructuredParts.size > 0,
  /** The same for the main part alone, with its styles and numbering. */
  body: ({ restructuredParts }, document) =>
    [document.mainName, document.partName("styles"), document.partName("numbering")].some(
      (name) => name !== undefined && restructuredParts.has(name),
    ),
  /** The document with its pending changes rejected. A split or a join may move text to another id. */
  original(latest) {
    const changes = latest.reversed ?? latest;
    return (
      changes.isUntracked || changes.removed.length > 0 || (changes.added.length > 0 && changes.reshaped.length > 0)
    );
  },
  /** It is never dropped by itself: its `CacheUpdate` keeps it current. */
  document: () => false,
} satisfies Record<string, (changes: ChangeSet, document: Document) => boolean>;

export type Lifetime = keyof typeof IS_AFFECTED;
export type Derivation<T> = (document: Document) => T;

/** The paragraphs and rows that flushes have written, by id, each paragraph with a copy of the record that it had before. */
export type WrittenRecords = ReadonlyMap<string, Paragraph | undefined>;

/**
 * `former` is the value that a flush outdated, if the definitions are still those that it was made with. `written` is what
 * was written since it last held. A revert may bring `former` back, so leave it as it is, or update it in place.
 */
export type Resumption<T> = (document: Document, former: T | undefined, written: WrittenRecords) => T;

interface OutdatedValue {
  readonly value: unknown;
  readonly written: Map<string, Paragraph | undefined>;
}

/** What the resumed values would be made from at one moment. */
export type ResumePoint = ReadonlyMap<unknown, OutdatedValue>;

/** Gives a value that has outlived a flush as it is after that flush, or undefined to have it derived again. */
export type CacheUpdate<T> = (value: T, changes: ChangeSet, document: Document) => T | undefined;

interface CachedValue {
  value: unknown;
  readonly isResumed: boolean;
  readonly update: ((value: never, changes: ChangeSet, document: Document) => unknown) | undefined;
}

const LIFETIMES = Object.keys(IS_AFFECTED) as Lifetime[];

/** The derived values of one document. Only its methods drop them. */
export class Caches {
  readonly #values = Object.fromEntries(LIFETIMES.map((lifetime) => [lifetime, new Map()])) as Record<
    Lifetime,
    Map<Derivation<unknown>, CachedValue>
  >;
  readonly #outdated = new Map<unknown, OutdatedValue>();

  constructor(private readonly document: Document) {}

  get<T>(lifetime: Lifetime, derive: Derivation<T>, update: CacheUpdate<T> | undefined, isResumed = false): T {
    const values = this.#values[lifetime];
    let cached = values.get(derive);
    if (!cached) {
      cached = { value: derive(this.document), update, isResumed };
      values.set(derive, cached);
    }
    return cached.value as T;
  }

  /** Runs `resume` on the outdated value of `derive`, which is then forgotten. */
  resume<T>(derive: Derivation<T>, resume: Resumption<T>): T {
    const { value, written = new Map() } = this.#outdated.get(derive) ?? {};
    this.#outdated.delete(derive);
    return resume(this.document, value as T | undefined, written);
  }

  afterFlush(changes: ChangeSet): void {
    const hasNewDefinitions = IS_AFFECTED.definitions(changes, this.document);
    if (hasNewDefinitions) this.#outdated.clear();
    for (const lifetime of LIFETIMES) {
      const values = this.#values[lifetime];
      const isAffected = values.size > 0 && IS_AFFECTED[lifetime](changes, this.document);
      for (const [derive, cached] of values) {
        const { value, update, isResumed } = cached;
        if (!isAffected && !update) continue;
        cached.value = isAffected ? undefined : update?.(value as never, changes, this.document);
        if (cached.value !== undefined) continue;
        values.delete(derive);
        if (isResumed && !hasNewDefinitions) this.#outdated.set(derive, { value, written: new Map() });
      }
    }
    for (const { written } of this.#outdated.values())
      for (const id of changes.after.keys()) if (!written.has(id)) written.set(id, changes.before.get(id)?.paragraph);
  }

  get resumePoint(): ResumePoint {
    const point = new Map(this.#outdated);
    for (const lifetime of LIFETIMES) {
      for (const [derive, { value, isResumed }] of this.#values[lifetime])
        if (isResumed) point.set(derive, { value, written: new Map() });
    }
    return point;
  }

  /**
   * The document is as it was at that point, so the values from then need next to no work. What the revert wrote is read
   * again, as a step may have read it while it was edited and not yet flushed.
   */
  afterRevert(changes: ChangeSet, point: ResumePoint): void {
    this.afterFlush(changes);
    const reverted = [...changes.after].map(([id, { paragraph }]) => [id, paragraph] as const);
    for (const [derive, { value, written }] of point)
      if (this.#outdated.has(derive))
        this.#outdated.set(derive, { value, written: new Map([...reverted, ...written]) });
  }

  /** A new part must be found before the flush that saves it. */
  afterNewPart(): void {
    this.#values.definitions.clear();
  }

  afterCall(): void {
    this.#values.xml.clear();
  }

  clear(): void {
    this.#outdated.clear();
    for (const lifetime of LIFETIMES) this.#values[lifetime].clear();
  }
}
