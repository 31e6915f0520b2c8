import { cached } from "../engine/text/cached.js";

/** Caches what is derived from a descriptor. Descriptors are few and live as long as the process. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => cached(cache, key, () => derive(key));
}
