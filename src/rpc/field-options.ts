import { type DescField, type DescOneof, getOption } from "@bufbuild/protobuf";
import { type FieldRules, field as fieldRules } from "../../gen/buf/validate/validate_pb.js";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import { type FieldShape, type ModelShape, model, rest } from "../../gen/morph/v1/options_pb.js";
import type { ErrorName } from "../errors/error-table.js";
import { memoize } from "./memoize.js";

export const restOptionsOf = memoize((field: DescField): FieldShape => getOption(field, rest));

export const modelOptionsOf = memoize((field: DescField): ModelShape => getOption(field, model));

export const rulesOf = memoize((field: DescField): FieldRules => getOption(field, fieldRules));

/** The values of a union's discriminator that choose this member. The first is the one written. */
export function tagsOf(member: DescField): string[] {
  const { tags } = restOptionsOf(member);
  return tags.length > 0 ? tags : [member.jsonName];
}

/** The tag that is written for each member of a union. */
export const choicesOf = ({ fields }: DescOneof): string[] => fields.flatMap((member) => tagsOf(member).slice(0, 1));

/** The name of a code that an option declares, if it declares one. */
export function errorName(code: ErrorCode): ErrorName | undefined {
  return code === ErrorCode.UNSPECIFIED ? undefined : (ErrorCode[code] as ErrorName);
}

/** Extends a REST path such as `steps[0]` by one key. */
export function childPath(parent: string, key: string): string {
  return parent && key ? `${parent}.${key}` : parent || key;
}
