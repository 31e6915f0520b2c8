import { type DescField, type DescMessage, type DescOneof, getOption, hasOption } from "@bufbuild/protobuf";
import { FeatureSet_FieldPresence } from "@bufbuild/protobuf/wkt";
import { shape, union } from "../../gen/morph/v1/options_pb.js";
import type { ErrorName } from "../errors/error-table.js";
import { errorName, restOptionsOf, tagsOf } from "../rpc/field-options.js";
import { memoize } from "../rpc/memoize.js";
import { foldName } from "../rpc/spelling.js";

/** A field as one key of a JSON object. */
export interface JsonSlot {
  readonly field: DescField;
  /** The field's names and aliases, folded, in order of precedence. */
  readonly keys: readonly string[];
  /** The message whose members stand in the parent object, for an inline field. */
  readonly inline: DescMessage | undefined;
  /** Whether an unset field differs from one with its zero value. */
  readonly nullable: boolean;
  readonly omitUnset: boolean;
  readonly refusesNull: boolean;
  /** Whether an answer holds it as a caller would send it. */
  readonly isRequest: boolean;
  readonly error: ErrorName | undefined;
  readonly numberError: ErrorName | undefined;
}

export interface UnionMember {
  readonly field: DescField;
  readonly message: DescMessage;
  /** The discriminator values that choose this member. The first is the one written. */
  readonly tags: readonly string[];
}

/** A oneof that is chosen by the value of one key. */
export interface Union {
  readonly oneof: DescOneof;
  readonly discriminator: string;
  readonly content: string;
  readonly members: readonly UnionMember[];
  readonly byTag: ReadonlyMap<string, UnionMember>;
}

/** How a message lies in a JSON object. Worked out once from its options. */
export interface JsonLayout {
  readonly slots: readonly JsonSlot[];
  readonly unions: readonly Union[];
  readonly ignored: readonly string[];
  readonly forbidden: readonly { readonly key: string; readonly path: string[]; readonly code: ErrorName }[];
  /** The key that a lone scalar stands for. */
  readonly shorthand: string | undefined;
}

function toUnion(oneof: DescOneof): Union {
  const { discriminator, content } = getOption(oneof, union);
  const members = oneof.fields.map((field): UnionMember => {
    if (field.fieldKind !== "message") throw new Error(`${field} is in a union, so it must be a message`);
    return { field, message: field.message, tags: tagsOf(field) };
  });
  const byTag = new Map(members.flatMap((member) => member.tags.map((tag) => [foldName(tag), member] as const)));
  return { oneof, discriminator, content, members, byTag };
}

function toSlot(field: DescField, omitAllUnset: boolean): JsonSlot {
  const options = restOptionsOf(field);
  return {
    field,
    keys: [...new Set([field.jsonName, field.name, ...options.aliases].map(foldName))],
    inline: options.inline ? field.message : undefined,
    nullable: field.presence !== FeatureSet_FieldPresence.IMPLICIT,
    omitUnset: omitAllUnset || options.omitUnset || options.refusesNull || field.oneof !== undefined,
    refusesNull: options.refusesNull,
    isRequest: options.isRequest,
    error: errorName(options.error),
    numberError: errorName(options.numberError),
  };
}

export const layoutOf = memoize((desc: DescMessage): JsonLayout => {
  const options = getOption(desc, shape);
  // The errors' own file cannot import the options, which import it. Its details hold only what is set.
  const omitAllUnset = options.omitUnset || desc.file.name === "morph/v1/errors";
  const isUnion = (oneof: DescOneof | undefined): boolean => oneof !== undefined && hasOption(oneof, union);
  return {
    slots: desc.fields.filter((field) => !isUnion(field.oneof)).map((field) => toSlot(field, omitAllUnset)),
    unions: desc.oneofs.filter(isUnion).map(toUnion),
    ignored: [...options.ignored, "reason", "metadata"].map(foldName),
    forbidden: options.forbidden.map(({ key, code }) => ({
      key,
      path: key.split(".").map(foldName),
      code: errorName(code) ?? "VALIDATION",
    })),
    shorthand: options.shorthand || undefined,
  };
});

/** The keys that a message reads at its own level, as they are written. Aliases are not among them. */
export const namesOf = memoize((desc: DescMessage): string[] => {
  const { slots, unions } = layoutOf(desc);
  return [
    ...slots.flatMap(({ field, inline }) => (inline ? namesOf(inline) : [field.jsonName])),
    ...unions.flatMap(({ discriminator, content }) => (content ? [discriminator, content] : [discriminator])),
  ];
});

/** The aliases that a message reads at its own level. */
export const aliasesOf = memoize((desc: DescMessage): string[] =>
  layoutOf(desc).slots.flatMap(({ field, inline }) => (inline ? aliasesOf(inline) : restOptionsOf(field).aliases)),
);

/** Every key, folded, that a message accepts at its own level, whichever members its unions choose. */
export const acceptedKeysOf = memoize((desc: DescMessage): ReadonlySet<string> => {
  const { slots, unions, ignored } = layoutOf(desc);
  return new Set([
    ...ignored,
    ...namesOf(desc).map(foldName),
    ...slots.flatMap(({ keys, inline }) => (inline ? [...acceptedKeysOf(inline)] : keys)),
    ...unions.flatMap(({ members }) => members.flatMap(({ message }) => [...acceptedKeysOf(message)])),
  ]);
});

/** The field that a lone scalar stands for, if the message has a short form. */
export function shorthandFieldOf(desc: DescMessage): DescField | undefined {
  const { shorthand } = layoutOf(desc);
  return desc.fields.find(({ name, jsonName }) => shorthand === name || shorthand === jsonName);
}
