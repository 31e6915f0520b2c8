import { types } from "node:util";
import {
  create,
  type DescField,
  type DescMessage,
  type DescMethod,
  type Message,
  ScalarType,
} from "@bufbuild/protobuf";
import { type Timestamp, TimestampSchema, timestampDate } from "@bufbuild/protobuf/wkt";
import { limitExceeded, MorphError } from "../errors/morph-error.js";
import { isStrict } from "../rpc/contract.js";
import { childPath, choicesOf } from "../rpc/field-options.js";
import { MAX_NESTING, MAX_REQUEST_VALUES } from "../rpc/request-limits.js";
import { didYouMean, foldName, nearestName } from "../rpc/spelling.js";
import { addEntries, type Entries, isObject, isSent, type JsonObject, pathOf, take, unquote } from "./entries.js";
import { acceptedKeysOf, aliasesOf, type JsonSlot, layoutOf, namesOf, type Union, type UnionMember } from "./layout.js";
import {
  badValue,
  copyBytes,
  describeValue,
  isNumeric,
  notOneOf,
  readEnum,
  readScalar,
  readTimestamp,
  type ValuePlace,
} from "./read-scalar.js";

const MAX_WARNINGS = 20;

/** The key that marks a generated message, folded. */
const TYPE_NAME = foldName("$typeName");

type Fields = Message & Record<string, unknown>;

/** The keys of one JSON object, and the messages that have taken some of them. */
interface Level {
  readonly entries: Entries;
  readonly readers: DescMessage[];
}

export interface RequestOptions {
  /** Whether an unknown field is an error. Otherwise it is a warning. */
  readonly strict: boolean;
  /** Fields from the path and the query string, which the body overrides. */
  readonly fromUrl?: JsonObject;
  /** Also reads what generated code holds: messages, enums as numbers, dates, and a oneof's `case`. Bytes are copied. */
  readonly isInProcess?: boolean;
  /** Also reads the forms of ProtoJSON: enums as numbers or unspecified, and a oneof's member under its name. */
  readonly isProtoJson?: boolean;
}

export interface RequestReading {
  readonly request: Message;
  readonly warnings: string[];
}

/** Turns a REST body into a request message, by the rules that the message's options declare. */
export function readRequest(desc: DescMessage, body: unknown, options: RequestOptions): RequestReading {
  const { strict, fromUrl, isInProcess = false, isProtoJson = false } = options;
  const place: ValuePlace = { path: "", code: "VALIDATION" };
  if (!isObject(body)) throw badValue(place, `must be a JSON object, not ${describeValue(body)}.`);
  refuseNulls(desc, body, place);
  const sent = addEntries(new Map(), body, place);
  const entries = fromUrl ? new Map([...addEntries(new Map(), fromUrl, place), ...sent]) : sent;
  const reader = new RequestReader(isInProcess, isProtoJson);
  const request = reader.readObject(desc, entries, place);
  // Unknown fields come last, so that a fault with a code of its own is the one reported.
  if (strict && reader.unknown[0]) throw reader.unknown[0];
  return { request, warnings: reader.unknown.map(({ message }) => `${message} It was ignored.`) };
}

/** The same for an RPC, which says itself whether it is strict. */
export function readRequestOf(
  method: DescMethod,
  body: unknown,
  options?: Omit<RequestOptions, "strict">,
): RequestReading {
  return readRequest(method.input, body, { ...options, strict: isStrict(method) });
}

function refuseNulls(desc: DescMessage, body: JsonObject, place: ValuePlace): void {
  for (const { keys } of layoutOf(desc).slots.filter(({ refusesNull }) => refusesNull)) {
    const path = Object.keys(body).find((key) => (body[key] ?? null) === null && keys.includes(foldName(key)));
    if (path === undefined) continue;
    throw badValue({ ...place, path }, `is ${body[path]}. Send a value, or leave it out to mean all.`);
  }
}

class RequestReader {
  readonly unknown: MorphError[] = [];
  #depth = 0;
  #values = 0;

  constructor(
    readonly isInProcess: boolean,
    readonly isProtoJson: boolean,
  ) {}

  readObject(desc: DescMessage, entries: Entries, place: ValuePlace): Message {
    if (++this.#depth > MAX_NESTING) {
      throw limitExceeded(`The request is nested more than ${MAX_NESTING} deep.`, "request nesting", MAX_NESTING);
    }
    const level: Level = { entries, readers: [] };
    const message = this.#readMembers(desc, level, place);
    if (entries.size > 0) this.#noteUnknown(level);
    this.#depth--;
    return message;
  }

