import { MorphError } from "../../errors/morph-error.js";

export interface PageRequest {
  readonly limit?: number | undefined;
  readonly cursor?: string | undefined;
}

export interface Paged<T> {
  readonly items: T[];
  /** The length of the whole list. */
  readonly total: number;
  readonly page: { readonly limit: number; readonly offset: number; readonly returned: number };
  /** Present when more follows. */
  readonly nextCursor: string | undefined;
}

/** Gives an item a name that no other in its list has, and that writes elsewhere leave as it is. */
export type KeyOf<T> = (item: T, index: number) => string;

/** Where a page starts. A cursor names its page's first item, so writes between two pages skip and repeat nothing. */
export function offsetOf<T>(list: readonly T[], cursor: string | undefined, keyOf: KeyOf<T>): number {
  const offset = cursor ? list.findIndex((item, index) => keyOf(item, index) === cursor) : 0;
  if (offset >= 0) return offset;
  throw new MorphError("STALE_TARGET", "The cursor is from another request, or what it points at is gone.", {
    detail: { field: "cursor" },
    nextAction: "Send the request again without cursor, and then with each answer's nextCursor.",
  });
}

/** The part of a list that a request's `limit` and `cursor` ask for: with neither, all of it. */
export function pageOf<T>(list: readonly T[], { limit, cursor }: PageRequest, keyOf: KeyOf<T>): Paged<T> {
  const offset = offsetOf(list, cursor, keyOf);
  const end = offset + (limit ?? list.length);
  const items = list.slice(offset, end);
  return {
    items,
    total: list.length,
    page: { limit: limit ?? list.length, offset, returned: items.length },
    nextCursor: end < list.length ? keyOf(list[end] as T, end) : undefined,
  };
}

/** The first items whose sizes fit a budget together, and at least one. Later ones are not measured. */
export function firstFitting<T>(items: readonly T[], budget: number, sizeOf: (item: T) => number): T[] {
  const taken: T[] = [];
  let room = budget;
  for (const item of items) {
    room -= sizeOf(item);
    if (room < 0 && taken.length > 0) break;
    taken.push(item);
  }
  return taken;
}
