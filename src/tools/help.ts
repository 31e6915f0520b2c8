import type { DescField, DescMethod } from "@bufbuild/protobuf";
import { TimestampSchema } from "@bufbuild/protobuf/wkt";
import { type RequestField, requestFields, typeName } from "../json/json-schema.js";
import { layoutOf, namesOf } from "../json/layout.js";
import { operationOf } from "../rpc/contract.js";
import { descriptionOf } from "../rpc/descriptors.js";
import { choicesOf } from "../rpc/field-options.js";
import { type Dialect, reword } from "./advice.js";
import { commandName } from "./catalog.js";
import { isSwitch } from "./command.js";
import { commandDialect, flagOf } from "./command-dialect.js";
import { modelDefaultOf } from "./model/defaults.js";

const TERM_WIDTH = 30;

/** Two columns. A long term has a line to itself. */
export function columns(rows: readonly (readonly [string, string])[]): string {
  const lines = rows.map(([term, text]) => {
    const gap = term.length < TERM_WIDTH ? " ".repeat(TERM_WIDTH - term.length) : `\n${" ".repeat(TERM_WIDTH + 2)}`;
    return `  ${term}${gap}${text}`.trimEnd();
  });
  return lines.join("\n");
}

export function listCommands(offered: readonly DescMethod[]): string {
  return columns(offered.map((method) => [commandName(method), descriptionOf(method)]));
}

/** What an operation does, and when to choose it. */
export function purposeOf(method: DescMethod, dialect: Dialect = commandDialect): string {
  return reword(`${descriptionOf(method)} ${operationOf(method).when}`.trim(), dialect);
}

/** A field's description for a caller that is not REST's. */
function describeField(field: DescField): string {
  return descriptionOf(field).replace(/ Over REST[^.]*\./, "");
}

/** A field's description for a model, to which another default applies. */
export function describeToModel(field: DescField, method: DescMethod): string {
  const description = describeField(field);
  const fallback = modelDefaultOf(method, field);
  if (fallback === undefined) return description;
  const rest = field.enum ? "" : description.replace(/ By default [^.]*\./, "");
  return `${rest} Default: ${field.jsonName === "limit" ? `up to ${fallback}` : fallback}.`.trim();
}

export function listFlags(method: DescMethod, describe: typeof describeToModel = describeField): string {
  const inFlags = (field: DescField): string => reword(describe(field, method), commandDialect, method);
  return columns(requestFields(method.input).map((each) => flagRow(each, inFlags)));
}

function flagRow({ field, required }: RequestField, describe: (field: DescField) => string): [string, string] {
  const flag = flagOf(field.jsonName);
  const text = [required && "Required.", describe(field), keysOf(field)].filter(Boolean).join(" ");
  return [isSwitch(field) ? `${flag} [true|false]` : `${flag} <${typeName(field)}>`, text];
}

function keysOf({ message }: DescField): string {
  if (message === undefined || message === TimestampSchema) return "";
  const { shorthand, unions } = layoutOf(message);
  const choices = unions.map(
    ({ discriminator, oneof }) => ` The ${discriminator} is one of ${choicesOf(oneof).join(", ")}.`,
  );
  const short = shorthand ? `, or the ${shorthand.replaceAll("_", " ")} alone` : "";
  return `JSON with ${namesOf(message).join(", ")}${short}.${choices.join("")}`;
}
