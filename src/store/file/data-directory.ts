import fs from "node:fs";
import path from "node:path";
import { ConfigError } from "../../config/config.js";
import { lockDirectory } from "./directory-lock.js";
import { makeDirectory, OWNER_ONLY_DIRECTORY, removeUnused, syncDirectory, withFile, writeAt } from "./disk.js";

/** About what a few commits write. */
const PROBE = Buffer.alloc(64 * 1024, 1);

const UNWRITABLE = ["EROFS", "ENOSPC", "EDQUOT"];

/** The data directory, and this process's claim on it. On a read-only or full disk the claim may have to wait. */
export class DataDirectory {
  /** Holds a directory for each session. */
  readonly sessions: string;
  /** Holds the files of links. It is made with the first. */
  readonly links: string;
  readonly #path: string;
  #unlock: (() => Promise<void>) | undefined;
  #claiming: Promise<Error | undefined> | undefined;
  #probing: Promise<void> | undefined;

  constructor(dataDir: string) {
    this.#path = dataDir;
    this.sessions = path.join(dataDir, "sessions");
    this.links = path.join(dataDir, "link-files");
  }

  get isClaimed(): boolean {
    return this.#unlock !== undefined;
  }

  /** Resolves to the disk's refusal, if it takes no writes. Throws if another process has the directory. */
  async tryClaim(): Promise<Error | undefined> {
    if (this.isClaimed) return undefined;
    this.#claiming ??= this.#claim().finally(() => {
      this.#claiming = undefined;
    });
    return this.#claiming;
  }

  /** Throws unless this process may write. */
  async claim(): Promise<void> {
    const refusal = await this.tryClaim();
    if (refusal) throw refusal;
  }

  /** Throws unless a new file can be written. A file system sets the room aside at the write, so it needs no sync. */
  async probe(): Promise<void> {
    await this.claim();
    const file = path.join(this.sessions, "probe");
    this.#probing ??= withFile(file, "w", async (fd) => void (await writeAt(fd, 0, [PROBE]))).finally(async () => {
      await removeUnused(file);
      this.#probing = undefined;
    });
    return this.#probing;
  }

  async release(): Promise<void> {
    await this.#claiming?.catch(() => undefined);
    await this.#unlock?.();
  }

  async #claim(): Promise<Error | undefined> {
    try {
      await fs.promises.mkdir(this.#path, { recursive: true, mode: OWNER_ONLY_DIRECTORY });
      if (makeDirectory(this.sessions)) await syncDirectory(this.#path);
      this.#unlock = await lockDirectory(this.#path);
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      if (UNWRITABLE.includes(code) && fs.existsSync(this.#path)) return new Error(code);
      throw new ConfigError(`MORPH_DATA_DIR ${this.#path} cannot be used: ${message}.`);
    }
    if (this.isClaimed) return undefined;
    throw new ConfigError(
      `MORPH_DATA_DIR ${this.#path} is in use by another Morph. Stop that one, choose another directory, or set REDIS_URI to share sessions.`,
    );
  }
}
