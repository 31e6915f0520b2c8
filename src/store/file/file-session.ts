import fs from "node:fs";
import path from "node:path";
import type { LocalSession } from "../local-store.js";
import type { Meta } from "../meta.js";
import { DAMAGED, type Head, type Update, type Value } from "../store.js";
import { removeUnused, syncData, syncDirectory, withFile, withFileSync, writeAt, writeFile } from "./disk.js";
import {
  encodeFrame,
  encodeStatus,
  type FramePlace,
  firstPlace,
  JOURNAL,
  JournalReader,
  type JournalStatus,
  type RecordEntry,
  type Replayed,
  recordsOffset,
  type Summary,
} from "./journal.js";
import { LARGE_BYTES, placeRecords, type Records, readRecords } from "./record-files.js";
import { RecordIndex } from "./record-index.js";

/** A journal grows by a quarter, within these bounds, so that most frames overwrite blocks that it already has. */
const LEAST_GROWTH = 128 * 1024;
const ZEROS = Buffer.alloc(1024 * 1024);

/** A frame lists every record once this many have passed, or one for so many records if that is more. */
const FRAMES_PER_INDEX = 128;
const RECORDS_PER_FRAME = 24;

/** Dead bytes may exceed live ones by this much. */
const SLACK_BYTES = 512 * 1024;
/** About what a record adds to a frame that lists it. */
const ENTRY_BYTES = 128;

export interface SessionDirectory {
  readonly path: string;
  /** False while the data directory is not this process's to write. */
  readonly isWritable: boolean;
  reportDamage(what: string): void;
}

type State = Pick<Replayed, "meta" | "status" | "summaries" | "end">;

/** A session in format 2: a journal, and the data files that it names. It holds no descriptor between calls. */
export class FileSession implements LocalSession {
  /** Set while a write is under way, and left set if it fails: then only the disk knows what is current. */
  isInDoubt = false;
  meta!: Meta;
  readonly #directory: SessionDirectory;
  readonly #journal: string;
  #status!: JournalStatus;
  #end!: FramePlace;
  #index!: RecordIndex;
  #framesSinceIndex = 0;
  /** The length of the journal and of each data file. */
  readonly #sizes = new Map<string, number>();

  private constructor(directory: SessionDirectory) {
    this.#directory = directory;
    this.#journal = path.join(directory.path, JOURNAL);
  }

  /** Puts a session in the place of whatever its directory holds. The journal takes every record, to save a sync. */
  static async create(directory: SessionDirectory, head: Head, records: Records): Promise<FileSession> {
    const session = new FileSession(directory);
    await session.#replaceJournal(head, records, [], Infinity);
    await session.#settle(syncNames(directory.path));
    return session;
  }

  static async open(directory: SessionDirectory): Promise<FileSession> {
    const session = new FileSession(directory);
    const replayed = withFileSync(session.#journal, "r", (fd) => new JournalReader(fd).replay("index"));
    session.#adopt(replayed);
    if (replayed.hasDamagedCopy) directory.reportDamage("A spare copy in the session's journal");
    // The next frame then lists every record, so that nothing rests on the copy that is left.
    if (replayed.hasBadCopy) session.#framesSinceIndex = Infinity;
    if (!directory.isWritable) return session;
    const sync = (): Promise<void> => withFile(session.#journal, "r+", syncData).then(() => syncNames(directory.path));
    // A disk that refuses this can still be read.
    await session.#settle(replayed.needsSync ? sync() : undefined).catch(() => {
      session.isInDoubt = true;
    });
    return session;
  }

  get expiresAt(): number {
    return this.#status.expiresAt;
  }

  /** Roughly the memory that it takes. */
  get heldBytes(): number {
    return 200 * this.#index.size;
  }

