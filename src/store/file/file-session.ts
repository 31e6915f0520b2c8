import { utimesSync } from "node:fs";
import { readdir, rm, stat, unlink } from "node:fs/promises";
import path from "node:path";
import { damaged } from "../failure.js";
import { digest } from "../keys.js";
import type { LocalSession } from "../local-store.js";
import { type Commit, type Meta, ORIGINAL, type Receipt, type Stored, type Version } from "../store.js";
import { overwrite, replaceFile, syncDirectory, unlessMissing } from "./durable.js";
import { ReceiptJournal } from "./receipt-journal.js";
import { encodeRecord, type FileRecord, readRecord } from "./record.js";

/** The upload's record. A session exists while this file does, and expires at its modification time. */
export const UPLOAD_FILE = "original";
const SLOTS = ["slot-a", "slot-b"] as const;
const VERSION_PREFIX = "version-";

/**
 * A session's directory. Commits overwrite two slots in turn, and the current document is the whole record with the
 * highest revision. A write that is cut short therefore spoils only the revision before the current one.
 */
export class FileSession implements LocalSession {
  meta: Meta;
  expiresAt = 0;
  /** Set while a commit is under way, and left set if it fails: then only the disk knows what is current. */
  isInDoubt = false;
  readonly #directory: string;
  readonly #receipts: ReceiptJournal;
  #currentFile: string;

  private constructor(directory: string, currentFile: string, meta: Meta) {
    this.#directory = directory;
    this.#currentFile = currentFile;
    this.meta = meta;
    this.#receipts = new ReceiptJournal(this.#path(journalFile(meta)));
  }

  static async start(directory: string, upload: Stored, earlier?: Meta): Promise<FileSession> {
    const session = new FileSession(directory, UPLOAD_FILE, upload.meta);
    await session.putVersion(ORIGINAL, upload);
    session.renew();
    for (const file of earlier ? [...SLOTS, journalFile(earlier)] : []) await rm(session.#path(file), { force: true });
    return session;
  }

  static async recover(directory: string): Promise<FileSession | undefined> {
    const upload = await unlessMissing(stat(path.join(directory, UPLOAD_FILE)));
    if (!upload) return undefined;
    let current: { file: string; record: FileRecord } | undefined;
    let tornSlots = 0;
    for (const file of [UPLOAD_FILE, ...SLOTS]) {
      const record = await readRecord(path.join(directory, file));
      if (record === "torn") tornSlots += Number(file !== UPLOAD_FILE);
      else if (record && revisionOf(record) > revisionOf(current?.record)) current = { file, record };
    }
    // A crash spoils one slot at most. With both gone, the upload would pass for the document without its edits.
    if (!current || tornSlots === SLOTS.length) throw damaged();
    const { meta, receipt } = current.record;
    const session = new FileSession(directory, current.file, meta);
    session.expiresAt = Math.max(Math.round(upload.mtimeMs), Date.parse(meta.lastGoodAt) + 1000 * meta.ttlSeconds);
    await session.#receipts.recover(receipt);
    return session;
  }

  renew(): void {
    this.expiresAt = Date.now() + 1000 * this.meta.ttlSeconds;
    utimesSync(this.#path(UPLOAD_FILE), this.expiresAt / 1000, this.expiresAt / 1000);
  }

  async load(version?: string): Promise<Stored | undefined> {
    const record = await this.#read(version === undefined ? this.#currentFile : versionFile(version));
    if (!record && version === undefined) throw damaged();
    return record && { meta: record.meta, docx: record.docx };
  }

  async commit(commit: Commit): Promise<void> {
    const slot = this.#currentFile === SLOTS[0] ? SLOTS[1] : SLOTS[0];
    this.isInDoubt = true;
    await this.#receipts.flush();
    await overwrite(this.#path(slot), encodeRecord(commit));
    this.#currentFile = slot;
    this.meta = commit.meta;
    this.#receipts.add(commit.receipt);
    await this.#receipts.compact();
    this.isInDoubt = false;
  }

  receipt(id: string): Promise<Receipt | undefined> {
    return this.#receipts.find(id);
  }

  forgetReceipt(receipt: Receipt): void {
    this.#receipts.forget(receipt);
  }

  async versions(): Promise<Version[]> {
    const versions: Version[] = [];
    for (const file of await readdir(this.#directory)) {
      const record = file === UPLOAD_FILE || file.startsWith(VERSION_PREFIX) ? await this.#read(file) : undefined;
      if (record?.name !== undefined) versions.push({ name: record.name, meta: record.meta });
    }
    return versions;
  }

  putVersion(name: string, { meta, docx }: Stored): Promise<void> {
    return replaceFile(this.#path(versionFile(name)), encodeRecord({ name, meta, docx }));
  }

  async deleteVersion(name: string): Promise<boolean> {
    const existed = await unlessMissing(unlink(this.#path(versionFile(name))).then(() => true));
    await syncDirectory(this.#directory);
    return existed ?? false;
  }

  async #read(file: string): Promise<FileRecord | undefined> {
    const record = await readRecord(this.#path(file));
    if (record === "torn") throw damaged();
    return record;
  }

  #path(file: string): string {
    return this.#directory + path.sep + file;
  }
}

function versionFile(name: string): string {
  return name === ORIGINAL ? UPLOAD_FILE : VERSION_PREFIX + digest(name);
}

/** Each upload has its own journal, so the rename that commits an upload also retires the earlier receipts. */
function journalFile(meta: Meta): string {
  return `receipts-${meta.uploadRevision}`;
}

function revisionOf(record: FileRecord | undefined): number {
  return Number(record?.meta.lastGoodRevision ?? -1);
}
