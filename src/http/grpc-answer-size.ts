// A gRPC client drops a message past its limit and reports only the two sizes, with nothing that the server sent beside
// it. So a read that is too large fails here, with the advice in the one text that every client shows.
import { create, type DescMethod, toBinary } from "@bufbuild/protobuf";
import { limitExceeded, MorphError } from "../errors/morph-error.js";
import { onlyReads } from "../rpc/contract.js";
import type { Exchange } from "./exchange.js";

const DEFAULT_LIMIT = 4 * 1024 * 1024;

/** The metadata by which a client says that its limit is another. */
const LIMIT_HEADER = "morph-max-answer-bytes";

/** The most that a value takes beside its content: a tag, and a length or a number. */
const MOST_OVERHEAD = 16;

/** A write is never refused, as it has been made. */
export function checkAnswerSize(exchange: Exchange, method: DescMethod, answer: object): void {
  if (exchange.protocol !== "grpc" || !onlyReads(method)) return;
  const max = limitOf(exchange);
  if (sizeAtMost(answer) <= max) return;
  const size = toBinary(method.output, create(method.output, answer as never)).length;
  if (size <= max) return;
  const pageSize = method.input.fields.find(({ name }) => name === "limit" || name === "max_chars");
  const page = pageSize && "cursor" in method.input.field && `Page it with ${pageSize.name} and cursor`;
  const nextAction = `${page || "Ask for less"}, or raise your client's receive limit and send it as the metadata ${LIMIT_HEADER}.`;
  throw limitExceeded(
    `The answer has ${size} bytes, and a gRPC client takes ${max}. ${nextAction}`,
    LIMIT_HEADER,
    max,
    nextAction,
  );
}

/** As in gRPC's own option, -1 is no limit. */
function limitOf(exchange: Exchange): number {
  const sent = exchange.header(LIMIT_HEADER);
  if (sent === undefined) return DEFAULT_LIMIT;
  if (/^(-1|[1-9]\d*)$/.test(sent)) return sent === "-1" ? Number.POSITIVE_INFINITY : Number(sent);
  throw new MorphError("VALIDATION", `The metadata ${LIMIT_HEADER} must be a number of bytes, or -1 for no limit.`);
}

/** A bound that costs far less than encoding the answer twice. */
function sizeAtMost(value: unknown): number {
  if (typeof value === "string") return MOST_OVERHEAD + 3 * value.length;
  if (value instanceof Uint8Array) return MOST_OVERHEAD + value.length;
  let size = MOST_OVERHEAD;
  if (typeof value !== "object" || value === null) return size;
  // A key may be that of a map.
  for (const [key, item] of Object.entries(value)) size += 3 * key.length + sizeAtMost(item);
  return size;
}
