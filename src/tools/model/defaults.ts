import type { DescField, DescMethod } from "@bufbuild/protobuf";
import type { JsonObject } from "../../json/entries.js";
import { jsonSlotsOf } from "../../json/json-schema.js";
import { onlyReads } from "../../rpc/contract.js";
import { restOptionsOf } from "../../rpc/field-options.js";
import { foldName } from "../../rpc/spelling.js";

/** What a read takes for a field that a model left out, so that the answer is one that it can read. */
const MODEL_DEFAULTS: Readonly<Record<string, string | number>> = {
  limit: 50,
  maxChars: 20_000,
  format: "markdown",
  detail: "outline",
};

export function modelDefaultOf(method: DescMethod, field: DescField): string | number | undefined {
  if (!onlyReads(method) || field.parent !== method.input) return undefined;
  return restOptionsOf(field).modelDefault || MODEL_DEFAULTS[field.jsonName];
}

/** The value that a body gives a field, under any of its spellings. */
export function sentValue({ input }: DescMethod, body: JsonObject, name: string): unknown {
  const keys = jsonSlotsOf(input).find(({ field }) => field.jsonName === name)?.keys ?? [];
  return Object.entries(body).find(
    ([key, value]) => value !== null && value !== "" && keys.includes(foldName(key)),
  )?.[1];
}

export function withModelDefaults(method: DescMethod, body: JsonObject): JsonObject {
  const defaults = method.input.fields.flatMap((field) => {
    const fallback = modelDefaultOf(method, field);
    const isMissing = fallback !== undefined && sentValue(method, body, field.jsonName) === undefined;
    return isMissing ? [[field.jsonName, fallback]] : [];
  });
  return { ...body, ...Object.fromEntries(defaults) };
}
