import type { MessageInitShape } from "@bufbuild/protobuf";
import { AddressKind, Story } from "../../../../gen/morph/v1/addresses_pb.js";
import {
  MatchKind,
  MatchMode,
  type MatchSchema,
  type QueryRequest,
  type QueryResponseSchema,
  Require,
  type SearchRequest,
  type SearchResponseSchema,
} from "../../../../gen/morph/v1/query_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { type DeletedMatch, deletedMatches } from "../../index/locate/deleted-matches.js";
import { addressOf } from "../../index/locate/nodes.js";
import { noMatch, pickOne } from "../../index/locate/pick.js";
import { rangeTest, scopeOf } from "../../index/locate/scope.js";
import { type Match, type Selector, select, selectorOf } from "../../index/locate/select.js";
import { watermarkMatches, watermarkWarnings } from "../../index/locate/watermarks.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { clipText, firstBlock, refOf, snippetOf, targetOf, writtenTextOf } from "../../model/passage.js";
import { Block } from "../../model/records.js";
import { compileSpellings, findSpellings } from "../../text/fold.js";
import { type KeyOf, pageOf } from "../../text/paging.js";
import type { Matcher, Pattern } from "../../text/patterns.js";
import { nodeTypeOf } from "./get-block.js";

interface Hit extends Match {
  /** For deleted text, the changes that delete it, and where it would be in the current text. */
  readonly deleted?: { readonly changeIds: string[]; readonly place: number };
  readonly isInWatermark?: boolean;
}

const NEEDS_MATCH = new Set([Require.FIRST, Require.EXACTLY_ONE, Require.ALL]);

export function query(
  document: Document,
  request: QueryRequest,
  call: CallContext,
): MessageInitShape<typeof QueryResponseSchema> {
  const { require, pattern, mode, caseSensitive, wholeWord } = request;
  const scope = scopeOf(document, addressOf(request), { section: false });
  const selector = request.select
    ? selectorOf(request.select, { caseSensitive: false })
    : { pattern, regex: mode === MatchMode.REGEX, caseSensitive, wholeWord };
  const inText: Hit[] =
    "nodeType" in selector
      ? select(document, selector, scope)
      : textHits(document, selector, scope, request.includeDeletedText);
  // A query that requires a match is there to find the place for an edit.
  const inWatermarks = watermarkHits(document, selector, scope);
  const hits = NEEDS_MATCH.has(require) ? inText : [...inText, ...inWatermarks];
  if (hits.length === 0 && NEEDS_MATCH.has(require)) throw noMatch(document, selector, scope);
  const taken =
    require === Require.EXACTLY_ONE
      ? [pickOne(document, selector, hits)]
      : require === Require.FIRST
        ? hits.slice(0, 1)
        : hits;
  const keyOf = keysOf(taken);
  const { items, page, nextCursor } = pageOf(taken, request, keyOf);
  return {
    total: hits.length,
    items: items.map((hit, index) => matchOf(document, hit, keyOf(hit, page.offset + index))),
    evaluatedRevision: call.revision,
    folded: hits.some(({ isFolded }) => isFolded) || undefined,
    nextCursor,
    warnings: [
      ...unusedFields(request, selector).map((field) => `Ignored ${field}, which the query's select does not use.`),
      ...watermarkWarnings(inWatermarks),
    ],
  };
}

/** The fields that ask for something other than what the selector finds. */
function unusedFields({ pattern, select: message }: QueryRequest, selector: Selector): string[] {
  const used = "pattern" in selector ? selector.pattern : "";
  return [
    ...(pattern && pattern !== used ? ["pattern"] : []),
    ...(message?.pattern && message.nodeType ? [used ? "select.nodeType" : "select.pattern"] : []),
  ];
}

