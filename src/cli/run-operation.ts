import { buffer } from "node:stream/consumers";
import type { DescMethod } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { Effect } from "../../gen/morph/v1/options_pb.js";
import type { JsonObject } from "../json/entries.js";
import { decodeBody } from "../json/parse-json.js";
import { fileFieldOf, givesFile, needsSession, operationOf } from "../rpc/contract.js";
import { bodyFromJson, type Command, misuse } from "../tools/command.js";
import type { Result } from "../tools/perform.js";
import { attachLocal, fileFingerprintOf, readLocal, writeLocal } from "./files.js";
import { inTurn, requestsFor } from "./several-copies.js";

/** Whether there is a document to save after the operation. */
export function givesDocument(method: DescMethod): boolean {
  return operationOf(method).effect === Effect.WRITE || fileFieldOf(method.output) !== undefined;
}

/** Runs an operation on a file if one is named and no session is, and otherwise on a server. */
export async function runOperation(method: DescMethod, { body, options, operands }: Command): Promise<JsonObject> {
  const isOnFile = needsSession(method.input) && body.sessionId === undefined && !isRequestFile(operands[0] ?? "-");
  const [document, extras] = isOnFile ? [operands[0], operands.slice(1)] : [undefined, operands];
  const isCombining = method === DocumentService.method.combine;
  const copies = isCombining ? extras.filter((operand) => !isRequestFile(operand)) : [];
  const others = extras.filter((operand) => !copies.includes(operand));
  const request = { ...(await readOperands(method, others)), ...body };
  if (document === undefined && needsSession(method.input) && request.sessionId === undefined) {
    throw misuse(method, "Name a DOCX file, or a server's session with --session-id.");
  }
  if (document !== undefined && options.server) {
    throw misuse(method, "A file is edited here, not on --server.", "Leave out --server, or use morph upload first.");
  }
  const hasFormats = fileFieldOf(method.output) !== undefined && "format" in method.input.field;
  if (hasFormats) request.format = formatToSave(method, request, options);
  const isPrinted = hasFormats && options.output === undefined;
  const output = isPrinted ? undefined : await chooseOutput(method, options, document, operands);
  const requests = isCombining ? await requestsFor(request, copies) : [request];
  const { json, file } = document
    ? await onFile(method, requests, document)
    : await onServer(method, requests, options);
  const { content, ...about } = json;
  const bytes = file ?? (hasFormats && typeof content === "string" ? Buffer.from(content) : undefined);
  if (output === undefined || bytes === undefined) return json;
  await writeLocal(output, bytes);
  return { ...(file ? json : about), saved: output };
}

/** The format of an answer that may be printed or saved. By default it is the one that the output's name has. */
function formatToSave(method: DescMethod, request: JsonObject, options: Command["options"]): JsonObject[string] {
  const { output } = options;
  const advice = "Add -o out.docx, or -o out.md for Markdown.";
  if (options["in-place"] === "true") throw misuse(method, "This command does not change its input.", advice);
  const format = request.format ?? (output === undefined ? undefined : /\.md$/i.test(output) ? "markdown" : "docx");
  if (output === undefined && givesFile(method, request))
    throw misuse(method, "Say where to save the document.", advice);
  if (output !== undefined && /json$/i.test(String(format))) {
    throw misuse(method, "JSON is printed, and not saved.", "Leave out -o, and add --json.");
  }
  return format;
}

function isRequestFile(operand: string): boolean {
  return operand === "-" || /\.json$/i.test(operand);
}

/** Beside the document, an operand is the request as JSON, or the file that the request carries. */
async function readOperands(method: DescMethod, operands: readonly string[]): Promise<JsonObject> {
  const fileField = fileFieldOf(method.input);
  const request: JsonObject = {};
  for (const operand of operands) {
    if (isRequestFile(operand)) {
      const bytes = operand === "-" ? await buffer(process.stdin) : await readLocal(operand);
      Object.assign(request, bodyFromJson(method, decodeBody(bytes, "")));
    } else if (fileField && request[fileField.jsonName] === undefined) {
      await attachLocal(request, fileField, operand);
    } else {
      const advice =
        "Put text with spaces in quotes. Give a file or --session-id, not both. A request's file ends in .json.";
      throw misuse(method, `"${operand}" follows no flag.`, advice);
    }
  }
  return request;
}

/** Settled before anything runs, so that no work is done that could not be saved. */
async function chooseOutput(
  method: DescMethod,
  options: Command["options"],
  document: string | undefined,
  inputs: readonly string[],
): Promise<string | undefined> {
  const { output } = options;
  const isInPlace = options["in-place"] === "true";
  if (!(document ? givesDocument(method) : fileFieldOf(method.output))) {
    if (output === undefined && !isInPlace) return undefined;
    throw misuse(
      method,
      "This command saves no document.",
      "Leave out -o and --in-place. morph export saves a session.",
    );
  }
  if (isInPlace && document !== undefined && output === undefined) return document;
  if (!output || isInPlace) {
    const advice = document ? "Add either -o out.docx, or --in-place to change the input itself." : "Add -o out.docx.";
    throw misuse(method, "Say where to save the document.", advice);
  }
  const [target, ...sources] = await Promise.all([output, ...inputs].map(fileFingerprintOf));
  if (target === undefined || !sources.includes(target)) return output;
  throw misuse(
    method,
    `${output} is an input.`,
    "Give -o another name, or use --in-place to change the document itself.",
  );
}

async function onServer(
  method: DescMethod,
  requests: readonly JsonObject[],
  options: Command["options"],
): Promise<Result> {
  const server = (await import("./remote.js")).connectTo(options);
  return inTurn(requests, (request) => server.perform(method, request));
}

async function onFile(method: DescMethod, requests: readonly JsonObject[], document: string): Promise<Result> {
  return (await import("./on-file.js")).runOnFile(method, requests, document);
}
