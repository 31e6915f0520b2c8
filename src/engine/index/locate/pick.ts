// Picks one of a selector's matches, or says why none can be picked.
import type { MessageInitShape } from "@bufbuild/protobuf";
import { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import type { CandidateSchema } from "../../../../gen/morph/v1/errors_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { clipText, firstBlock, type Passage, snippetOf } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { nearestPassages } from "../../text/nearest.js";
import { clauseOf } from "../outline/clauses.js";
import type { Warn } from "./disagreement.js";
import { type Match, type Selector, select } from "./select.js";
import { watermarkMatches, watermarkWarnings } from "./watermarks.js";

const CANDIDATES = 8;

function candidate(
  document: Document,
  passage: Passage,
  occurrence?: number,
): MessageInitShape<typeof CandidateSchema> {
  const block = firstBlock(passage);
  return {
    blockId: block.id,
    snippet: clipText(snippetOf(passage).text, 200),
    clause: clauseOf(document, block),
    occurrence,
  };
}

function describeSelector(selector: Selector): string {
  if ("pattern" in selector) return `"${clipText(selector.pattern, 80)}"`;
  return `The node type "${NodeType[selector.nodeType].toLowerCase().replaceAll("_", " ")}"`;
}

/** The error for a selector with no match in a scope. It lists matches outside the scope, or else the nearest passages. */
export function noMatch(document: Document, selector: Selector, scope: readonly Block[]): MorphError {
  const elsewhere = scope === document.blocks ? [] : select(document, selector, document.blocks).slice(0, 3);
  const texts = scope.map(({ text }) => text);
  const nearest =
    elsewhere.length > 0 || "nodeType" in selector
      ? elsewhere
      : nearestPassages(texts, selector.pattern, 3).map(({ index, start, end }) => ({
          blocks: [scope[index] as Block],
          start,
          end,
        }));
  const where = scope === document.blocks ? "the document's current text" : "the block or clause that was named";
  const [watermark] = watermarkWarnings(watermarkMatches(document, selector, scope));
  const advice =
    elsewhere.length > 0
      ? "It occurs elsewhere: see detail.candidates, and send again with that blockId. /document/query lists every match."
      : "detail.candidates has the nearest passages: copy the wording from one, or call /document/query with a shorter phrase.";
  return new MorphError("NO_MATCH", `${describeSelector(selector)} is not in ${where}.`, {
    detail: { matchCount: 0, candidates: nearest.map((passage) => candidate(document, passage)) },
    nextAction: watermark ?? (nearest.length > 0 ? advice : undefined),
  });
}

/** The match that `occurrence` picks. Without it, the only match, or the only one that is spelt exactly as asked. */
export function pickOne(document: Document, selector: Selector, matches: readonly Match[], occurrence?: number): Match {
  const exact = matches.filter(({ isFolded }) => !isFolded);
  const eligible = occurrence === undefined && exact.length > 0 ? exact : matches;
  const picked = occurrence === undefined && eligible.length > 1 ? undefined : eligible[(occurrence ?? 1) - 1];
  if (picked) return picked;
  const candidates = matches.slice(0, CANDIDATES).map((passage, i) => candidate(document, passage, i + 1));
  const detail = { matchCount: matches.length, candidates };
  const count = `${describeSelector(selector)} occurs ${matches.length === 1 ? "once" : `${matches.length} times`}`;
  if (occurrence === undefined) throw new MorphError("AMBIGUOUS_MATCH", `${count}.`, { detail });
  throw new MorphError("NO_MATCH", `${count}, so it has no occurrence ${occurrence}.`, {
    detail,
    nextAction: "Send again with the occurrence of one of detail.candidates. /document/query lists every match.",
  });
}

/** Warns a write whose phrase occurs both as it was sent and in other spellings, and says which of those it took. */
export function warnOfSpellings(
  selector: Selector,
  matches: readonly Match[],
  taken: readonly Match[],
  warn: Warn,
): void {
  const folded = matches.filter(({ isFolded }) => isFolded);
  if (folded.length === 0 || folded.length === matches.length) return;
  const ids = [...new Set(folded.map((match) => firstBlock(match).id))].slice(0, CANDIDATES).join(", ");
  const count = taken.filter(({ isFolded }) => isFolded).length;
  warn(
    `${describeSelector(selector)} has ${matches.length} matches, ${folded.length} of them with other quotes, dashes or spaces (in ${ids}). The edit took ${count || "none"} of those.`,
  );
}
