import type { Redis } from "ioredis";
import type { Config } from "../../config/config.js";
import { checkFormat } from "../failure.js";
import { isSessionName, sessionName, tenantPrefix } from "../keys.js";
import type { Log } from "../open-store.js";
import type {
  Commit,
  Head,
  HeadOptions,
  Meta,
  Receipt,
  SessionKey,
  Store,
  Stored,
  Version,
  VersionResult,
} from "../store.js";
import { Announcements } from "./announcements.js";
import { type Client, createClient, firstConnection, primaries, withinLimit } from "./connection.js";
import { fromOriginal, type OriginalMeta } from "./original-meta.js";
import { KEY_KINDS, type ScriptName, scripts } from "./scripts.js";

const META_PREFIX = "morph:meta:";

type Argument = string | number | Buffer;
type ScriptCalls = Record<`morph_${ScriptName}Buffer`, (...values: Argument[]) => Promise<unknown>>;
type HeadReply = [json: Buffer, ttlMs: number, size: number, receipt: Buffer | null] | null;

/** Sessions in Redis, single or Cluster. Each method is one Lua script on keys that share a slot. */
export class RedisStore implements Store {
  readonly kind = "redis";
  readonly #config: Config;
  readonly #client: Client;
  readonly #announcements: Announcements;

  private constructor(config: Config, client: Client) {
    this.#config = config;
    this.#client = client;
    this.#announcements = new Announcements(config);
  }

  static async open(config: Config, log: Log): Promise<RedisStore> {
    const client = createClient(config);
    for (const { name, lua } of scripts) client.defineCommand(`morph_${name}`, { lua, numberOfKeys: KEY_KINDS.length });
    let lastFailure: string | undefined;
    client.on("error", ({ message }: Error) => {
      if (message !== lastFailure) log.warn({ reason: message }, "Redis at REDIS_URI is unavailable");
      lastFailure = message;
    });
    client.on("ready", () => {
      lastFailure = undefined;
      log.info({}, "Connected to Redis");
    });
    await firstConnection(client, config);
    return new RedisStore(config, client);
  }

  head(key: SessionKey, options: HeadOptions = {}): Promise<Head | undefined> {
    return this.#head(this.#id(key), options);
  }

  async load(key: SessionKey, version?: string): Promise<Stored | undefined> {
    const values = version === undefined ? [] : [version];
    const reply = await this.#run<[Buffer, Buffer] | null>("load", this.#id(key), values, this.#config.maxFileSize);
    return reply ? { meta: checkFormat(JSON.parse(String(reply[0]))), docx: reply[1] } : undefined;
  }