  get isWasteful(): boolean {
    let excess = -SLACK_BYTES - 2 * ENTRY_BYTES * this.#index.size;
    for (const [file, size] of this.#sizes)
      excess += (file === JOURNAL ? this.#end[0] : size) - 2 * this.#index.liveBytesIn(file);
    return excess > 0;
  }

  has(name: string): boolean {
    return this.#index.get(name) !== undefined;
  }

  async read(names: readonly string[]): Promise<Value[]> {
    const records = await this.#read(names.map((name) => this.#index.get(name)).filter((entry) => entry !== undefined));
    return names.map((name) => records.get(name));
  }

  async update({ meta, put = new Map(), remove = [] }: Update, expiresAt: number): Promise<void> {
    this.#beginWrite();
    const place = this.#end;
    const { entries, small, sizes } = await placeRecords(this.#directory.path, put, place, LARGE_BYTES);
    const change = { head: { meta, expiresAt }, put: entries, remove };
    const isIndex = this.#framesSinceIndex >= Math.max(FRAMES_PER_INDEX, this.#index.size / RECORDS_PER_FRAME);
    await this.#append(small, isIndex ? { ...change, put: this.#entriesAfter(change) } : change);
    this.meta = meta;
    this.#index.apply(change);
    if (isIndex) this.#framesSinceIndex = 0;
    this.#status = { index: isIndex ? place : this.#status.index, latest: place, expiresAt };
    this.#writeStatus(this.#status);
    this.isInDoubt = false;
    for (const size of sizes) this.#sizes.set(...size);
    await this.#removeDeadFiles();
  }

  renew(expiresAt: number): void {
    const status = { ...this.#status, expiresAt };
    if (!this.isInDoubt && this.#writeStatus(status)) this.#status = status;
  }

  async discard(name: string): Promise<void> {
    this.#beginWrite();
    const summary = { put: [], remove: [name] };
    const { chunks, end } = encodeFrame(this.#end, [], summary);
    await withFile(this.#journal, "r+", (fd) => writeAt(fd, this.#end[0], chunks));
    this.#end = end;
    this.#framesSinceIndex++;
    this.#index.apply(summary);
    this.isInDoubt = false;
  }

  /** Writes a new journal with the live records of the old one, and of each data file that has dead ones. */
  async compact(): Promise<void> {
    const { bavail, bsize } = await fs.promises.statfs(this.#directory.path);
    const moves = ([, file]: RecordEntry): boolean =>
      file === JOURNAL || this.#index.liveBytesIn(file) < (this.#sizes.get(file) ?? 0);
    const entries = this.#index.entries();
    const moving = entries.filter(moves);
    // On a disk that is nearly full, each try would take the last of the room from other sessions, and fail.
    if (bavail * bsize < moving.reduce((sum, entry) => sum + entry[3] + ENTRY_BYTES, 0)) return;
    const records = await this.#read(moving);
    const head = { meta: this.meta, expiresAt: this.expiresAt };
    await this.#replaceJournal(
      head,
      records,
      entries.filter((entry) => !moves(entry)),
      LARGE_BYTES,
    );
    await this.#settle(syncDirectory(this.#directory.path));
  }

  #beginWrite(): void {
    if (!this.#directory.isWritable) throw new Error("EROFS: the data directory cannot be written");
    this.isInDoubt = true;
  }

  async #read(entries: readonly RecordEntry[]): Promise<Records> {
    const records = await readRecords(this.#directory.path, entries);
    for (const [name, value] of records) if (value === DAMAGED) this.#directory.reportDamage(`The record ${name}`);
    return records;
  }

  #entriesAfter({ put, remove }: Summary): RecordEntry[] {
    const gone = new Set([...remove, ...put.map(([name]) => name)]);
    return [...this.#index.entries().filter(([name]) => !gone.has(name)), ...put];
  }

  async #append(records: Uint8Array[], summary: Summary): Promise<void> {
    const [offset] = this.#end;
    const { chunks, end } = encodeFrame(this.#end, records, summary);
    const size = this.#sizes.get(JOURNAL) ?? 0;
    const padding = end[0] > size ? ZEROS.subarray(0, Math.max(LEAST_GROWTH, end[0] / 4)) : undefined;
    await withFile(this.#journal, "r+", async (fd) => {
      try {
        this.#sizes.set(JOURNAL, Math.max(size, offset + (await writeAt(fd, offset, chunks, padding))));
        await syncData(fd);
      } catch (error) {
        // After a failed sync the frame can be read back whole, though the disk may never get it.
        await writeAt(fd, offset, [ZEROS.subarray(0, recordsOffset(this.#end) - offset)]).catch(() => undefined);
        throw error;
      }
    });
    this.#end = end;
    this.#framesSinceIndex++;
  }

  async #replaceJournal(head: Head, records: Records, kept: RecordEntry[], largeBytes: number): Promise<void> {
    this.#beginWrite();
    const place = firstPlace();
    const incoming = path.join(this.#directory.path, "incoming");
    const status = { index: place, latest: place, expiresAt: head.expiresAt };
    const { entries, small } = await placeRecords(this.#directory.path, records, place, largeBytes);
    const summary = { head, put: [...kept, ...entries], remove: [] };
    const { chunks, end } = encodeFrame(place, small, summary);
    await writeFile(incoming, [encodeStatus({ ...status, isNew: true }), ...chunks]);
    await fs.promises.rename(incoming, this.#journal);
    this.#adopt({ meta: head.meta, status, summaries: [summary], end });
  }

  #adopt({ meta, status, summaries, end }: State): void {
    this.meta = meta;
    this.#status = status;
    this.#end = end;
    this.#framesSinceIndex = summaries.length;
    this.#index = new RecordIndex();
    for (const summary of summaries) this.#index.apply(summary);
  }

  /** Once the journal is durable, says so in its status, and removes each file that it does not name. */
  async #settle(syncing: Promise<void> | undefined): Promise<void> {
    if (syncing) await syncing.then(() => this.#writeStatus(this.#status));
    this.isInDoubt = false;
    this.#sizes.clear();
    for (const file of fs.readdirSync(this.#directory.path))
      this.#sizes.set(file, fs.statSync(path.join(this.#directory.path, file)).size);
    await this.#removeDeadFiles();
  }

  async #removeDeadFiles(): Promise<void> {
    for (const file of this.#sizes.keys()) {
      if (file === JOURNAL || this.#index.liveBytesIn(file) > 0) continue;
      this.#sizes.delete(file);
      await removeUnused(path.join(this.#directory.path, file));
    }
  }

  /** False if the disk refused. The frames hold all that must last. */
  #writeStatus(status: JournalStatus): boolean {
    if (!this.#directory.isWritable) return false;
    try {
      return withFileSync(this.#journal, "r+", (fd) => fs.writeSync(fd, encodeStatus(status)) > 0);
    } catch {
      return false;
    }
  }
}

/** Makes a session's directory durable, and the names in it. */
async function syncNames(directory: string): Promise<void> {
  await Promise.all([syncDirectory(directory), syncDirectory(path.dirname(directory))]);
}
