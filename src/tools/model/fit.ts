// Cuts an answer to a size. Each cut is counted in `leftOut` beside it, and `more` says how to get the rest.
import type { DescMessage } from "@bufbuild/protobuf";
import type { ModelShape } from "../../../gen/morph/v1/options_pb.js";
import { grouped } from "../../engine/text/grouped.js";
import { sliceWhole } from "../../engine/text/whole-words.js";
import { isObject, type JsonObject } from "../../json/entries.js";
import type { JsonSlot } from "../../json/layout.js";
import { modelOptionsOf } from "../../rpc/field-options.js";
import { fillIn, messageIn, slotsByKey } from "./brief.js";
import { checkPart, cursorInto, type PageAsked, type PartCursor, type Path } from "./part-cursor.js";

/** The most characters in an answer, with the escapes that it gets as a string. The rest of 8,000 is its envelope's. */
const ANSWER_ROOM = 7600;
/** What is left for the other fields, however long a page the caller asked for. */
const ROOM_BESIDE_PAGE = 3000;
/** A longer item is cut, so that its list can show others too. */
const ITEM_ROOM = 3000;
/** With less room than this, a list shows no item that it would have to cut. */
const LEAST_ITEM_ROOM = 500;
/** Ids, names and cursors are shorter than this, and so are never cut. */
const LEAST_TEXT = 200;
const ESSENTIAL_WEIGHT = 8;
/** These are essential in any message. The errors' own file can declare no options. */
const ALWAYS_ESSENTIAL = new Set(["warnings", "message", "nextAction", "candidates"]);

const READ_ON = "To read what leftOut counts, send the same request with cursor, as given there.";

export interface FitRules {
  /** For a read, which can be made again: then each cut has a cursor. */
  readonly page?: PageAsked | undefined;
  /** Whether the caller chose the `limit`, so that the paged lists stay whole. */
  readonly keepsPage?: boolean;
  /** How to get the rest of a field that does not say. */
  readonly more: string;
  /** Puts advice into the caller's words. */
  reword(advice: string): string;
}

export interface Fitted {
  readonly json: JsonObject;
  /** If a paged list was cut, the `limit` that it had room for. */
  readonly limit: number | undefined;
}

/** Where a value stands in the answer. */
interface Place {
  readonly path: Path;
  readonly slot: JsonSlot | undefined;
  /** The objects that hold it, the nearest first. */
  readonly around: readonly JsonObject[];
  readonly more: string;
}

interface Cut {
  readonly key: string;
  readonly advice: string;
  /** For a paged list, the share of it that was kept. */
  readonly keptShare?: number | undefined;
}

/** A value as it will be given. */
interface Shown {
  readonly value: unknown;
  /** With its note, if it has one. */
  readonly size: number;
  /** What its holder says of it in `leftOut`. */
  readonly note?: JsonObject;
  /** The cuts in it and below it. */
  readonly cuts: readonly Cut[];
}

/** One of the values that share some room. */
interface Claim {
  readonly weight: number;
  /** How it is shown if there is room. */
  readonly whole: Shown;
  within(room: number): Shown;
}

/** A value's length as JSON within a JSON string, which is how both MCP and a page carry it. */
export function jsonSizeOf(value: unknown): number {
  return JSON.stringify(JSON.stringify(value)).length - 2;
}

const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
const uncut = (value: unknown): Shown => ({ value, size: jsonSizeOf(value), cuts: [] });
const optionsOf = (slot: JsonSlot | undefined): Partial<ModelShape> => (slot ? modelOptionsOf(slot.field) : {});

export function fitAnswer(desc: DescMessage, json: JsonObject, rules: FitRules): Fitted {
  const fitter = new Fitter(rules);
  const paged = Object.keys(json).filter((key) => optionsOf(slotsByKey(desc).get(key)).paged);
  const pageSize = rules.keepsPage ? sum(paged.map((key) => jsonSizeOf(json[key]))) : 0;
  const place: Place = { path: [], slot: undefined, around: [], more: rules.more };
  const { json: fitted, cuts } = fitter.answer(Math.max(ANSWER_ROOM, pageSize + ROOM_BESIDE_PAGE), (room) =>
    fitter.object(desc, json, room, place),
  );
  const share = Math.min(...cuts.map(({ keptShare = 1 }) => keptShare));
  const longest = Math.max(0, ...paged.map((key) => (json[key] as unknown[]).length));
  return { json: fitted, limit: share < 1 ? Math.max(1, Math.round(share * longest)) : undefined };
}

