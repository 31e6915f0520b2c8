import { type DescMessage, getOption, type Message } from "@bufbuild/protobuf";
import { createValidator, type Violation } from "@bufbuild/protovalidate";
import { union } from "../../gen/morph/v1/options_pb.js";
import type { ErrorName } from "../errors/error-table.js";
import { invalidField, limitExceeded, MorphError } from "../errors/morph-error.js";
import { needsSession } from "./contract.js";
import { childPath, choicesOf, errorName, restOptionsOf } from "./field-options.js";
import { MAX_ID_LENGTH } from "./request-limits.js";

const SIZE_RULE = /\.max_(len|bytes|items|pairs)$/;

const validator = createValidator({ failFast: true });

export function checkIdLength(field: string, id: string | undefined): void {
  if (id !== undefined && id.length > MAX_ID_LENGTH) {
    throw limitExceeded(`${field} must be at most ${MAX_ID_LENGTH} characters.`, field, MAX_ID_LENGTH);
  }
}

/** Throws for the first rule of the contract that the request breaks. */
export function validate(desc: DescMessage, request: Message): void {
  const { sessionId } = request as { sessionId?: string };
  if (!sessionId && needsSession(desc)) {
    throw invalidField("sessionId", "sessionId is required.", "Send the sessionId that POST /upload returned.");
  }
  checkIdLength("sessionId", sessionId);
  const result = validator.validate(desc, request);
  if (result.kind === "error") throw result.error;
  if (result.violations?.[0]) throw toError(result.violations[0]);
}

function toError(violation: Violation): MorphError {
  let path = "";
  let code: ErrorName = "VALIDATION";
  let problem = violation.message.replace(/^value /, "").replace(/\.$/, "");
  for (const step of violation.field) {
    if (step.kind === "list_sub") {
      path += `[${step.index}]`;
    } else if (step.kind === "oneof") {
      path = childPath(path, getOption(step, union).discriminator);
      problem = `needs one of ${choicesOf(step).join(", ")}`;
    } else if (step.kind === "field") {
      const { inline, error } = restOptionsOf(step);
      const choice = step.oneof && getOption(step.oneof, union);
      if (choice?.discriminator) path = childPath(path, choice.content);
      else if (!inline) path = childPath(path, step.jsonName);
      code = errorName(error) ?? code;
    }
  }
  const message = `${path || "The request"} ${problem}.`;
  const field = path || undefined;
  if (SIZE_RULE.test(violation.ruleId))
    return new MorphError("LIMIT_EXCEEDED", message, { detail: { field, limit: field } });
  return new MorphError(code, message, { detail: { field } });
}
