import { isObject, type JsonObject } from "../transcode/entries.js";

/** Reads a query string or a URL-encoded form. */
export function readForm(text: string): JsonObject {
  return nest(new URLSearchParams(text));
}

/** Builds an object from a form's fields. `user.name` and `user[name]` nest, and a repeated name makes a list. */
export function nest(fields: Iterable<[string, string]>): JsonObject {
  const root: JsonObject = Object.create(null);
  for (const [name, value] of fields) {
    const keys = name.split(/[.[\]]/).filter(Boolean);
    const last = keys.pop() ?? name;
    let object = root;
    for (const key of keys) {
      if (!isObject(object[key])) object[key] = Object.create(null);
      object = object[key] as JsonObject;
    }
    const earlier = object[last];
    if (Array.isArray(earlier)) earlier.push(value);
    else object[last] = earlier === undefined ? value : [earlier, value];
  }
  return root;
}
