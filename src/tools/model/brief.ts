// An answer without what repeats, is empty or serves only programs. The fields' `model` options say what that is.
import type { DescMessage } from "@bufbuild/protobuf";
import { StructSchema } from "@bufbuild/protobuf/wkt";
import { isObject, type JsonObject } from "../../json/entries.js";
import { jsonSlotsOf } from "../../json/json-schema.js";
import type { JsonSlot } from "../../json/layout.js";
import { unescapeText } from "../../ooxml/xml/text.js";
import { modelOptionsOf } from "../../rpc/field-options.js";
import { memoize } from "../../rpc/memoize.js";

/** The slots of a message, by their keys in JSON. */
export const slotsByKey = memoize(
  (desc: DescMessage): ReadonlyMap<string, JsonSlot> =>
    new Map(jsonSlotsOf(desc).map((slot) => [slot.field.jsonName, slot])),
);

/** The message that a slot holds, unless that must stay whole: a request to send back, a schema or a map. */
export function messageIn(slot: JsonSlot | undefined): DescMessage | undefined {
  if (!slot || slot.isRequest || slot.field.fieldKind === "map") return undefined;
  return slot.field.message === StructSchema ? undefined : slot.field.message;
}

/** Fills each `{name}` from the first of the objects that has it. */
export function fillIn(template: string, objects: readonly JsonObject[]): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) =>
    String(objects.find((object) => name in object)?.[name] ?? ""),
  );
}

/** `around` is the objects that hold this one, the nearest first. */
export function briefOf(desc: DescMessage, json: JsonObject, around: readonly JsonObject[] = []): JsonObject {
  const brief: JsonObject = {};
  for (const [key, value] of Object.entries(json)) {
    const slot = slotsByKey(desc).get(key);
    const options = slot && modelOptionsOf(slot.field);
    // An empty list at the top is an answer in itself: there are none.
    const isEmpty = value === null || (around.length > 0 && Array.isArray(value) && value.length === 0);
    if (isEmpty || options?.omitted) continue;
    if (options?.implied && isImplied(key, json, options.implied, around)) continue;
    if (options?.isRedline) {
      brief[key] = aroundChanges(String(value));
      continue;
    }
    const message = messageIn(slot);
    const shorten = (each: unknown): unknown => {
      if (!message || !isObject(each)) return each;
      const inner = briefOf(message, each, [json, ...around]);
      for (const name of options?.without ?? []) delete inner[name];
      return inner;
    };
    brief[key] = Array.isArray(value) ? value.map(shorten) : shorten(value);
  }
  return brief;
}

/** A change, a tag, or else some unchanged text. */
const REDLINE_PIECE = /<(ins|del)>.*?<\/\1>|<[^>]*>|([^<]+)/gs;
/** The middle of a long text, from one space to another, so that no word or entity is split. */
const MIDDLE = /^(.{50,80}? ).{30,}( .{50,80})$/s;

function aroundChanges(redline: string): string {
  return redline.replace(REDLINE_PIECE, (piece, _tag, text?: string) => text?.replace(MIDDLE, "$1…$2") ?? piece);
}

function isImplied(key: string, json: JsonObject, template: string, around: readonly JsonObject[]): boolean {
  const implied = fillIn(template, template === `{${key}}` ? around : [json, ...around]);
  const text = unescapeText(String(json[key]) || (Array.isArray(json[key]) ? "[]" : ""));
  return text === implied.replace(/<(\w+)><\/\1>/g, "");
}
