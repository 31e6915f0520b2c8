import {
  type InternalKeys,
  internalIn,
  internalThreadsWarning,
  keysWith,
  unmarkedThreadsWarning,
} from "../index/comments/internal-comments.js";
import type { Facts } from "../model/call-context.js";
import type { Document } from "../model/document.js";
import { factsOf } from "../model/facts.js";

/** What is told of a file that arrives in a session with these keys. */
export function fileFactsOf(document: Document, keys?: InternalKeys): Facts {
  const facts = factsOf(document);
  const internal = internalIn(document, keys);
  if (internal.size === 0) return facts;
  return {
    ...facts,
    warnings: [...facts.warnings, ...internalThreadsWarning(internal), ...unmarkedThreadsWarning(internal)],
    internalComments: keys ? undefined : keysWith(document, keys, internal),
  };
}
