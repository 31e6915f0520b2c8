// How format 1 and the original service lay a session out in Redis.
import { type Format1File, type Format1Meta, type Migrated, migrate } from "../format-1.js";
import type { SessionKey } from "../meta.js";
import { fromOriginal, type OriginalMeta } from "../original-service.js";
import { ORIGINAL } from "../records.js";
import { DEFAULT_TTL_SECONDS, type TtlSettings } from "../ttl.js";

/** What the script `readEarlier` gives. `versions` has the fields `meta:<name>` and `docx:<name>`, each with its value. */
export type EarlierReply = [
  stamp: Buffer,
  json: Buffer,
  timeLeftMs: number,
  docx: Buffer,
  upload: Buffer | null,
  versions: Buffer[],
  receipts: Buffer[],
];

type EarlierMeta = Format1Meta | OriginalMeta;

/** The same session always gets the same stamp and commit id, so it reads alike even while it cannot be stored. */
export function migrateEarlier(session: EarlierReply, key: SessionKey, settings: TtlSettings): Migrated {
  const [stampBytes, json, , docx, upload, versionFields, receipts] = session;
  const stored: EarlierMeta = JSON.parse(String(json));
  const meta = asFormat1(stored, key, docx.length, settings);
  // Format 1's keys beside a meta of the original service's are left from a session that it wrote over.
  const parts =
    stored.format === 1
      ? { versions: versionsOf(versionFields, upload), receipts: receipts.map((text) => JSON.parse(String(text))) }
      : { versions: new Map(upload ? [[ORIGINAL, { meta, docx: upload }]] : []), receipts: [] };
  const stamp = String(stampBytes);
  const migrated = migrate({ meta, docx, ...parts }, settings, stamp);
  return { meta: { ...migrated.meta, stamp }, records: migrated.records };
}

export function asFormat1(meta: EarlierMeta, key: SessionKey, size: number, settings: TtlSettings): Format1Meta {
  return meta.format === 1 ? meta : fromOriginal(meta, key, size, settings.ttlSeconds ?? DEFAULT_TTL_SECONDS);
}

function versionsOf(fields: Buffer[], upload: Buffer | null): Map<string, Format1File | undefined> {
  const values = new Map(fields.flatMap((field, i) => (i % 2 ? [] : [[String(field), fields[i + 1]] as const])));
  const names = [...values.keys()].filter((field) => field.startsWith("meta:")).map((field) => field.slice(5));
  return new Map(
    names.map((name) => {
      const meta = JSON.parse(String(values.get(`meta:${name}`)));
      const docx = name === ORIGINAL ? upload : values.get(`docx:${name}`);
      // Format 1 keeps whatever an upload replaced. If that was of format 2, the file is only its checkpoint.
      return [name, docx && meta.format === 1 ? { meta, docx } : undefined];
    }),
  );
}
