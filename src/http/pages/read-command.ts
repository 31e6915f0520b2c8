import { SessionRequestSchema } from "../../../gen/morph/v1/session_pb.js";
import { invalidField, limitExceeded, type MorphError } from "../../errors/morph-error.js";
import { isObject } from "../../json/entries.js";
import { decodeBody, parseJson } from "../../json/parse-json.js";
import { receiveBytes } from "../body/read-body.js";
import type { Exchange } from "../exchange.js";

const MAX_ELEMENTS = 2000;

/** Reads `{"command": [...]}`. The body has the limit of any request that carries no file. */
export async function readCommand(exchange: Exchange): Promise<string[]> {
  const text = decodeBody(await receiveBytes(exchange, SessionRequestSchema), exchange.header("content-type") ?? "");
  const body = text.trim() ? parseJson(text) : undefined;
  const command = isObject(body) ? body.command : undefined;
  if (!Array.isArray(command) || command.length === 0) throw badCommand("command must be a list of strings.");
  if (command.length > MAX_ELEMENTS) {
    throw limitExceeded(`A command has at most ${MAX_ELEMENTS} elements.`, "command elements", MAX_ELEMENTS);
  }
  return command.map(toArgument);
}

/** Models also send whole numbers, booleans and JSON values unquoted. A fraction is refused, as 4.10 arrives as 4.1. */
function toArgument(value: unknown, index: number): string {
  if (value === null || (typeof value === "number" && !Number.isSafeInteger(value))) {
    throw badCommand(`command[${index}] must be a string in quotes.`);
  }
  const argument = typeof value === "string" ? value : JSON.stringify(value);
  if (argument.includes("\0")) throw badCommand(`command[${index}] holds a NUL character.`);
  return argument;
}

function badCommand(message: string): MorphError {
  return invalidField(
    "command",
    message,
    'Send {"command": ["morph", "query", "--help"]}, with each flag and each value as a string of its own.',
  );
}