  #readMembers(desc: DescMessage, level: Level, place: ValuePlace): Message {
    const { slots, unions, forbidden } = layoutOf(desc);
    for (const { key, path, code } of forbidden) {
      if (isSent(level.entries, path)) {
        throw badValue({ path: childPath(place.path, key), code }, "is not accepted: places are never counted.");
      }
    }
    level.readers.push(desc);
    const message = create(desc) as Fields;
    for (const slot of slots) if (!slot.inline) this.#readSlot(message, slot, level.entries, place);
    for (const { field, inline, error } of slots) {
      if (inline)
        assign(message, field, this.#readMembers(inline, level, { ...place, code: error ?? place.code }), place);
    }
    for (const union of unions) this.#readUnion(message, union, level, place);
    return message;
  }

  #readSlot(
    message: Fields,
    { field, keys, error, numberError }: JsonSlot,
    entries: Entries,
    parent: ValuePlace,
  ): void {
    const entry = take(entries, keys);
    if (entry === undefined) return;
    // A form's blank box is no value, except where text is wanted.
    if (entry.value === "" && field.scalar !== ScalarType.STRING && !takesShorthand(field.message)) return;
    const place = { path: pathOf(entry), code: error ?? parent.code };
    // Only a generated message spells "not set" as zero. From a person, zero is more likely a counted place.
    const isNamed = this.#isEnumNumber(field, entry.value) && (entry.value !== 0 || entries.has(TYPE_NAME));
    if (numberError && isNumeric(entry.value) && !isNamed) {
      throw badValue({ ...place, code: numberError }, "cannot be a number: places are never counted.");
    }
    assign(message, field, this.#readField(field, entry.value, place), place);
  }

  #readField(field: DescField, value: unknown, place: ValuePlace): unknown {
    if (field.fieldKind === "list") {
      return toList(field, value).map((item, index) =>
        this.#readValue(field, item, { ...place, path: `${place.path}[${index}]` }),
      );
    }
    if (field.fieldKind !== "map") return this.#readValue(field, value, place);
    const object = unquote(value);
    if (!isObject(object)) throw badValue(place, `must be an object, not ${describeValue(value)}.`);
    return Object.fromEntries(Object.entries(object).map(([key, item]) => [key, this.#readValue(field, item, place)]));
  }

  #readValue(field: DescField, value: unknown, place: ValuePlace): unknown {
    if (++this.#values > MAX_REQUEST_VALUES) {
      throw limitExceeded(`The request has over ${MAX_REQUEST_VALUES} values.`, "request values", MAX_REQUEST_VALUES);
    }
    if (field.enum && this.isProtoJson && value === field.enum.values[0]?.name) return 0;
    if (field.enum) return this.#isEnumNumber(field, value) ? value : readEnum(field.enum, value, place);
    if (this.isInProcess && field.scalar === ScalarType.BYTES) value = copyBytes(value) ?? value;
    if (!field.message) return readScalar(field.scalar, value, place);
    if (field.message === TimestampSchema) return readTimestamp(this.isInProcess ? asDateText(value) : value, place);
    return this.readObject(field.message, addEntries(new Map(), toObject(field.message, value, place), place), place);
  }

  #isEnumNumber(field: DescField, value: unknown): boolean {
    return (
      (this.isInProcess || this.isProtoJson) && typeof value === "number" && field.enum?.value[value] !== undefined
    );
  }

  #readUnion(message: Fields, union: Union, level: Level, place: ValuePlace): void {
    const { entries } = level;
    if (this.isInProcess) respellCase(union, entries, place);
    if (this.isProtoJson) respellMember(union, entries, place);
    const tagKey = foldName(union.discriminator);
    const tagPlace = { ...place, path: childPath(place.path, union.discriminator) };
    const content = union.content ? take(entries, [foldName(union.content)]) : undefined;
    if (content) {
      const contentPlace = { ...place, path: pathOf(content) };
      const object = unquote(content.value);
      if (!isObject(object)) throw badValue(contentPlace, `must be an object, not ${describeValue(object)}.`);
      addEntries(entries, object, contentPlace);
    }
    const tag = entries.get(tagKey);
    if (tag === undefined && entries.size === 0) return;
    const member = tag ? memberByTag(union, tag.value, tagPlace) : memberByKeys(union, entries, tagPlace);
    // A member with a field of the discriminator's name reads it too.
    if (!layoutOf(member.message).slots.some(({ keys }) => keys.includes(tagKey))) entries.delete(tagKey);
    assign(message, member.field, this.#readMembers(member.message, level, place), place);
  }

  #noteUnknown({ entries, readers }: Level): void {
    if (this.isInProcess) entries.delete(TYPE_NAME);
    for (const desc of readers) take(entries, layoutOf(desc).ignored);
    for (const entry of entries.values()) {
      if (this.unknown.length >= MAX_WARNINGS) return;
      const allowed = [...new Set(readers.flatMap(namesOf))];
      this.unknown.push(unknownField(pathOf(entry), entry.key, allowed, readers.flatMap(aliasesOf)));
    }
  }
}

