import fs from "node:fs";
import path from "node:path";
import type { Config } from "../../config/config.js";
import type { CatalogEntry } from "../catalog.js";
import { isDamage } from "../failure.js";
import { isSessionName } from "../keys.js";
import type { LocalSession, Medium } from "../local-store.js";
import type { Log } from "../open-store.js";
import type { Head, Update } from "../store.js";
import { DataDirectory } from "./data-directory.js";
import { isMissing, makeDirectory, syncDirectory, unlessMissing, withFileSync } from "./disk.js";
import { FileSession, type SessionDirectory } from "./file-session.js";
import { catalogFormat1, readFormat1, UPLOAD_FILE } from "./format-1/session.js";
import { JOURNAL, JournalReader } from "./journal.js";
import { LinkFiles } from "./link-files.js";
import { OriginalDirectories } from "./original-directories.js";
import { RecentMap } from "./recent-map.js";
import type { Records } from "./record-files.js";
import { type EarlierSession, headOfEarlier, UnmigratedSession } from "./unmigrated-session.js";

/** The memory for sessions' metas and indexes. Those that do not fit are read again when they are asked for. */
const MAX_KNOWN_BYTES = 64 * 1024 * 1024;
const BYTES_PER_SESSION = 8 * 1024;

/** How many reports of damage are remembered, so as not to repeat them. */
const MAX_REPORTED = 10_000;

/** A data directory, with one directory in it for each session. */
export class FileMedium implements Medium {
  readonly kind = "file";
  readonly links: LinkFiles;
  readonly #data: DataDirectory;
  readonly #originals: OriginalDirectories;
  readonly #config: Config;
  readonly #log: Log;
  readonly #known = new RecentMap<FileSession | UnmigratedSession>(MAX_KNOWN_BYTES);
  readonly #reported = new RecentMap<true>(MAX_REPORTED);

  private constructor(data: DataDirectory, originals: OriginalDirectories, config: Config, log: Log) {
    this.links = new LinkFiles(data);
    this.#data = data;
    this.#originals = originals;
    this.#config = config;
    this.#log = log;
  }

  static async open(config: Config, log: Log): Promise<FileMedium> {
    const data = new DataDirectory(config.dataDir);
    const refusal = await data.tryClaim();
    if (refusal) log.warn({ reason: refusal.message }, "MORPH_DATA_DIR takes no writes, so sessions can only be read");
    return new FileMedium(data, await OriginalDirectories.in(config.dataDir), config, log);
  }

