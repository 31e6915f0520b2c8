import { addBounded, type LocalSession, type Medium } from "./local-store.js";
import { type Commit, MAX_RECEIPTS, type Meta, ORIGINAL, type Receipt, type Stored, type Version } from "./store.js";

class MemorySession implements LocalSession {
  expiresAt = 0;
  #current: Stored;
  readonly #versions: Map<string, Stored>;
  readonly #receipts = new Map<string, Receipt>();

  constructor(upload: Stored, earlier?: MemorySession) {
    this.#current = upload;
    this.#versions = new Map(earlier ? earlier.#versions : []).set(ORIGINAL, upload);
    this.renew();
  }

  get meta(): Meta {
    return this.#current.meta;
  }

  renew(): void {
    this.expiresAt = Date.now() + 1000 * this.meta.ttlSeconds;
  }

  async load(version?: string): Promise<Stored | undefined> {
    const stored = version === undefined ? this.#current : this.#versions.get(version);
    return stored && { meta: stored.meta, docx: new Uint8Array(stored.docx) };
  }

  async commit({ meta, docx, receipt }: Commit): Promise<void> {
    this.#current = { meta, docx };
    addBounded(this.#receipts, receipt.id, receipt, MAX_RECEIPTS);
  }

  async receipt(id: string): Promise<Receipt | undefined> {
    return this.#receipts.get(id);
  }

  forgetReceipt({ id, commitId }: Receipt): void {
    if (this.#receipts.get(id)?.commitId === commitId) this.#receipts.delete(id);
  }

  async versions(): Promise<Version[]> {
    return [...this.#versions].map(([name, { meta }]) => ({ name, meta }));
  }

  async putVersion(name: string, version: Stored): Promise<void> {
    this.#versions.set(name, version);
  }

  async deleteVersion(name: string): Promise<boolean> {
    return this.#versions.delete(name);
  }
}

/** Keeps sessions until the process ends. */
export class MemoryMedium implements Medium {
  readonly kind = "memory";
  readonly #sessions = new Map<string, MemorySession>();

  async find(name: string): Promise<LocalSession | undefined> {
    return this.#sessions.get(name);
  }

  async start(name: string, upload: Stored): Promise<void> {
    this.#sessions.set(name, new MemorySession(upload, this.#sessions.get(name)));
  }

  async remove(name: string): Promise<void> {
    this.#sessions.delete(name);
  }

  async names(): Promise<string[]> {
    return [...this.#sessions.keys()];
  }

  async mayHaveExpired(name: string): Promise<boolean> {
    return (this.#sessions.get(name)?.expiresAt ?? 0) <= Date.now();
  }

  async ping(): Promise<void> {}

  async close(): Promise<void> {
    this.#sessions.clear();
  }
}
