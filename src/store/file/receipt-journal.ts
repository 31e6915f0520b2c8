import { appendFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { addBounded } from "../local-store.js";
import { MAX_RECEIPTS, type Receipt } from "../store.js";
import { append, OWNER_ONLY_FILE, replaceFile, unlessMissing } from "./durable.js";

type Entry = Receipt | { readonly id: string; readonly commitId: string; readonly forgotten: true };

/**
 * A session's receipts. The latest is part of its commit's record. It moves to the journal, a file of JSON lines,
 * during the next commit, which is one commit before that record is overwritten.
 */
export class ReceiptJournal {
  readonly #file: string;
  /** The commit id of every receipt that is kept, oldest first. */
  readonly #commitIds = new Map<string, string>();
  #latest: Receipt | undefined;
  #lines = 0;

  constructor(file: string) {
    this.#file = file;
  }

  /** Picks up after a restart, given the receipt in the current record. */
  async recover(latest: Receipt | undefined): Promise<void> {
    const entries = await this.#read();
    this.#lines = entries.length;
    for (const entry of entries) {
      if ("forgotten" in entry) this.#drop(entry);
      else addBounded(this.#commitIds, entry.id, entry.commitId, MAX_RECEIPTS);
    }
    if (latest && !entries.some(({ commitId }) => commitId === latest.commitId)) this.add(latest);
  }

  add(receipt: Receipt): void {
    this.#latest = receipt;
    addBounded(this.#commitIds, receipt.id, receipt.commitId, MAX_RECEIPTS);
  }

  async find(id: string): Promise<Receipt | undefined> {
    if (!this.#commitIds.has(id)) return undefined;
    return this.#latest?.id === id ? this.#latest : (await this.#kept()).find((receipt) => receipt.id === id);
  }

  /** The note is not synced: it outlasts the process, and a power cut only brings the receipt back for a while. */
  forget({ id, commitId }: Receipt): void {
    if (!this.#drop({ id, commitId })) return;
    appendFileSync(this.#file, line({ id, commitId, forgotten: true }), { mode: OWNER_ONLY_FILE });
    this.#lines++;
  }

  /** Makes the latest receipt durable in the journal, if it is still wanted. */
  async flush(): Promise<void> {
    if (!this.#latest) return;
    await append(this.#file, [line(this.#latest)]);
    this.#latest = undefined;
    this.#lines++;
  }

  /** Rewrites a long journal. Call it just after `add`, when no note in it concerns the current record. */
  async compact(): Promise<void> {
    if (this.#lines < 2 * MAX_RECEIPTS) return;
    const kept = await this.#kept();
    await replaceFile(this.#file, [Buffer.concat(kept.map(line))]);
    this.#lines = kept.length;
  }

  #drop({ id, commitId }: Pick<Receipt, "id" | "commitId">): boolean {
    if (this.#latest?.commitId === commitId) this.#latest = undefined;
    return this.#commitIds.get(id) === commitId && this.#commitIds.delete(id);
  }

  async #kept(): Promise<Receipt[]> {
    return (await this.#read()).filter(
      (entry): entry is Receipt => !("forgotten" in entry) && this.#commitIds.get(entry.id) === entry.commitId,
    );
  }

  async #read(): Promise<Entry[]> {
    const text = (await unlessMissing(readFile(this.#file, "utf8"))) ?? "";
    return text
      .split("\n")
      .slice(1)
      .flatMap((json) => {
        try {
          return [JSON.parse(json) as Entry];
        } catch {
          return []; // A crash cut this line short.
        }
      });
  }
}

/** The line break comes first, so that a line which was cut short cannot spoil the next. */
function line(entry: Entry): Buffer {
  return Buffer.from(`\n${JSON.stringify(entry)}`);
}
