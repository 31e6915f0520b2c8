import { childPath } from "../rpc/field-options.js";
import { clipName, foldName } from "../rpc/spelling.js";
import { badValue, type ValuePlace } from "./read-scalar.js";

export type JsonObject = Record<string, unknown>;

export interface JsonEntry {
  /** The key as the caller wrote it. */
  readonly key: string;
  readonly value: unknown;
  /** The path of the object that holds it. */
  readonly parent: string;
}

/** The keys of an object, folded, that no field has taken yet. A key whose value is null counts as not sent. */
export type Entries = Map<string, JsonEntry>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Uint8Array);
}

export function pathOf({ parent, key }: JsonEntry): string {
  return childPath(parent, clipName(key));
}

export function addEntries(entries: Entries, object: JsonObject, place: ValuePlace): Entries {
  for (const key of Object.keys(object)) {
    const entry = { key, value: object[key], parent: place.path };
    if (entry.value === null || entry.value === undefined) continue;
    const folded = foldName(key);
    const earlier = entries.get(folded);
    if (earlier !== undefined && earlier.value !== entry.value) {
      throw badValue({ ...place, path: pathOf(entry) }, `and ${pathOf(earlier)} are the same field. Send only one.`);
    }
    entries.set(folded, entry);
  }
  return entries;
}

/** Removes all of these keys, and returns the entry of the first that was sent. */
export function take(entries: Entries, keys: readonly string[]): JsonEntry | undefined {
  let first: JsonEntry | undefined;
  for (const key of keys) {
    first ??= entries.get(key);
    entries.delete(key);
  }
  return first;
}

/** Whether a value was sent under these folded keys, one inside the other. */
export function isSent(entries: Entries, [first = "", ...inner]: readonly string[]): boolean {
  let value = entries.get(first)?.value;
  for (const key of inner) {
    value = isObject(value) ? Object.entries(value).find(([name]) => foldName(name) === key)?.[1] : undefined;
  }
  return value !== undefined && value !== null;
}

/** Forms, query strings and some models send an object or a list as JSON inside a string. */
export function unquote(value: unknown): unknown {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
