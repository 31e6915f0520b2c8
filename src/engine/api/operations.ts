import type { Transaction } from "../edit/transaction/transaction.js";
import type { CallContext } from "../model/call-context.js";
import type { Document } from "../model/document.js";
import { listBlanks } from "../ops/blanks/blanks.js";
import { fill } from "../ops/blanks/fill.js";
import { listComments } from "../ops/comments/list-comments.js";
import { audit } from "../ops/compare/audit/audit.js";
import { compare } from "../ops/compare/compare.js";
import { checkReferences } from "../ops/contract/check-references.js";
import { findTerm } from "../ops/contract/find-term.js";
import { fixReferences } from "../ops/contract/fix-references.js";
import { listTerms } from "../ops/contract/list-terms.js";
import { replaceAll } from "../ops/edit/replace-all.js";
import { copyToSend } from "../ops/export/copy-to-send.js";
import { restoreVersion } from "../ops/export/restore-version.js";
import { extract, getContent } from "../ops/read/extract.js";
import { getBlock } from "../ops/read/get-block.js";
import { getReview } from "../ops/read/get-review.js";
import { getStructure, inspect } from "../ops/read/inspect.js";
import { project } from "../ops/read/project.js";
import { query, searchPhrase } from "../ops/read/query.js";
import { decide, decideAll, decideById } from "../ops/review/decide.js";
import { decideSeen } from "../ops/review/decide-seen.js";
import { listChanges } from "../ops/review/list-changes.js";
import { insertAfterParagraph, replaceInParagraph } from "./legacy/older-routes.js";
import { applyPlan, previewPlan } from "./plans/plan.js";

type Read = (document: Document, request: never, call: CallContext) => object;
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
