import { type Format1Session, migrate, migrateMeta } from "../format-1.js";
import type { LocalSession } from "../local-store.js";
import type { Meta } from "../meta.js";
import { isIntact } from "../records.js";
import { CHECKPOINT, DAMAGED, type Head, type Update, type Value } from "../store.js";
import { type TtlSettings, withTtl } from "../ttl.js";
import { lengthOf } from "./disk.js";
import type { Records } from "./record-files.js";

/** A session as format 1 or the original service left it. */
export interface EarlierSession extends Omit<Format1Session, "versions"> {
  /** Undefined if it has no expiry yet. */
  readonly expiresAt: number | undefined;
  /** Whether the latest commit is lost, so that `docx` is the document before it. */
  readonly isDocumentDamaged?: boolean;
  /** Whether one of its last two commits cannot be read, for whatever reason. */
  readonly hasBadSlot?: boolean;
  readVersions(): Promise<Format1Session["versions"]>;
}

type Save = (head: Head, records: Records) => Promise<LocalSession>;

export function headOfEarlier(earlier: EarlierSession, settings: TtlSettings): Head {
  const meta = withTtl(migrateMeta(earlier.meta), settings);
  return { meta, expiresAt: earlier.expiresAt ?? Date.now() + 1000 * meta.ttlSeconds };
}

/** An earlier session, migrated in memory. It serves reads for as long as the disk will not take it. */
export class UnmigratedSession implements LocalSession {
  readonly meta: Meta;
  readonly expiresAt: number;
  readonly heldBytes: number;
  readonly #records: Map<string, NonNullable<Value>>;
  readonly #save: Save;

  constructor(earlier: EarlierSession, versions: Format1Session["versions"], settings: TtlSettings, save: Save) {
    const { meta, records } = migrate({ ...earlier, versions }, settings);
    this.meta = meta;
    this.expiresAt = headOfEarlier(earlier, settings).expiresAt;
    this.#records = records;
    this.#save = save;
    if (earlier.isDocumentDamaged) this.#records.set(CHECKPOINT, DAMAGED);
    this.heldBytes = lengthOf([...this.#records.values()].filter(isIntact));
  }

  save(): Promise<LocalSession> {
    return this.#save({ meta: this.meta, expiresAt: this.expiresAt }, this.#records);
  }

  has(name: string): boolean {
    return this.#records.has(name);
  }

  async read(names: readonly string[]): Promise<Value[]> {
    return names.map((name) => this.#records.get(name));
  }

  async update(update: Update, expiresAt: number): Promise<void> {
    await (await this.save()).update(update, expiresAt);
  }

  renew(): void {}

  async discard(name: string): Promise<void> {
    await (await this.save()).discard(name);
  }
}