  async replace(upload: Stored, repeatedRevision = ""): Promise<boolean> {
    const { lastGoodRevision, ttlSeconds } = upload.meta;
    return (await this.#send("replace", upload, [lastGoodRevision, ttlSeconds, repeatedRevision])) === 1;
  }

  async commit(commit: Commit): Promise<boolean> {
    const { expectedRevision, receipt } = commit;
    const values = [expectedRevision, receipt.id, receipt.commitId, JSON.stringify(receipt)];
    return (await this.#send("commit", commit, values)) === 1;
  }

  async forgetReceipt(key: SessionKey, { id, commitId }: Receipt): Promise<void> {
    await this.#run("forgetReceipt", this.#id(key), [id, commitId]);
  }

  async lease(key: SessionKey, commitId: string, milliseconds: number): Promise<boolean> {
    return (await this.#run("lease", this.#id(key), [commitId, Math.ceil(milliseconds)])) === 1;
  }

  async delete(key: SessionKey): Promise<boolean> {
    return (await this.#run("delete", this.#id(key), [])) === 1;
  }

  async list(tenant: string): Promise<Head[]> {
    const pattern = META_PREFIX + (this.#hasPlainKeys(tenant) ? "*" : `{${tenantPrefix(tenant)}*`);
    const heads = new Map<string, Head>();
    for (const node of primaries(this.#client)) {
      for await (const keys of this.#scan(node, pattern)) {
        for (const head of await Promise.all(keys.map((key) => this.#head(key.slice(META_PREFIX.length), {})))) {
          if (head?.meta.tenant === tenant) heads.set(head.meta.sessionId, head);
        }
      }
    }
    return [...heads.values()];
  }

  async saveVersion(name: string, version: Stored, max: number): Promise<VersionResult> {
    return String(await this.#send("saveVersion", version, [name, max])) as VersionResult;
  }

  async listVersions(key: SessionKey): Promise<Version[]> {
    const reply = await this.#run<[Buffer, Buffer][]>("listVersions", this.#id(key), []);
    return reply.map(([name, json]) => ({ name: String(name), meta: checkFormat(JSON.parse(String(json))) }));
  }

  async deleteVersion(key: SessionKey, name: string): Promise<boolean> {
    return (await this.#run<number>("deleteVersion", this.#id(key), [name])) > 0;
  }

  watch(key: SessionKey, listener: () => void): Promise<() => void> {
    return this.#announcements.watch(META_PREFIX + this.#id(key), listener);
  }

  async ping(): Promise<void> {
    await withinLimit(Promise.all(primaries(this.#client).map((node) => node.ping())), this.#config);
  }

  async close(): Promise<void> {
    this.#announcements.close();
    // Redis answers in order, so once it has answered this, it has everything that was sent before.
    await this.ping().catch(() => undefined);
    this.#client.disconnect();
  }

  async #head(id: string, options: HeadOptions): Promise<Head | undefined> {
    const reply = await this.#run<HeadReply>("head", id, [options.renew ? 1 : 0, options.receiptId ?? ""]);
    if (!reply) return undefined;
    const [json, ttlMs, size, receipt] = reply;
    const meta = JSON.parse(String(json)) as Meta | OriginalMeta;
    if (meta.format !== undefined) {
      const expiresAt = Date.now() + ttlMs;
      return { meta: checkFormat(meta), expiresAt, receipt: receipt ? JSON.parse(String(receipt)) : undefined };
    }
    const adopted = fromOriginal(meta, { tenant: "", sessionId: id }, size, this.#config.ttlSeconds);
    await this.#run("adopt", id, [json, JSON.stringify(adopted), adopted.ttlSeconds]);
    return this.#head(id, options);
  }

  async *#scan(node: Redis, pattern: string): AsyncGenerator<string[]> {
    let cursor = "0";
    do {
      const [next, keys] = await withinLimit(node.scan(cursor, "MATCH", pattern, "COUNT", 1000), this.#config);
      cursor = next;
      yield keys;
    } while (cursor !== "0");
  }

  #send(script: ScriptName, { meta, docx }: Stored, values: Argument[]): Promise<unknown> {
    const bytes = Buffer.from(docx.buffer, docx.byteOffset, docx.byteLength);
    return this.#run(script, this.#id(meta), [JSON.stringify(meta), bytes, ...values], bytes.length);
  }

  #run<T>(script: ScriptName, id: string, values: Argument[], bytes = 0): Promise<T> {
    const keys = KEY_KINDS.map((kind) => `morph:${kind}:${id}`);
    const call = (this.#client as unknown as ScriptCalls)[`morph_${script}Buffer`](...keys, ...values);
    return withinLimit(call as Promise<T>, this.#config, bytes);
  }

  /** What stands for a session in its keys. An id that could pass for another session's hash is hashed too. */
  #id(key: SessionKey): string {
    const { tenant, sessionId } = key;
    const isPlain = this.#hasPlainKeys(tenant) && sessionId.isWellFormed() && !isSessionName(sessionId.slice(1, -1));
    return isPlain ? sessionId : `{${sessionName(key)}}`;
  }

  #hasPlainKeys(tenant: string): boolean {
    return tenant === "" && !this.#config.redisCluster;
  }
}
