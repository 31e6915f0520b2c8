// What MCP and pages answer. A model pays for every character, so it gets less than REST gives, and is told the way to the rest.
import type { DescMethod } from "@bufbuild/protobuf";
import { ErrorSchema } from "../../../gen/morph/v1/errors_pb.js";
import type { MorphError } from "../../errors/morph-error.js";
import type { JsonObject } from "../../json/entries.js";
import { briefErrorBody } from "../../json/error-body.js";
import { booleanOf } from "../../json/read-scalar.js";
import { onlyReads, operationOf } from "../../rpc/contract.js";
import { answerInCallersWords, type Dialect, reword } from "../advice.js";
import { commandDialect } from "../command-dialect.js";
import type { Perform, Result } from "../perform.js";
import { briefOf } from "./brief.js";
import { sentValue, withModelDefaults } from "./defaults.js";
import { type FitRules, fitAnswer, fitPart } from "./fit.js";
import { readPartCursor, staleCursor } from "./part-cursor.js";

/** Whether a request asks for the whole answer, in the shape that REST gives it. */
const asksForAll = ({ full }: JsonObject): boolean => booleanOf(full) ?? false;

const askForAll = (dialect: Dialect): string => (dialect === commandDialect ? "--full" : "full: true");

/** Whether an answer is cut to fit, with cursors to the parts that are left out. */
export function givesPartCursors(method: DescMethod): boolean {
  return onlyReads(method) && !operationOf(method).readsAtLength;
}

/** Runs an operation for a model. It throws what `perform` throws. */
export async function answerModel(
  perform: Perform,
  method: DescMethod,
  sent: JsonObject,
  dialect: Dialect,
): Promise<Result> {
  const { full: _, ...body } = sent;
  const ask = async (request: JsonObject): Promise<Result> => {
    const result = await perform(method, request);
    const json = answerInCallersWords(result.json, dialect, method);
    return { ...result, json: asksForAll(sent) ? json : briefOf(method.output, json) };
  };
  const part = givesPartCursors(method) ? readPartCursor(body.cursor) : undefined;
  if (givesPartCursors(method) && !part && !("cursor" in method.input.field)) {
    if (body.cursor) throw staleCursor();
    delete body.cursor;
  }
  let request = withModelDefaults(method, part ? { ...body, limit: part.limit, cursor: part.cursor } : body);
  let result = await ask(request);
  const rulesFor = ({ limit, cursor }: JsonObject): FitRules => ({
    page: onlyReads(method) ? { limit, cursor } : undefined,
    keepsPage: sentValue(method, body, "limit") !== undefined,
    more: `Only a request that is sent with ${askForAll(dialect)} is given them all.`,
    reword: (advice) => reword(advice, dialect, method),
  });
  if (part) return { json: fitPart(method.output, result.json, part, rulesFor(request)) };
  if (asksForAll(sent) || operationOf(method).readsAtLength || sentValue(method, body, "maxChars")) return result;
  for (;;) {
    const { json, limit } = fitAnswer(method.output, result.json, rulesFor(request));
    const asked = Number(request.limit);
    if (limit === undefined || !onlyReads(method) || !(asked > 1)) return { ...result, json };
    // Only the operation can say where its next page starts, so it is asked for a shorter one.
    request = { ...request, limit: Math.min(limit, asked - 1) };
    result = await ask(request);
  }
}

/** The body of a failure, which changed nothing, so that it can be asked for again in full. */
export function failureForModel(failure: MorphError, sent: JsonObject, dialect: Dialect): JsonObject {
  const body = briefErrorBody(failure);
  if (asksForAll(sent)) return body;
  const more = `Send the same request with ${askForAll(dialect)}.`;
  return fitAnswer(ErrorSchema, briefOf(ErrorSchema, body), { more, reword: String }).json;
}
