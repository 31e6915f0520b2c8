import { type DescField, type DescMessage, ScalarType } from "@bufbuild/protobuf";
import { scalarZeroValue } from "@bufbuild/protobuf/reflect";
import { StructSchema, type Timestamp, TimestampSchema, timestampDate } from "@bufbuild/protobuf/wkt";
import { asBuffer } from "../ooxml/as-buffer.js";
import { spellingsOf } from "../rpc/spelling.js";
import type { JsonObject } from "./entries.js";
import { type JsonSlot, layoutOf } from "./layout.js";

interface Chosen {
  readonly case?: string;
  readonly value?: unknown;
}

/** Turns a message, or the fields that `create` would take for it, into its REST body. */
export function writeResponse(desc: DescMessage, message: object, json: JsonObject = {}): JsonObject {
  return writeMessage(desc, message, json, false);
}

/** A request within an answer has only the fields that are set. */
function writeMessage(desc: DescMessage, message: object, json: JsonObject, isRequest: boolean): JsonObject {
  const fields = message as JsonObject;
  const { slots, unions } = layoutOf(desc);
  for (const slot of slots) {
    const value = fieldValue(fields, slot.field);
    if (isRequest && value === undefined) continue;
    if (slot.inline) {
      if (value !== undefined) writeMessage(slot.inline, value as object, json, isRequest);
      continue;
    }
    const written = writeField(slot, value, isRequest || slot.isRequest);
    const isUnset = written === null || (Array.isArray(written) && written.length === 0);
    if (!(isUnset && slot.omitUnset)) json[slot.field.jsonName] = written;
  }
  for (const { oneof, discriminator, content, members } of unions) {
    const chosen = fields[oneof.localName] as Chosen | undefined;
    const member = members.find(({ field }) => field.localName === chosen?.case);
    if (member === undefined) continue;
    json[discriminator] = member.tags[0];
    const written = writeMessage(member.message, chosen?.value as object, content ? {} : json, isRequest);
    if (content) json[content] = written;
  }
  return json;
}

function fieldValue(fields: JsonObject, field: DescField): unknown {
  if (field.oneof === undefined) return fields[field.localName];
  const chosen = fields[field.oneof.localName] as Chosen | undefined;
  return chosen?.case === field.localName ? chosen.value : undefined;
}

function writeField({ field, nullable }: JsonSlot, value: unknown, isRequest: boolean): unknown {
  if (field.fieldKind === "list") return ((value ?? []) as unknown[]).map((item) => writeValue(field, item, isRequest));
  if (field.fieldKind === "map") {
    return Object.fromEntries(
      Object.entries(value ?? {}).map(([key, item]) => [key, writeValue(field, item, isRequest)]),
    );
  }
  if (value !== undefined && value !== null) return writeValue(field, value, isRequest);
  return nullable || field.fieldKind !== "scalar"
    ? null
    : writeValue(field, scalarZeroValue(field.scalar, false), isRequest);
}

function writeValue(field: DescField, value: unknown, isRequest: boolean): unknown {
  if (field.enum) return spellingsOf(field.enum).written.get(value as number) ?? null;
  if (field.message === TimestampSchema) {
    return timestampDate({ seconds: 0n, nanos: 0, ...(value as object) } as Timestamp).toISOString();
  }
  if (field.message === StructSchema) return value;
  if (field.message) return writeMessage(field.message, value as object, {}, isRequest);
  if (field.scalar === ScalarType.BYTES) return asBuffer(value as Uint8Array).toString("base64");
  return typeof value === "bigint" ? Number(value) : value;
}
