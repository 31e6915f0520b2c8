// What a link grants, and how that is kept in the store.
import { randomBytes } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Role } from "../../config/config.js";
import { asBuffer } from "../../ooxml/as-buffer.js";
import { damaged } from "../../store/failure.js";
import { digest } from "../../store/keys.js";
import type { SessionKey } from "../../store/meta.js";
import type { Host } from "../host.js";

/** `download` gives a file, `upload` takes one, and `received` is the file that an upload link took. */
export type Purpose = "download" | "upload" | "received";

export interface Grant extends SessionKey {
  /** That of the link's maker. */
  readonly role: Role | undefined;
  readonly expiresAt: number;
}

export interface Link {
  /** The secret part of its address. */
  readonly token: string;
  readonly expiresAt: Date;
}

/** A token is its session's group, and then 128 random bits. */
const GROUP_LENGTH = 16;
const SECRET_BYTES = 16;
export const GROUP_PATTERN = `[0-9a-f]{${GROUP_LENGTH}}`;
export const TOKEN_PATTERN = `${GROUP_PATTERN}[0-9a-f]{${2 * SECRET_BYTES}}`;

/** Past either bound, a session's oldest links end early. */
const MOST_ENTRIES = 100;
const MOST_LARGEST_FILES = 4;

const HEAD_BYTES = 8;

const groupOf = ({ tenant, sessionId }: SessionKey): string =>
  digest("links", tenant, sessionId).slice(0, GROUP_LENGTH);

/** The store has only a hash of the secret, so a copy of the store opens no link. */
const placeOf = (purpose: Purpose, token: string): [group: string, name: string] => [
  token.slice(0, GROUP_LENGTH),
  digest(purpose, token),
];

export const newToken = (key: SessionKey): string => groupOf(key) + randomBytes(SECRET_BYTES).toString("hex");

export const newExpiry = ({ config }: Host): number => Date.now() + 1000 * config.linkTtlSeconds;

/** Stores a checksum, the grant's length, the grant as JSON, and the file. False if the token has such a grant. */
export async function addGrant<G extends Grant>(
  { store, config }: Host,
  purpose: Purpose,
  token: string,
  grant: G,
  file: Uint8Array = new Uint8Array(),
): Promise<boolean> {
  const json = Buffer.from(JSON.stringify(grant));
  const bytes = Buffer.concat([Buffer.alloc(HEAD_BYTES), json, file]);
  bytes.writeUInt32LE(json.length, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
  const [group, name] = placeOf(purpose, token);
  if (!(await store.links.add(group, name, bytes, grant.expiresAt))) return false;

  let room = MOST_LARGEST_FILES * config.maxFileSize - bytes.length;
  const others = (await store.links.list(group)).filter((entry) => entry.name !== name);
  const ending = others
    .sort((a, b) => b.expiresAt - a.expiresAt)
    .filter(({ size, expiresAt }, index) => {
      room -= size;
      return room < 0 || index + 1 >= MOST_ENTRIES || expiresAt <= Date.now();
    })
    .map((entry) => entry.name);
  if (ending.length > 0) await store.links.remove(group, ending);
  return true;
}

/** Undefined unless the grant holds: it has not expired, and the server still has a token like its maker's. */
export async function readGrant<G extends Grant>(
  { store, config: { tokens } }: Host,
  purpose: Purpose,
  token: string,
): Promise<{ grant: G; file: Buffer } | undefined> {
  const stored = await store.links.read(...placeOf(purpose, token));
  if (!stored) return undefined;
  const bytes = asBuffer(stored);
  if (bytes.length < HEAD_BYTES || bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) {
    throw damaged("The link", "Ask for a new link.");
  }
  const fileStart = HEAD_BYTES + bytes.readUInt32LE(4);
  const grant: G = JSON.parse(bytes.toString("utf8", HEAD_BYTES, fileStart));
  const hasMaker =
    tokens.length === 0
      ? grant.tenant === ""
      : tokens.some(({ tenant, role }) => tenant === grant.tenant && role === grant.role);
  return hasMaker && grant.expiresAt > Date.now() ? { grant, file: bytes.subarray(fileStart) } : undefined;
}

/** Ends a session's links, and removes their files. */
export async function endLinks({ store: { links } }: Host, key: SessionKey): Promise<void> {
  const names = (await links.list(groupOf(key))).map(({ name }) => name);
  if (names.length > 0) await links.remove(groupOf(key), names);
}
