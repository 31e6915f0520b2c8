import { MorphError } from "../errors/morph-error.js";
import { isObject, type JsonObject } from "./entries.js";

/** Reads a query string or a URL-encoded form. */
export function readForm(text: string): JsonObject {
  const fields = [...new URLSearchParams(text)];
  // The parser puts U+FFFD for bytes that are not UTF-8, which must not enter a contract.
  if (fields.some(([, value]) => value.includes("\uFFFD"))) {
    throw new MorphError("VALIDATION", "The query string or form is not UTF-8 text.", {
      nextAction: "Percent-encode the text as UTF-8, or send it in a JSON body.",
    });
  }
  return nestKeys(fields);
}

/** Builds an object from a form's fields. `user.name` and `user[name]` nest, and a repeated name makes a list. */
export function nestKeys(fields: Iterable<[string, string]>): JsonObject {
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
