import { type DescEnum, type DescField, type DescMessage, type JsonObject, ScalarType } from "@bufbuild/protobuf";
import { StructSchema, TimestampSchema } from "@bufbuild/protobuf/wkt";
import { ENVELOPE } from "../engine/api/plans/envelope.js";
import { needsSession } from "../rpc/contract.js";
import { descriptionOf } from "../rpc/descriptors.js";
import { rulesOf } from "../rpc/field-options.js";
import { namedValuesOf, spellingsOfValue } from "../rpc/spelling.js";
import { type JsonSlot, layoutOf, shorthandFieldOf, type Union } from "./layout.js";

/** A JSON Schema, in the 2020-12 dialect that OpenAPI 3.1 and MCP use. */
export type Schema = JsonObject;

export interface SchemaStyle {
  /** What to say of a field, which may be nothing. */
  describe(field: DescField): string;
  /** Stands for a nested message. By default it is written out in place. */
  refer?(desc: DescMessage): Schema;
  /** Whether a field is left out. A schema never forbids other keys, so the field still works. */
  omits?(field: DescField): boolean;
  /** Leaves out bounds and second spellings, and gives one form of a field that has two. */
  readonly isBrief?: boolean;
  /** In brief, whether a message is given in its short form, such as a user as a name. */
  prefersShort?(field: DescField): boolean;
  /** Keeps to what the tool formats of OpenAI, Anthropic and Gemini all take. */
  readonly isForTools?: boolean;
  /** Describes what is written, where unset fields are null, rather than what is read. */
  readonly isResponse?: boolean;
  /** For an answer, the style of a request that it holds. */
  readonly ofRequests?: SchemaStyle | undefined;
}

export interface RequestField extends JsonSlot {
  readonly required: boolean;
}

/** The fields that stand at a message's own level in JSON. */
export function jsonSlotsOf(desc: DescMessage): JsonSlot[] {
  return layoutOf(desc).slots.flatMap((slot) => (slot.inline ? jsonSlotsOf(slot.inline) : [slot]));
}

/** The fields of an RPC's request. */
export function requestFields(desc: DescMessage): RequestField[] {
  return jsonSlotsOf(desc).map((slot) => ({
    ...slot,
    required: rulesOf(slot.field).required || (slot.field.localName === "sessionId" && needsSession(desc)),
  }));
}

/** The schema of a whole request. Unlike the same message as a plan's step, it must name its session. */
export function requestSchema(desc: DescMessage, style: SchemaStyle): Schema {
  const required = requestFields(desc).flatMap(({ field, required }) => (required ? [field.jsonName] : []));
  // Generators pass over what stands beside a bare reference.
  const schema = style.refer ? { allOf: [style.refer(desc)] } : messageSchema(desc, style);
  return { ...schema, ...(required.length > 0 && { required }) };
}

export function messageSchema(desc: DescMessage, style: SchemaStyle): Schema {
  const { unions, slots: own } = layoutOf(desc);
  const slots = jsonSlotsOf(desc).filter(({ field }) => !style.omits?.(field));
  const properties = Object.fromEntries(slots.map((slot) => [slot.field.jsonName, slotSchema(slot, style)]));
  const isAlwaysThere = (slot: JsonSlot): boolean =>
    style.isResponse ? own.includes(slot) && !slot.omitUnset : rulesOf(slot.field).required;
  const required = slots.filter(isAlwaysThere).map(({ field }) => field.jsonName);
  const schema = { type: "object", properties, ...(required.length > 0 && { required }) };
  const { refer } = style;
  if (refer) return unions[0] ? { allOf: [schema, ...unions.map((union) => choiceOf(union, refer))] } : schema;
  for (const { discriminator, content, members } of unions) {
    const tags = members.flatMap(({ tags }) => (style.isBrief ? tags.slice(0, 1) : tags));
    properties[discriminator] = { type: "string", enum: tags };
    if (!content) continue;
    const description = `The fields that this ${discriminator} takes.`;
    properties[content] = { type: "object", description, properties: fieldsOfAny(members, style) };
  }
  return schema;
}

/** Some models can fill in only the properties that an object lists, so a union's content lists those of every member. */
function fieldsOfAny(members: Union["members"], style: SchemaStyle): Record<string, Schema> {
  const properties: Record<string, Schema> = {};
  for (const slot of members.flatMap(({ message }) => jsonSlotsOf(message))) {
    const { jsonName } = slot.field;
    if (ENVELOPE.some((name) => name === jsonName) || style.omits?.(slot.field)) continue;
    const { minLength: _, maxLength: __, ...schema } = slotSchema(slot, { ...style, describe: () => "" });
    properties[jsonName] = eitherOf(properties[jsonName] ?? schema, schema);
  }
  return properties;
}

