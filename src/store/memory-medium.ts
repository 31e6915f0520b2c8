import type { LocalSession, Medium } from "./local-store.js";
import type { Meta } from "./meta.js";
import type { Update, Value } from "./store.js";

class MemorySession implements LocalSession {
  readonly #records = new Map<string, Uint8Array>();

  constructor(
    public meta: Meta,
    public expiresAt: number,
  ) {}

  has(name: string): boolean {
    return this.#records.has(name);
  }

  async read(names: readonly string[]): Promise<Value[]> {
    return names.map((name) => this.#records.get(name));
  }

  async update({ meta, put = new Map(), remove = [] }: Update, expiresAt: number): Promise<void> {
    this.meta = meta;
    this.expiresAt = expiresAt;
    for (const name of remove) this.#records.delete(name);
    // Copied, as a view would keep the whole of a larger buffer alive.
    for (const [name, bytes] of put)
      this.#records.set(name, bytes.length < bytes.buffer.byteLength ? new Uint8Array(bytes) : bytes);
  }

  renew(expiresAt: number): void {
    this.expiresAt = expiresAt;
  }

  async discard(name: string): Promise<void> {
    this.#records.delete(name);
  }
}

/** Keeps sessions until the process ends. */
export class MemoryMedium implements Medium {
  readonly kind = "memory";
  readonly #sessions = new Map<string, MemorySession>();

  async find(name: string): Promise<LocalSession | undefined> {
    return this.#sessions.get(name);
  }

  async start(name: string, update: Update, expiresAt: number): Promise<void> {
    const session = new MemorySession(update.meta, expiresAt);
    await session.update(update, expiresAt);
    this.#sessions.set(name, session);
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
