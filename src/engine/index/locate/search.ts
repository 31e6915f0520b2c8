import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CandidateSchema } from "../../../../gen/morph/v1/errors_pb.js";
import { limitExceeded, MorphError } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { clipText, firstBlock, narrow, type Passage, snippetOf, wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { compileFolded } from "../../text/fold.js";
import { ENGINE_LIMITS } from "../../text/limits.js";
import { nearestPassages } from "../../text/nearest.js";
import { compilePattern, type Matcher, type Pattern } from "../../text/patterns.js";
import { clauseOf } from "../outline/clauses.js";

const CANDIDATES = 8;

/** The exact matches or, failing any, the folded ones. A phrase with a line break may also run across blocks. */
export function search(document: Document, pattern: Pattern, blocks: readonly Block[] = document.blocks): Passage[] {
  const exact = matchesIn(blocks, compilePattern(pattern), false);
  if (exact.length > 0) return exact;
  const matcher = compileFolded(pattern);
  const folded = matchesIn(blocks, matcher, true);
  return folded.length === 0 && !pattern.regex && pattern.pattern.includes("\n")
    ? matchesAcross(blocks, matcher)
    : folded;
}

function matchesIn(blocks: readonly Block[], matcher: Matcher, isFolded: boolean): Passage[] {
  const found: Passage[] = [];
  for (const block of blocks) {
    for (const { start, end } of matcher(block.text)) found.push({ blocks: [block], start, end, isFolded });
    if (found.length > ENGINE_LIMITS.matches) {
      throw limitExceeded(
        `The pattern has more than ${ENGINE_LIMITS.matches} matches.`,
        "matches",
        ENGINE_LIMITS.matches,
      );
    }
  }
  return found;
}

function matchesAcross(blocks: readonly Block[], matcher: Matcher): Passage[] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    const run = runs.at(-1);
    if (run?.[0]?.flow === block.flow) run.push(block);
    else runs.push([block]);
  }
  return runs.flatMap((run) =>
    matcher(run.map(({ text }) => text).join("\n")).map(({ start, end }) => narrow(wholePassage(run), start, end)),
  );
}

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

const quoted = (pattern: Pattern): string => `"${clipText(pattern.pattern, 80)}"`;

export function noMatch(document: Document, pattern: Pattern, scope: readonly Block[] = document.blocks): MorphError {
  const elsewhere = scope === document.blocks ? [] : search(document, pattern).slice(0, 3);
  const texts = scope.map(({ text }) => text);
  const nearest =
    elsewhere.length > 0
      ? elsewhere
      : nearestPassages(texts, pattern.pattern, 3).map(({ index, start, end }) => ({
          blocks: [scope[index] as Block],
          start,
          end,
        }));
  const where = scope === document.blocks ? "the document's current text" : "the block or clause that was named";
  const advice =
    elsewhere.length > 0
      ? "It occurs elsewhere: see detail.candidates, and send again with that blockId. /document/query lists every match."
      : "detail.candidates has the nearest passages: copy the wording from one, or call /document/query with a shorter phrase.";
  return new MorphError("NO_MATCH", `${quoted(pattern)} is not in ${where}.`, {
    detail: { matchCount: 0, candidates: nearest.map((passage) => candidate(document, passage)) },
    nextAction: nearest.length > 0 ? advice : undefined,
  });
}

/** The one match, or the one that `occurrence` picks. */
export function pickOne(
  document: Document,
  pattern: Pattern,
  matches: readonly Passage[],
  occurrence?: number,
): Passage {
  const picked = occurrence === undefined && matches.length > 1 ? undefined : matches[(occurrence ?? 1) - 1];
  if (picked) return picked;
  const candidates = matches.slice(0, CANDIDATES).map((passage, i) => candidate(document, passage, i + 1));
  const detail = { matchCount: matches.length, candidates };
  const count = `${quoted(pattern)} occurs ${matches.length === 1 ? "once" : `${matches.length} times`}`;
  if (occurrence === undefined) throw new MorphError("AMBIGUOUS_MATCH", `${count}.`, { detail });
  throw new MorphError("NO_MATCH", `${count}, so it has no occurrence ${occurrence}.`, {
    detail,
    nextAction: "Send again with the occurrence of one of detail.candidates. /document/query lists every match.",
  });
}