/** A schema that takes what either takes, for two fields of one name. One of them is at most the other's short form. */
function eitherOf(a: Schema, b: Schema): Schema {
  if (!a.enum && !b.enum) return b.anyOf ? b : a;
  return { type: "string", ...(a.enum && b.enum && { enum: [...new Set([a.enum, b.enum].flat())] }) };
}

/** With references, each member is a case of its own, from which a generator makes a tagged union. */
function choiceOf({ discriminator, content, members }: Union, refer: (desc: DescMessage) => Schema): Schema {
  const caseOf = ({ tags, message }: Union["members"][number]): Schema => {
    const properties = {
      [discriminator]: { type: "string", enum: [...tags] },
      ...(content && { [content]: refer(message) }),
    };
    const tagged = { type: "object", properties, required: [discriminator] };
    return content ? tagged : { allOf: [tagged, refer(message)] };
  };
  return { oneOf: members.map(caseOf) };
}

export function slotSchema({ field, nullable, omitUnset, isRequest }: JsonSlot, style: SchemaStyle): Schema {
  const description = style.describe(field);
  let schema = valueSchema(field, (isRequest && style.ofRequests) || style);
  if (style.isResponse && !omitUnset && (nullable || field.fieldKind === "enum") && !isCollection(field)) {
    schema = { anyOf: [schema, { type: "null" }] };
  }
  if (field.fieldKind === "list") schema = { type: "array", items: schema };
  if (field.fieldKind === "map") schema = { type: "object", additionalProperties: schema };
  return { ...schema, ...(!style.isBrief && boundsOf(field)), ...(description && { description }) };
}

function isCollection({ fieldKind }: DescField): boolean {
  return fieldKind === "list" || fieldKind === "map";
}

function valueSchema(field: DescField, style: SchemaStyle): Schema {
  if (field.enum) return { type: "string", enum: enumWords(field, field.enum, style) };
  if (!field.message) {
    const { contentEncoding, ...schema } = scalarSchema(field.scalar);
    return { ...schema, ...(contentEncoding && !style.isForTools && { contentEncoding }) };
  }
  if (field.message === TimestampSchema) return { type: "string", format: "date-time" };
  if (field.message === StructSchema) return { type: "object", ...(style.refer && { additionalProperties: true }) };
  const schema = style.refer?.(field.message) ?? messageSchema(field.message, style);
  const short = shorthandFieldOf(field.message);
  if (short === undefined || style.isResponse) return schema;
  const value = valueSchema(short, style);
  if (!style.isBrief) return { anyOf: [schema, short.fieldKind === "list" ? { type: "array", items: value } : value] };
  return short.fieldKind !== "list" && style.prefersShort?.(field) ? value : schema;
}

/** In brief, each value has one word, of the kind that the field's comment uses: `above` and `below` for a row. */
function enumWords(field: DescField, desc: DescEnum, style: Partial<SchemaStyle>): string[] {
  const spellings = namedValuesOf(desc).map(spellingsOfValue);
  if (!style.isBrief && !style.isResponse) return spellings.flat();
  const comment = style.isResponse ? "" : descriptionOf(field);
  const kind = Math.max(0, ...spellings.map((words) => words.findIndex((word) => comment.includes(`\`${word}\``))));
  return spellings.map((words) => words[kind] ?? (words[0] as string));
}

function scalarSchema(type: ScalarType): Schema {
  if (type === ScalarType.STRING) return { type: "string" };
  if (type === ScalarType.BYTES) return { type: "string", contentEncoding: "base64" };
  if (type === ScalarType.BOOL) return { type: "boolean" };
  return { type: type === ScalarType.DOUBLE || type === ScalarType.FLOAT ? "number" : "integer" };
}

function boundsOf(field: DescField): Schema {
  const rules = rulesOf(field).type;
  if (rules.case === "string") {
    const { minLen, maxLen } = rules.value;
    return { ...(minLen > 0 && { minLength: Number(minLen) }), ...(maxLen > 0 && { maxLength: Number(maxLen) }) };
  }
  if (rules.case === "repeated" && rules.value.maxItems > 0) return { maxItems: Number(rules.value.maxItems) };
  if (rules.case !== "uint32" && rules.case !== "int32") return {};
  const { greaterThan: low, lessThan: high } = rules.value;
  return {
    ...(low.case && { minimum: low.value + (low.case === "gt" ? 1 : 0) }),
    ...(high.case && { maximum: high.value - (high.case === "lt" ? 1 : 0) }),
  };
}

/** A field's type in a word or two, for a table or a help text. */
export function typeName(field: DescField): string {
  let name = "object";
  if (field.enum) name = enumWords(field, field.enum, { isBrief: true }).join("|");
  else if (field.message === TimestampSchema) name = "date";
  else if (!field.message)
    name = field.scalar === ScalarType.BYTES ? "base64" : String(scalarSchema(field.scalar).type);
  return field.fieldKind === "list" ? `list of ${name}` : name;
}
