import type { Config } from "../../config/config.js";
import { ignore } from "../failure.js";
import type { SessionKey } from "../meta.js";
import type { Log } from "../open-store.js";
import type { Head, SessionPageRequest } from "../store.js";
import type { Client } from "./connection.js";
import { INDEX_KEYS, indexScripts } from "./index-scripts.js";
import { scanSessions } from "./scan.js";
import { type Argument, defineScripts, type RunScript } from "./scripts.js";

const SWEEP_MS = 60_000;

/** Each entry is compared with its session at least this often, as an update can bring the expiry forward. */
const CHECK_MS = 10 * 60_000;

/** A scan this often finds the sessions whose entries were lost, or that a server without an index stored. */
const SCAN_MS = 3600_000;

const BATCH = 500;

/** A session's head, without renewing or migrating it. */
export type Peek = (key: SessionKey) => Promise<Head | "unreadable" | undefined>;

/**
 * Every tenant's session ids in order. On a Cluster it cannot change together with a session, so it may name sessions
 * that are gone, and two rules keep it from missing one: a session is entered after it is created, and looked for
 * again after its entry is removed.
 */
export class SessionIndex {
  readonly #client: Client;
  readonly #config: Config;
  readonly #log: Log;
  readonly #peek: Peek;
  readonly #runScript: RunScript<keyof typeof indexScripts>;
  readonly #sweeper = setInterval(() => this.sweep().catch(ignore), SWEEP_MS).unref();
  #lastScan = Promise.resolve(undefined);
  #nextScan: Promise<Buffer[]> | undefined;
  #hasScanned = false;
  #hasMissedEntry = false;

  constructor(client: Client, config: Config, log: Log, peek: Peek) {
    this.#client = client;
    this.#config = config;
    this.#log = log;
    this.#peek = peek;
    this.#runScript = defineScripts(client, config, indexScripts);
  }