/** The refusal of the key at the path `field`, with the nearest known name. */
export function unknownField(field: string, key: string, allowed: string[], aliases: string[] = []): MorphError {
  const suggestion = nearestName(key, [...allowed, ...aliases]);

  const fix = suggestion === undefined ? "Remove it, or use one of detail.allowed" : `Rename it to ${suggestion}`;
  return new MorphError("VALIDATION", `Unknown field "${field}".${didYouMean(suggestion)}`, {
    detail: { field, suggestion, allowed },
    nextAction: `${fix}, and send again. Nothing was changed.`,
  });
}

/** Rewrites a oneof's generated form, `{ case, value }`, as the union's tag beside the member's fields. */
function respellCase({ oneof, discriminator, members }: Union, entries: Entries, place: ValuePlace): void {
  const key = foldName(oneof.localName);
  const chosen = entries.get(key)?.value;
  if (!isObject(chosen) || !isObject(chosen.value)) return;
  const tag = members.find(({ field }) => field.localName === chosen.case)?.tags[0] ?? chosen.case;
  entries.delete(key);
  entries.delete(TYPE_NAME);
  addEntries(entries, { ...chosen.value, [discriminator]: tag }, place);
}

/** Rewrites a oneof's ProtoJSON form, a member under its field's name, as the union's tag and content. */
function respellMember({ discriminator, content, members }: Union, entries: Entries, place: ValuePlace): void {
  if (entries.has(foldName(discriminator))) return;
  for (const { field, tags } of members) {
    const key = foldName(field.name);
    const member = entries.get(key)?.value;
    if (!isObject(member)) continue;
    entries.delete(key);
    addEntries(entries, { ...(content ? { [content]: member } : member), [discriminator]: tags[0] }, place);
  }
}

/** A valid `Date` or `Timestamp` as REST writes it. Any other value stays as it is. */
function asDateText(value: unknown): unknown {
  const isTimestamp = isObject(value) && typeof value.seconds === "bigint";
  const date = isTimestamp ? timestampDate({ nanos: 0, ...value } as Timestamp) : value;
  return (types.isDate(date) && date.toJSON()) || value;
}

function assign(message: Fields, field: DescField, value: unknown, place: ValuePlace): void {
  if (field.oneof === undefined) {
    message[field.localName] = value;
    return;
  }
  const rival = (message[field.oneof.localName] as { case?: string }).case;
  if (rival !== undefined) throw badValue(place, `cannot be sent together with ${rival}. Send only one.`);
  message[field.oneof.localName] = { case: field.localName, value };
}

function takesShorthand(desc: DescMessage | undefined): boolean {
  return desc !== undefined && layoutOf(desc).shorthand !== undefined;
}

/** A lone value is a list of one. Text such as `[1]` or `[]` stays text. */
function toList(field: DescField, value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const list = unquote(value);
  if (!Array.isArray(list)) return [value];
  const takesText = field.scalar === ScalarType.STRING || takesShorthand(field.message);
  return takesText && (list.length === 0 || list.some((item) => typeof item === "number")) ? [value] : list;
}

function toObject(desc: DescMessage, value: unknown, place: ValuePlace): JsonObject {
  if (isObject(value)) return value;
  const { shorthand } = layoutOf(desc);
  const object = unquote(value);
  if (shorthand === undefined) {
    if (isObject(object)) return object;
    throw badValue(place, `must be an object with ${namesOf(desc).join(", ")}, not ${describeValue(value)}.`);
  }
  // Text that only looks like JSON, such as a template's {"placeholder": 1}, stays text.
  const meansObject = isObject(object) && Object.keys(object).some((key) => acceptedKeysOf(desc).has(foldName(key)));
  if (value === null) throw badValue(place, "must not be null.");
  return meansObject ? object : { [shorthand]: value };
}

function memberByTag(union: Union, tag: unknown, place: ValuePlace): UnionMember {
  const member = typeof tag === "string" ? union.byTag.get(foldName(tag)) : undefined;
  if (member === undefined) throw notOneOf(place, tag, choicesOf(union.oneof));
  return member;
}

/** A union with a content key names actions. An action is never guessed. */
function memberByKeys(union: Union, entries: Entries, place: ValuePlace): UnionMember {
  const keys = [...entries.keys()];
  const [member, rival] = union.members.filter(({ message }) => keys.every((key) => acceptedKeysOf(message).has(key)));
  if (member !== undefined && rival === undefined && !union.content) return member;
  const allowed = choicesOf(union.oneof);
  throw badValue(place, `is required: one of ${allowed.join(", ")}.`, { allowed });
}
