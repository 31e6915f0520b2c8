import fs from "node:fs";
import path from "node:path";
import { unescape as unescapeId } from "node:querystring";
import type { CatalogEntry } from "../catalog.js";
import { damaged } from "../failure.js";
import { sessionName } from "../keys.js";
import type { SessionKey } from "../meta.js";
import { fromOriginal, type OriginalMeta } from "../original-service.js";
import { ORIGINAL } from "../records.js";
import { DEFAULT_TTL_SECONDS } from "../ttl.js";
import { removeUnused, syncDirectory, unlessMissing } from "./disk.js";
import type { EarlierSession } from "./unmigrated-session.js";

const META = "meta.json";
const CURRENT = "last-good.docx";
const UPLOADED = "original.docx";

/**
 * The original service's sessions in a data directory: a directory for each, named by its URI-encoded id. They are
 * found by listing it, so no caller's id becomes a path. They do not expire before they are migrated.
 */
export class OriginalDirectories {
  readonly #byName = new Map<string, { key: SessionKey; directory: string }>();

  static async in(dataDir: string): Promise<OriginalDirectories> {
    const found = new OriginalDirectories();
    for (const entry of await fs.promises.readdir(dataDir)) {
      const directory = path.join(dataDir, entry);
      if (![META, CURRENT].every((file) => fs.existsSync(path.join(directory, file)))) continue;
      const key = { tenant: "", sessionId: unescapeId(entry) };
      found.#byName.set(sessionName(key), { key, directory });
    }
    return found;
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  catalog(): CatalogEntry[] {
    return [...this.#byName].map(([name, { key }]) => ({ name, key, expiresAt: Infinity }));
  }

  async read(name: string): Promise<EarlierSession | undefined> {
    const found = this.#byName.get(name);
    if (!found) return undefined;
    const [json, docx, uploaded] = await Promise.all(
      [META, CURRENT, UPLOADED].map((file) => unlessMissing(fs.promises.readFile(path.join(found.directory, file)))),
    );
    if (!json || !docx) return undefined;
    const uploadMeta = fromOriginal(parseMeta(json), found.key, docx.length, DEFAULT_TTL_SECONDS);
    // It does not say whether the document was edited, so one that differs from its upload counts as unexported work.
    const meta = uploaded?.equals(docx) ? uploadMeta : { ...uploadMeta, uploadRevision: "0" };
    const readVersions = async () => new Map(uploaded && [[ORIGINAL, { meta: uploadMeta, docx: uploaded }]]);
    return { meta, docx, receipts: [], expiresAt: undefined, readVersions };
  }

  /** Removes the service's own files, and their directory if that leaves it empty. */
  async remove(name: string): Promise<void> {
    const directory = this.#byName.get(name)?.directory;
    if (!directory) return;
    await unlessMissing(fs.promises.unlink(path.join(directory, META)).then(() => syncDirectory(directory)));
    this.#byName.delete(name);
    for (const file of [CURRENT, UPLOADED]) await removeUnused(path.join(directory, file));
    await fs.promises.rmdir(directory).catch(() => undefined);
  }
}

function parseMeta(json: Buffer): OriginalMeta {
  try {
    const meta = JSON.parse(json.toString()) as OriginalMeta;
    if (typeof meta.user.username === "string") return meta;
  } catch {
    // It is no JSON, or has no user.
  }
  throw damaged("The session's meta.json");
}