  /** Never fails: an entry that cannot be stored is found by a scan, before this process next lists. */
  async add(key: SessionKey, expiresInMs: number): Promise<void> {
    await this.#run("addEntries", entryArguments(key, expiresInMs)).catch(() => {
      this.#hasMissedEntry = true;
    });
  }

  /** Makes the entry agree with a session that may or may not have been stored. It never fails. */
  async refresh(key: SessionKey): Promise<void> {
    if (!(await this.#addIfPresent(key))) await this.remove(key);
  }

  /** Removes the entry of a session that was deleted. One that stays is removed when it is due. */
  async remove(key: SessionKey): Promise<void> {
    if ((await this.#run("removeEntry", [memberOf(key), 1]).catch(ignore)) === 1) await this.#addIfPresent(key);
  }

  /** Takes note that there is no such session. If its entry is due it has expired, which one process logs. */
  async noteMissing(key: SessionKey): Promise<boolean> {
    if ((await this.#run("removeEntry", [memberOf(key), 0]).catch(ignore)) !== 1) return false;
    this.#log.info({ tenant: key.tenant, sessionId: key.sessionId }, "session expired");
    await this.#addIfPresent(key);
    return true;
  }

  async list(tenant: string, { after = "", limit = Number.POSITIVE_INFINITY }: SessionPageRequest): Promise<Head[]> {
    const heads: Head[] = [];
    const end = endOfTenant(tenant);
    let last = memberOf({ tenant, sessionId: after });
    let scanned = this.#hasMissedEntry ? await this.#scan() : undefined;
    for (let count = Math.min(limit, BATCH); heads.length < limit; count = Math.min(2 * count, BATCH)) {
      let members = scanned ? null : await this.#entriesBetween(last, end, count);
      if (!members) {
        scanned ??= await this.#scan();
        members = scanned.filter((member) => member.compare(last) > 0 && member.compare(end) < 0).slice(0, count);
      }
      for (const head of await Promise.all(members.map((member) => this.#headOf(keyOf(member))))) {
        if (head) heads.push(head);
      }
      if (members.length < count) break;
      last = members.at(-1) as Buffer;
    }
    return heads.slice(0, limit);
  }

  /** Compares the entries that are due with their sessions, and scans if it is time to. */
  async sweep(): Promise<void> {
    for (;;) {
      const [sinceScanMs, members] = await this.#run<[number, Buffer[]]>("dueEntries", [BATCH]);
      const changed = await Promise.all(members.map((member) => this.#check(keyOf(member))));
      if (members.length === BATCH && changed.includes(true)) continue;
      if (sinceScanMs > SCAN_MS || this.#hasMissedEntry || !this.#hasScanned) await this.#scan();
      return;
    }
  }

  close(): void {
    clearInterval(this.#sweeper);
  }

  /** Whether the entry was removed or put off. */
  async #check(key: SessionKey): Promise<boolean> {
    const head = await this.#peek(key);
    if (!head) return this.noteMissing(key);
    return this.#run("addEntries", entryArguments(key, timeLeftOf(head))).then(
      () => true,
      () => false,
    );
  }

  async #headOf(key: SessionKey): Promise<Head | undefined> {
    const head = await this.#peek(key);
    if (!head) void this.noteMissing(key);
    return head === "unreadable" ? undefined : head;
  }

  /** False if the session is known to be gone. */
  async #addIfPresent(key: SessionKey): Promise<boolean> {
    try {
      const head = await this.#peek(key);
      if (head) await this.add(key, timeLeftOf(head));
      return head !== undefined;
    } catch {
      this.#hasMissedEntry = true;
      return true;
    }
  }

  #entriesBetween(after: Buffer, before: Buffer, count: number): Promise<Buffer[] | null> {
    const bounds = [after, before].map((member) => Buffer.concat([Buffer.from("("), member]));
    return this.#run("entriesBetween", [...bounds, count]);
  }

  /** The members of all sessions, in order. Calls that come during a scan share the next, as it may have passed theirs. */
  #scan(): Promise<Buffer[]> {
    this.#nextScan ??= this.#lastScan.then(() => {
      this.#nextScan = undefined;
      return this.#scanAndStore();
    });
    this.#lastScan = this.#nextScan.then(ignore, ignore);
    return this.#nextScan;
  }

  /** It answers even where Redis is too full to store what it found, or is read-only. */
  async #scanAndStore(): Promise<Buffer[]> {
    const hadMissedEntry = this.#hasMissedEntry;
    this.#hasMissedEntry = false;
    const found = new Map<string, Buffer>();
    let created = await this.#run<Buffer>("startScan", []).catch(ignore);
    let isStored = false;
    try {
      for await (const keys of scanSessions(this.#client, this.#config)) {
        const members = keys.map(memberOf);
        for (const member of members) found.set(member.toString("latin1"), member);
        if (created) await this.#run("addScanned", [CHECK_MS, ...members]).catch(() => (created = undefined));
      }
      isStored = !!created && (await this.#run("endScan", [created]).catch(ignore)) === null;
    } finally {
      this.#hasScanned ||= isStored;
      this.#hasMissedEntry ||= hadMissedEntry && !isStored;
    }
    return [...found.values()].sort(Buffer.compare);
  }

  #run<T>(name: keyof typeof indexScripts, values: Argument[]): Promise<T> {
    return this.#runScript(name, INDEX_KEYS, values);
  }
}

const timeLeftOf = (head: Head | "unreadable"): number =>
  head === "unreadable" ? CHECK_MS : head.expiresAt - Date.now();

const entryArguments = (key: SessionKey, expiresInMs: number): Argument[] => [
  memberOf(key),
  Math.min(expiresInMs, CHECK_MS),
];

/** Big-endian UTF-16 sorts as JavaScript's strings do, and keeps lone surrogates. The quotes end the tenant. */
const memberOf = ({ tenant, sessionId }: SessionKey): Buffer =>
  Buffer.from(JSON.stringify(tenant) + sessionId, "utf16le").swap16();

/** What sorts just after all of a tenant's members: `#` follows the closing quote. */
const endOfTenant = (tenant: string): Buffer =>
  Buffer.from(`${JSON.stringify(tenant).slice(0, -1)}#`, "utf16le").swap16();

function keyOf(member: Buffer): SessionKey {
  const text = Buffer.from(member).swap16().toString("utf16le");
  const [quoted] = /^"(?:[^"\\]|\\.)*"/.exec(text) as RegExpExecArray;
  return { tenant: JSON.parse(quoted), sessionId: text.slice(quoted.length) };
}
