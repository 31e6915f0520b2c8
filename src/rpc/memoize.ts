/** Caches what is derived from a descriptor. Descriptors are few and live as long as the process. */
export function memoize<Key extends object, Value>(derive: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, derive(key));
    return cache.get(key) as Value;
  };
}