  find(name: string): Promise<LocalSession | undefined> {
    return this.#reading(name, async () => {
      const known = this.#known.get(name);
      if (known instanceof FileSession && !known.isInDoubt) return this.#remember(name, known);
      const directory = this.#directory(name);
      // Every upload asks for a session that is not there, which this tells without a failed read of each format.
      if (!known && !this.#originals.has(name) && !fs.statSync(directory.path, { throwIfNoEntry: false }))
        return undefined;
      const session = await unlessMissing(FileSession.open(directory));
      // Without the claim, another process could change it between two calls.
      if (session) return directory.isWritable ? this.#remember(name, session) : session;
      return known instanceof UnmigratedSession ? this.#remember(name, known) : this.#migrate(name);
    });
  }

  head(name: string): Promise<Head | undefined> {
    return this.#reading(name, async () => {
      const known = this.#known.get(name);
      const head = known instanceof FileSession && !known.isInDoubt ? known : this.#journalHead(name);
      const earlier = head ? undefined : await this.#readEarlier(name);
      return earlier ? headOfEarlier(earlier, this.#config) : head;
    });
  }

  async start(name: string, { meta, put = new Map() }: Update, expiresAt: number): Promise<void> {
    await this.#create(name, { meta, expiresAt }, put);
  }

  async remove(name: string): Promise<void> {
    await this.#data.claim();
    this.#known.delete(name);
    // What a migration left goes first, or a crash here would bring that older session back.
    await this.#originals.remove(name);
    for (const file of [UPLOAD_FILE, JOURNAL]) {
      await unlessMissing(fs.promises.unlink(this.#path(name, file)).then(() => syncDirectory(this.#path(name))));
    }
    await fs.promises.rm(this.#path(name), { recursive: true, force: true });
  }

  async survey(): Promise<Iterable<CatalogEntry>> {
    return this.#catalog(((await unlessMissing(fs.promises.readdir(this.#data.sessions))) ?? []).filter(isSessionName));
  }

  expiryOfDamaged(name: string): number {
    const status = this.#withJournal(name, (reader) => reader.status());
    if (status) return status.expiresAt;
    // Each use of a session touches one of these. One of the original service's has neither, and no expiry.
    const [touched] = [JOURNAL, UPLOAD_FILE].flatMap(
      (file) => fs.statSync(this.#path(name, file), { throwIfNoEntry: false }) ?? [],
    );
    return (touched?.mtimeMs ?? Infinity) + 1000 * this.#config.maxTtlSeconds;
  }

  ping(): Promise<void> {
    return this.#data.probe();
  }

  close(): Promise<void> {
    return this.#data.release();
  }

  *#catalog(names: readonly string[]): Iterable<CatalogEntry> {
    for (const name of names) {
      let entry: CatalogEntry | undefined;
      try {
        const head = this.#journalHead(name);
        entry = head ? { name, key: head.meta, expiresAt: head.expiresAt } : catalogFormat1(this.#path(name), name);
      } catch {
        // The sweep looks at it again, and reports what is wrong.
      }
      yield entry ?? { name, key: undefined, expiresAt: 0 };
    }
    yield* this.#originals.catalog();
  }

  async #migrate(name: string): Promise<LocalSession | undefined> {
    const earlier = await this.#readEarlier(name);
    if (!earlier) return undefined;
    const versions = await earlier.readVersions();
    if (earlier.isDocumentDamaged) this.#reportDamage(name, "The latest commit");
    else if (earlier.hasBadSlot) this.#reportDamage(name, "An older commit, or a write that was cut short");
    if ([...versions.values()].includes(undefined)) this.#reportDamage(name, "A version");
    const save = (head: Head, records: Records): Promise<FileSession> => this.#create(name, head, records);
    const session = new UnmigratedSession(earlier, versions, this.#config, save);
    return session.expiresAt <= Date.now() ? session : session.save().catch(() => this.#remember(name, session));
  }

  async #readEarlier(name: string): Promise<EarlierSession | undefined> {
    return (await readFormat1(this.#path(name))) ?? this.#originals.read(name);
  }

  async #create(name: string, head: Head, records: Records): Promise<FileSession> {
    await this.#data.claim();
    makeDirectory(this.#path(name));
    const session = this.#remember(name, await FileSession.create(this.#directory(name), head, records));
    await this.#originals.remove(name).catch(() => undefined);
    return session;
  }

  #journalHead(name: string): Head | undefined {
    const replayed = this.#withJournal(name, (reader) => reader.replay("latest"));
    return replayed && { meta: replayed.meta, expiresAt: replayed.status.expiresAt };
  }

  #withJournal<T>(name: string, work: (reader: JournalReader) => T): T | undefined {
    try {
      return withFileSync(this.#path(name, JOURNAL), "r", (fd) => work(new JournalReader(fd)));
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  /** Takes the claim first if that has become possible, and logs the damage that the work finds. */
  async #reading<T>(name: string, work: () => Promise<T>): Promise<T> {
    try {
      await this.#data.tryClaim();
      return await work();
    } catch (error) {
      if (isDamage(error)) this.#reportDamage(name, (error as Error).message);
      throw error;
    }
  }

  /** It names the directory, as the id of a live session gives access to it. */
  #reportDamage(name: string, what: string): void {
    if (this.#reported.get(name + what)) return;
    this.#reported.set(name + what, true);
    this.#log.warn({ directory: name, what }, "session damaged");
  }

  #remember<S extends FileSession | UnmigratedSession>(name: string, session: S): S {
    this.#known.set(name, session, BYTES_PER_SESSION + session.heldBytes);
    return session;
  }

  #directory(name: string): SessionDirectory {
    const reportDamage = (what: string): void => this.#reportDamage(name, what);
    return { path: this.#path(name), isWritable: this.#data.isClaimed, reportDamage };
  }

  #path(name: string, file = ""): string {
    return path.join(this.#data.sessions, name, file);
  }
}
