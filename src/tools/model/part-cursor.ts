import { digestOf } from "../../engine/text/digest.js";
import { MorphError } from "../../errors/morph-error.js";

/** The keys and indexes that lead to a value in an answer. */
export type Path = readonly string[];

/** The paging of the request that gave an answer. */
export interface PageAsked {
  readonly limit?: unknown;
  readonly cursor?: unknown;
}

export interface PartCursor extends PageAsked {
  readonly path: Path;
  readonly offset: number;
  readonly digest: string;
}

const FORM = /^@([\w.]+):(\d+):([\w-]{6})(?::(\d*):(.*))?$/s;

const shortDigestOf = (value: unknown): string => digestOf(value).slice(0, 6);

/** The cursor for an offset in this list or text. */
export function cursorInto(whole: unknown, path: Path, offset: number, { limit, cursor }: PageAsked): string {
  const page = limit || cursor ? `:${limit ?? ""}:${cursor ?? ""}` : "";
  return `@${path.join(".")}:${offset}:${shortDigestOf(whole)}${page}`;
}

/** Any other cursor is the operation's own. */
export function readPartCursor(sent: unknown): PartCursor | undefined {
  const [, path, offset, digest, limit, cursor] = (typeof sent === "string" && FORM.exec(sent)) || [];
  if (!path || !digest) return undefined;
  return { path: path.split("."), offset: Number(offset), digest, limit: limit || null, cursor: cursor || null };
}

/** Refuses a list or text that is not the one that was cut, as reading on in it would skip or repeat. */
export function checkPart(value: unknown, { digest, offset }: PartCursor): void {
  const canBeCut = typeof value === "string" || Array.isArray(value);
  if (canBeCut && offset < value.length && shortDigestOf(value) === digest) return;
  throw staleCursor();
}

export function staleCursor(): MorphError {
  return new MorphError("STALE_TARGET", "The cursor is from another request, or what it points into has changed.", {
    detail: { field: "cursor" },
    nextAction: "Send the request again without cursor, and then with a cursor from that answer.",
  });
}
