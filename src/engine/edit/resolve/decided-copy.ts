import type { Document } from "../../model/document.js";
import { editable, reindex } from "../../model/other-file.js";
import { documentOf, snapshotOf } from "../../model/snapshot.js";
import type { Verdict } from "../../wml/tracked-elements.js";
import { resolveAll } from "./resolve.js";

/** A copy of a document with all its pending changes decided, and the same ids. */
export function decidedCopyOf(document: Document, verdict: Verdict): Document {
  const copy = editable(documentOf(snapshotOf(document)));
  resolveAll(copy, verdict);
  reindex(copy);
  return copy;
}