export function searchPhrase(
  document: Document,
  request: SearchRequest,
  call: CallContext,
): MessageInitShape<typeof SearchResponseSchema> {
  const pattern = { pattern: request.pattern, caseSensitive: true };
  const inWatermarks = watermarkHits(document, pattern, document.blocks);
  const hits: Hit[] = [...select(document, pattern, document.blocks), ...inWatermarks];
  const { items, nextCursor } = pageOf(hits, request, keysOf(hits));
  return {
    results: items.map((hit) => ({
      blockId: firstBlock(hit).id,
      snippet: snippetOf(hit).text,
      target: hit.isInWatermark ? undefined : targetOf(hit),
      clause: clauseOf(document, firstBlock(hit)),
    })),
    count: hits.length,
    evaluatedRevision: call.revision,
    folded: hits.some(({ isFolded }) => isFolded) || undefined,
    nextCursor,
    warnings: watermarkWarnings(inWatermarks),
  };
}

const watermarkHits = (document: Document, selector: Selector, scope: readonly Block[]): Hit[] =>
  watermarkMatches(document, selector, scope).map((match) => ({ ...match, isInWatermark: true }));

/** A match is counted from the end of its block, so that editing one page's matches keeps the next page's cursor. */
function keysOf(hits: readonly Hit[]): KeyOf<Hit> {
  const lasts = new Map(hits.map((hit, index) => [firstBlock(hit).id, index]));
  return (hit, index) => hit.node?.id ?? `${firstBlock(hit).id}.${(lasts.get(firstBlock(hit).id) ?? index) - index}`;
}

function textHits(document: Document, pattern: Pattern, scope: readonly Block[], includesDeleted: boolean): Hit[] {
  if (pattern.pattern === "") {
    throw new MorphError("VALIDATION", "The query has no pattern.", {
      detail: { field: "pattern" },
      nextAction: 'Send pattern with the text to find, or select: {"type": "node", "nodeType": "heading"}.',
    });
  }
  const current: Hit[] = select(document, pattern, scope);
  if (!includesDeleted) return current;
  const changed = document.allBlocks.filter(rangeTest(document, scope)).filter(({ story }) => story !== Story.COMMENT);
  const deleted = (matcher: Matcher): Hit[] =>
    changed.flatMap((block) => deletedMatches(document, block, matcher)).map(deletedHit);
  const hasExact = current.some(({ isFolded }) => isFolded === false);
  const hits = [...current, ...(hasExact ? deleted(compileSpellings(pattern)) : findSpellings(pattern, deleted))];
  const placeOf = (hit: Hit): number => hit.deleted?.place ?? hit.start;
  return hits.sort((a, b) => firstBlock(a).order - firstBlock(b).order || placeOf(a) - placeOf(b));
}

/** Its block is a stand-in that reads as the text in which the match was found. */
function deletedHit({ block, text, start, end, place, changeIds, isFolded }: DeletedMatch): Hit {
  return { blocks: [block.readingAs(text)], start, end, isFolded, deleted: { changeIds, place } };
}

function matchOf(document: Document, hit: Hit, id: string): MessageInitShape<typeof MatchSchema> {
  const block = firstBlock(hit);
  const node = hit.node ?? block;
  const snippet = snippetOf(hit);
  const text = writtenTextOf(hit);
  const isEditable = !hit.deleted && !hit.isInWatermark && node instanceof Block;
  return {
    id,
    matchKind: hit.node ? MatchKind.NODE : MatchKind.TEXT,
    handle: isEditable ? { ref: refOf(hit) } : undefined,
    address: { kind: AddressKind.BLOCK, nodeType: nodeTypeOf(document, node), nodeId: node.id },
    target: hit.node ? { kind: AddressKind.BLOCK, blockId: node.id } : isEditable ? targetOf(hit) : undefined,
    snippet: snippet.text,
    highlightRange: { start: snippet.start, end: snippet.end },
    text: node instanceof Block ? text : clipText(text, 1000),
    blockId: block.id,
    story: block.story,
    clause: clauseOf(document, block),
    deleted: hit.deleted && true,
    trackedChangeIds: hit.deleted?.changeIds,
  };
}
