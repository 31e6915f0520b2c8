// Pieces of the sentences that Morph writes to its callers.

/** As in "1 change" and "3 changes". */
export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** As in "a, b and 3 more". */
export const firstFew = (items: readonly string[], most: number): string =>
  items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");

/** As in "once" and "3 times". */
export const times = (count: number): string => ["once", "twice"][count - 1] ?? `${count} times`;

/** As in "a, b and c". */
export const allOf = (items: readonly string[]): string => new Intl.ListFormat("en-GB").format(items);
