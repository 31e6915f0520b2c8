import type { Config } from "../../config/config.js";
import { asBuffer } from "../../ooxml/as-buffer.js";
import type { LinkEntry, LinkStore } from "../link-store.js";
import type { Client } from "./connection.js";
import { defineScripts, type RunScript } from "./scripts.js";

/** A group is one hash, which lasts as long as its latest entry. The field `@name` has the expiry of `name`. */
const scripts = {
  // The client may send a script again after a lost connection, so the same entry counts as added.
  addLink: `
local name, bytes, expiresAt, timeLeft = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local stored = redis.call('HGET', KEYS[1], '@' .. name)
if stored then return (stored == expiresAt and redis.call('HGET', KEYS[1], name) == bytes) and 1 or 0 end
redis.call('HSET', KEYS[1], name, bytes, '@' .. name, expiresAt)
if redis.call('PTTL', KEYS[1]) < timeLeft then redis.call('PEXPIRE', KEYS[1], timeLeft) end
return 1`,
  readLink: `return redis.call('HGET', KEYS[1], ARGV[1])`,
  listLinks: `
local entries = {}
for _, name in ipairs(redis.call('HKEYS', KEYS[1])) do
  local expiresAt = redis.call('HGET', KEYS[1], '@' .. name)
  if expiresAt then table.insert(entries, { name, redis.call('HSTRLEN', KEYS[1], name), expiresAt }) end
end
return entries`,
  removeLinks: `for _, name in ipairs(ARGV) do redis.call('HDEL', KEYS[1], name, '@' .. name) end`,
};

const keysOf = (group: string): string[] => [`morph:links:${group}`];

export class RedisLinks implements LinkStore {
  readonly #run: RunScript<keyof typeof scripts>;
  readonly #maxFileSize: number;

  constructor(client: Client, config: Config) {
    this.#run = defineScripts(client, config, scripts);
    this.#maxFileSize = config.maxFileSize;
  }

  async add(group: string, name: string, bytes: Uint8Array, expiresAt: number): Promise<boolean> {
    const buffer = asBuffer(bytes);
    const values = [name, buffer, expiresAt, Math.max(1, expiresAt - Date.now())];
    return (await this.#run("addLink", keysOf(group), values, bytes.length)) === 1;
  }

  async read(group: string, name: string): Promise<Uint8Array | undefined> {
    return (await this.#run<Buffer | null>("readLink", keysOf(group), [name], this.#maxFileSize)) ?? undefined;
  }

  async list(group: string): Promise<LinkEntry[]> {
    const entries = await this.#run<[Buffer, number, Buffer][]>("listLinks", keysOf(group), []);
    return entries.map(([name, size, expiresAt]) => ({
      name: String(name),
      size,
      expiresAt: Number(String(expiresAt)),
    }));
  }

  async remove(group: string, names: readonly string[]): Promise<void> {
    await this.#run("removeLinks", keysOf(group), [...names]);
  }
}
