import { listBlanks } from "./blanks/blanks.js";
import { fill } from "./blanks/fill.js";
import { listComments } from "./comments/list-comments.js";
import { audit } from "./compare/audit/audit.js";
import { compare } from "./compare/compare.js";
import type { Call } from "./contract.js";
import { insertAfterParagraph, replaceInParagraph } from "./edits/older-routes.js";
import { replaceAll } from "./edits/replace-all.js";
import { copyToSend } from "./export/copy-to-send.js";
import { restoreVersion } from "./export/restore-version.js";
import type { Document } from "./model/document.js";
import { applyPlan, previewPlan } from "./plans/plan.js";
import { extract, getContent } from "./read/extract.js";
import { getBlock } from "./read/get-block.js";
import { getReview } from "./read/get-review.js";
import { getStructure, inspect } from "./read/inspect.js";
import { project } from "./read/project.js";
import { query, searchPhrase } from "./read/query.js";
import { checkReferences } from "./references/check-references.js";
import { fixReferences } from "./references/fix-references.js";
import { decide, decideAll, decideById } from "./review/decide.js";
import { decideSeen } from "./review/decide-seen.js";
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
  extract,
  getContent,
  project,
  getReview,
  findTerm,
  listTerms,
  checkReferences,
  listBlanks,
  query,
  search: searchPhrase,
  listChanges,
  audit,
  listComments,
};

/** Operations that run in a transaction that is then thrown away. */
export const previews: Readonly<Record<string, Write>> = { previewPlan, export: copyToSend };

/** The writes that are not in the table of edits. */
export const writes: Readonly<Record<string, Write>> = {
  applyPlan,
  replaceAll,
  fixReferences,
  fill,
  replaceInParagraph,
  insertAfterParagraph,
  insertContent: insertAfterParagraph,
  compare,
  restoreVersion,
  decide,
  decideSeen,
  acceptAll: decideAll("accept"),
  rejectAll: decideAll("reject"),
  acceptById: decideById("accept"),
  rejectById: decideById("reject"),
};
