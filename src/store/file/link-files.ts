import fs from "node:fs";
import path from "node:path";
import type { LinkMedium, PlacedEntry } from "../local-links.js";
import type { DataDirectory } from "./data-directory.js";
import { makeDirectory, removeUnused, syncDirectory, unlessMissing, writeFile } from "./disk.js";

const ENTRY_FILE = /^([\w-]+)\.([\w-]+)\.(\d+)$/;

/** An entry is written here first, so that a crash leaves none half written. Only one is written at a time. */
const UNFINISHED = "unfinished";

/** One file for each entry, named by its group, its name and its expiry. */
export class LinkFiles implements LinkMedium {
  readonly #data: DataDirectory;

  constructor(data: DataDirectory) {
    this.#data = data;
  }

  async survey(): Promise<PlacedEntry[]> {
    const { links, isClaimed } = this.#data;
    if (isClaimed) await removeUnused(path.join(links, UNFINISHED));
    const files = (await unlessMissing(fs.promises.readdir(links))) ?? [];
    return files.flatMap((file) => {
      const [, group, name, expiresAt] = ENTRY_FILE.exec(file) ?? [];
      if (!group || !name) return [];
      return { group, name, size: fs.statSync(path.join(links, file)).size, expiresAt: Number(expiresAt) };
    });
  }

  async write(entry: PlacedEntry, bytes: Uint8Array): Promise<void> {
    const { links } = this.#data;
    await this.#data.claim();
    if (makeDirectory(links)) await syncDirectory(path.dirname(links));
    await writeFile(path.join(links, UNFINISHED), [bytes]);
    await fs.promises.rename(path.join(links, UNFINISHED), this.#path(entry));
    await syncDirectory(links);
  }

  read(entry: PlacedEntry): Promise<Uint8Array | undefined> {
    return unlessMissing(fs.promises.readFile(this.#path(entry)));
  }

  async remove(entry: PlacedEntry): Promise<void> {
    await this.#data.claim();
    await unlessMissing(fs.promises.unlink(this.#path(entry)));
  }

  #path({ group, name, expiresAt }: PlacedEntry): string {
    return path.join(this.#data.links, `${group}.${name}.${expiresAt}`);
  }
}