/** The list or text that a cursor points into, from there on. */
export function fitPart(desc: DescMessage, json: JsonObject, cursor: PartCursor, rules: FitRules): JsonObject {
  let [value, message, slot]: [unknown, DescMessage | undefined, JsonSlot | undefined] = [json, desc, undefined];
  for (const key of cursor.path) {
    if (!Array.isArray(value)) {
      slot = message && slotsByKey(message).get(key);
      message = messageIn(slot);
    }
    value = typeof value === "object" && value && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined;
  }
  checkPart(value, cursor);
  const fitter = new Fitter(rules);
  const place: Place = { path: cursor.path, slot, around: [], more: "" };
  const key = cursor.path.at(-1) as string;
  return fitter.answer(ANSWER_ROOM, (room) => objectOf([key], [fitter.value(value, room, place, cursor.offset)])).json;
}

class Fitter {
  constructor(readonly rules: FitRules) {}

  /** Notes and advice take room that is known only afterwards, so it tries again with less until all of it fits. */
  answer(most: number, within: (room: number) => Shown): { json: JsonObject; cuts: readonly Cut[] } {
    for (let room = most; ; ) {
      const { value, cuts } = within(room);
      const more = this.#adviceOn(cuts);
      const json = { ...(value as JsonObject), ...(more && { more }) };
      const excess = jsonSizeOf(json) - most;
      if (excess <= 0 || room <= 0) return { json, cuts };
      room -= Math.max(excess, LEAST_TEXT);
    }
  }

  #adviceOn(cuts: readonly Cut[]): string {
    if (this.rules.page) return cuts.length > 0 ? this.rules.reword(READ_ON) : "";
    const lines = [...grouped(cuts, ({ advice }) => advice)].map(
      ([advice, alike]) => `For ${[...new Set(alike.map(({ key }) => key))].join(", ")}: ${this.rules.reword(advice)}`,
    );
    return lines.join(" ");
  }

  value(value: unknown, room: number, place: Place, offset = 0): Shown {
    if (typeof value === "string") return this.#text(value, room, place, offset);
    if (Array.isArray(value)) return this.#list(value, room, place, offset);
    const message = messageIn(place.slot);
    return message && isObject(value) ? this.object(message, value, room, place) : uncut(value);
  }

  object(desc: DescMessage, object: JsonObject, room: number, { path, around, more }: Place): Shown {
    const keys = Object.keys(object);
    const claims = keys.map((key): Claim => {
      const slot = slotsByKey(desc).get(key);
      const options = optionsOf(slot);
      const isEssential = options.essential || ALWAYS_ESSENTIAL.has(key);
      // A key that the contract lacks, such as a saved file's path, was added for this caller.
      const staysWhole = (options.paged && this.rules.keepsPage) || key === "nextCursor" || !(slot || isEssential);
      const place = { path: [...path, key], slot, around: [object, ...around], more: options.more || more };
      const within = (given: number): Shown =>
        staysWhole ? uncut(object[key]) : this.value(object[key], Math.min(given, options.room || Infinity), place);
      const weight = staysWhole ? Number.MAX_SAFE_INTEGER : isEssential ? ESSENTIAL_WEIGHT : 1;
      return { weight, whole: within(Infinity), within };
    });
    return objectOf(keys, share(claims, room - jsonSizeOf(keys) - keys.length));
  }

  #list(list: readonly unknown[], room: number, place: Place, offset: number): Shown {
    const indexes = this.rules.page || room === Infinity ? [...list.keys()].slice(offset) : someOfEachKind(list);
    const isPaged = optionsOf(place.slot).paged;
    const kept = new Map<number, Claim>();
    let used = 0;
    for (const index of indexes) {
      const within = (given: number): Shown =>
        this.#item(list[index], given, { ...place, path: [...place.path, String(index)] });
      const whole = within(Infinity);
      used += Math.min(whole.size, ITEM_ROOM) + 1;
      if (used > room && (kept.size > 0 || (room < LEAST_ITEM_ROOM && !isPaged))) break;
      kept.set(index, { weight: 1, whole, within });
    }
    const claims = [...kept].sort(([a], [b]) => a - b).map(([, claim]) => claim);
    const items = share(claims, room - kept.size);
    const shown = {
      value: items.map(({ value }) => value),
      size: sum(items.map(({ size }) => size + 1)) + 1,
      cuts: items.flatMap(({ cuts }) => cuts),
    };
    if (kept.size === indexes.length) return shown;
    return this.#noted(shown, list, offset + kept.size, place, isPaged ? kept.size / list.length : undefined);
  }

  /** A text in a list has no object for its note, so it says itself what it lacks. */
  #item(item: unknown, room: number, place: Place): Shown {
    if (typeof item !== "string") return this.value(item, room, place);
    const end = endWithin(item, 0, room);
    return uncut(end < item.length ? `${item.slice(0, end)}… (${item.length - end} more characters)` : item);
  }

  #text(text: string, room: number, place: Place, offset: number): Shown {
    const end = endWithin(text, offset, room);
    if (end === text.length) return uncut(text.slice(offset));
    return this.#noted(uncut(`${text.slice(offset, end)}…`), text, end, place);
  }

  #noted(shown: Shown, whole: string | readonly unknown[], end: number, place: Place, keptShare?: number): Shown {
    const { page } = this.rules;
    const key = place.path.at(-1) as string;
    const note = page
      ? { ...countOf(whole, end), cursor: cursorInto(whole, place.path, end, page) }
      : countOf(whole, end, key, place.around[0]);
    const cut = { key, advice: fillIn(place.more, place.around), keptShare };
    const size = shown.size + jsonSizeOf({ leftOut: { [key]: note } });
    return { value: shown.value, size, note, cuts: [...shown.cuts, cut] };
  }
}

