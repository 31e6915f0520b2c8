import { listBlanks } from "./blanks/blanks.js";
import type { Call } from "./contract.js";
import type { Document } from "./model/document.js";
import { getBlock } from "./read/get-block.js";
import { getStructure, inspect } from "./read/inspect.js";
import { query, searchPhrase } from "./read/query.js";
import { checkReferences } from "./references/check-references.js";
import { decide, decideAll, decideById } from "./review/decide.js";
import { listChanges } from "./review/list-changes.js";
import { findTerm } from "./terms/find-term.js";
import { listTerms } from "./terms/list-terms.js";
import type { Transaction } from "./transaction/transaction.js";

type Read = (document: Document, request: never, call: Call) => object;
type Write = (tx: Transaction, request: never) => object;

/** Operations that change nothing, by the name of their RPC. */
export const reads: Readonly<Record<string, Read>> = {
  inspect,
  getStructure,
  getBlock,
  findTerm,
  listTerms,
  checkReferences,
  listBlanks,
  query,
  search: searchPhrase,
  listChanges,
};

/** Operations that run in a transaction that is then thrown away. */
export const previews: Readonly<Record<string, Write>> = {};

/** The writes that are not in the table of edits. */
export const writes: Readonly<Record<string, Write>> = {
  decide,
  acceptAll: decideAll("accept"),
  rejectAll: decideAll("reject"),
  acceptById: decideById("accept"),
  rejectById: decideById("reject"),
};
