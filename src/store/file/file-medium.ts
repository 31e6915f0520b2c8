import { access, constants, mkdir, readdir, rm, stat } from "node:fs/promises";
import path from "node:path";
import { ConfigError } from "../../config/config.js";
import { isSessionName } from "../keys.js";
import { addBounded, type LocalSession, type Medium } from "../local-store.js";
import type { Stored } from "../store.js";
import { lockDirectory } from "./directory-lock.js";
import { OWNER_ONLY_DIRECTORY, syncDirectory, unlessMissing } from "./durable.js";
import { FileSession, UPLOAD_FILE } from "./file-session.js";

/** How many sessions' metas stay in memory. The others are read from disk again when they are asked for. */
const MAX_KNOWN = 4096;

/** A data directory, with one directory in it for each session. */
export class FileMedium implements Medium {
  readonly kind = "file";
  readonly #root: string;
  readonly #known = new Map<string, FileSession>();
  readonly close: () => Promise<void>;

  private constructor(root: string, unlock: () => Promise<void>) {
    this.#root = root;
    this.close = unlock;
  }

  static async open(dataDir: string): Promise<FileMedium> {
    const root = path.join(dataDir, "sessions");
    const unlock = await mkdir(root, { recursive: true, mode: OWNER_ONLY_DIRECTORY })
      .then(() => syncDirectory(dataDir))
      .then(() => lockDirectory(dataDir))
      .catch((error: Error) => {
        throw new ConfigError(`MORPH_DATA_DIR ${dataDir} cannot be used: ${error.message}.`);
      });
    if (unlock) return new FileMedium(root, unlock);
    throw new ConfigError(
      `MORPH_DATA_DIR ${dataDir} is in use by another Morph. Stop that one, choose another directory, or set REDIS_URI to share sessions.`,
    );
  }

  async find(name: string): Promise<LocalSession | undefined> {
    const known = this.#known.get(name);
    const session = known && !known.isInDoubt ? known : await FileSession.recover(this.#directory(name));
    if (session) addBounded(this.#known, name, session, MAX_KNOWN);
    else await this.#clear(name);
    return session;
  }

  async start(name: string, upload: Stored, earlier?: LocalSession): Promise<void> {
    this.#known.delete(name);
    if (!earlier) await mkdir(this.#directory(name), { recursive: true, mode: OWNER_ONLY_DIRECTORY });
    const session = await FileSession.start(this.#directory(name), upload, earlier?.meta);
    if (!earlier) await syncDirectory(this.#root);
    addBounded(this.#known, name, session, MAX_KNOWN);
  }

  async remove(name: string): Promise<void> {
    this.#known.delete(name);
    await rm(path.join(this.#directory(name), UPLOAD_FILE), { force: true });
    await unlessMissing(syncDirectory(this.#directory(name)));
    await this.#clear(name);
  }

  async names(): Promise<string[]> {
    return (await readdir(this.#root)).filter(isSessionName);
  }

  async mayHaveExpired(name: string): Promise<boolean> {
    const upload = await stat(path.join(this.#directory(name), UPLOAD_FILE)).catch(() => undefined);
    return (upload?.mtimeMs ?? 0) <= Date.now();
  }

  ping(): Promise<void> {
    return access(this.#root, constants.W_OK);
  }

  /** Removes what is left of a session that does not exist, such as after a crash in its upload or removal. */
  async #clear(name: string): Promise<void> {
    this.#known.delete(name);
    await rm(this.#directory(name), { recursive: true, force: true });
  }

  #directory(name: string): string {
    return path.join(this.#root, name);
  }
}