/** How much lies after `end`. A list that came cut short has its length beside it, or a flag that it has more. */
function countOf(whole: string | readonly unknown[], end: number, key = "", holder?: JsonObject): JsonObject {
  if (typeof whole === "string") return { characters: whole.length - end };
  if (holder?.[`${key}Truncated`]) return { atLeast: whole.length - end };
  return { items: Number(holder?.[`${key}Count`] ?? whole.length) - end };
}

function objectOf(keys: readonly string[], parts: readonly Shown[]): Shown {
  const notes = keys.flatMap((key, at) => (parts[at]?.note ? [[key, parts[at].note]] : []));
  const value = Object.fromEntries(keys.map((key, at) => [key, parts[at]?.value]));
  if (notes.length > 0) value.leftOut = Object.fromEntries(notes);
  const size = jsonSizeOf(keys) + keys.length + sum(parts.map(({ size }) => size));
  return { value, size, cuts: parts.flatMap(({ cuts }) => cuts) };
}

/** Divides room by weight. The modest claims go first, so that what they leave goes to the others. */
function share(claims: readonly Claim[], room: number): Shown[] {
  if (sum(claims.map(({ whole }) => whole.size)) <= room) return claims.map(({ whole }) => whole);
  const waiting = claims.toSorted((a, b) => a.whole.size / a.weight - b.whole.size / b.weight);
  const given = new Map<Claim, Shown>();
  let left = room;
  for (const [at, claim] of waiting.entries()) {
    const due = (left * claim.weight) / sum(waiting.slice(at).map(({ weight }) => weight));
    const cut = claim.whole.size > due ? claim.within(due) : claim.whole;
    // A note can be longer than what it stands for.
    const shown = cut.size < claim.whole.size ? cut : claim.whole;
    given.set(claim, shown);
    left -= shown.size;
  }
  return claims.map((claim) => given.get(claim) as Shown);
}

/** Where a text must end to fit, between two characters. */
function endWithin(text: string, start: number, room: number): number {
  let end = Math.min(text.length, start + Math.max(LEAST_TEXT, Math.floor(room)));
  while (end - start > LEAST_TEXT) {
    const size = jsonSizeOf(text.slice(start, end));
    if (size <= room) break;
    end = start + Math.max(LEAST_TEXT, Math.floor(((end - start) * room) / size));
  }
  return end < text.length ? start + sliceWhole(text, start, end).length : end;
}

/**
 * The indexes of a list that no cursor continues, in the order in which to keep its items: the first of each kind,
 * then the second of each. So one step that did nothing, or one warning unlike the rest, is not lost among hundreds.
 */
function someOfEachKind(list: readonly unknown[]): number[] {
  const counts = new Map<string, number>();
  const ranks = list.map((item) => {
    const kind = isObject(item)
      ? `${Object.keys(item)} ${item.effect ?? item.kind ?? item.status}`
      : String(item).replace(/"[^"]*"|\S*\d\S*/g, "");
    const rank = counts.get(kind) ?? 0;
    counts.set(kind, rank + 1);
    return rank;
  });
  return [...list.keys()].sort((a, b) => (ranks[a] as number) - (ranks[b] as number));
}
