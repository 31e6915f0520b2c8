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
import { scopeOf } from "../../index/locate/nodes.js";
import { stretchOf } from "../../index/locate/scope.js";
import { noMatch, pickOne, search } from "../../index/locate/search.js";
import { selectNodes } from "../../index/locate/select-nodes.js";
import { clauseOf } from "../../index/outline/clauses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import {
  clipText,
  firstBlock,
  type Passage,
  passageText,
  refOf,
  snippetOf,
  targetOf,
  wholePassage,
} from "../../model/passage.js";
import { Block, type Node } from "../../model/records.js";
import { compileFolded } from "../../text/fold.js";
import { type KeyOf, pageOf } from "../../text/paging.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { compilePattern, type Matcher, type Pattern } from "../../text/patterns.js";
import { nodeTypeOf } from "./get-block.js";

interface Hit extends Passage {
  /** What a node selector found. */
  readonly node?: Node;
  /** For deleted text, the changes that delete it, and where it would be in the current text. */
  readonly deleted?: { readonly changeIds: string[]; readonly place: number };
}

export function query(
  document: Document,
  request: QueryRequest,
  call: CallContext,
): MessageInitShape<typeof QueryResponseSchema> {
  const { select, within, require } = request;
  const scope = scopeOf(document, { blockId: request.blockId || within?.nodeId, clause: request.clause });
  const { pattern: text, mode, caseSensitive, wholeWord } = select ?? request;
  const pattern = { pattern: text, regex: mode === MatchMode.REGEX, caseSensitive, wholeWord };
  const seeksNodes = select !== undefined && (select.type === MatchKind.NODE || (!text && select.nodeType > 0));
  const hits: Hit[] = seeksNodes
    ? [...selectNodes(document, select.nodeType, scope)].map(([node, blocks]) => ({ ...wholePassage(blocks), node }))
    : textHits(document, pattern, scope, request.includeDeletedText);
  if (hits.length === 0 && [Require.FIRST, Require.EXACTLY_ONE, Require.ALL].includes(require)) {
    if (!seeksNodes) throw noMatch(document, pattern, scope);
    throw new MorphError("NO_MATCH", "No node is of that type.", { detail: { matchCount: 0 } });
  }
  if (require === Require.EXACTLY_ONE) pickOne(document, seeksNodes ? { pattern: "That type" } : pattern, hits);
  const keyOf = keysOf(hits);
  const { items, page, nextCursor } = pageOf(require === Require.FIRST ? hits.slice(0, 1) : hits, request, keyOf);
  return {
    total: hits.length,
    items: items.map((hit, index) => matchOf(document, hit, keyOf(hit, page.offset + index))),
    evaluatedRevision: call.revision,
    folded: hits[0]?.isFolded || undefined,
    nextCursor,
  };
}

export function searchPhrase(
  document: Document,
  request: SearchRequest,
  call: CallContext,
): MessageInitShape<typeof SearchResponseSchema> {
  const hits = search(document, { pattern: request.pattern, caseSensitive: true });
  const { items, nextCursor } = pageOf(hits, request, keysOf(hits));
  return {
    results: items.map((hit) => ({
      blockId: firstBlock(hit).id,
      snippet: snippetOf(hit).text,
      target: targetOf(hit),
      clause: clauseOf(document, firstBlock(hit)),
    })),
    count: hits.length,
    evaluatedRevision: call.revision,
    folded: hits[0]?.isFolded || undefined,
    nextCursor,
  };
}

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
  const current: Hit[] = search(document, pattern, scope);
  if (!includesDeleted) return current;
  const changed = document.allBlocks.filter(stretchOf(document, scope)).filter(({ story }) => story !== Story.COMMENT);
  const deleted = (matcher: Matcher, isFolded: boolean): Hit[] =>
    changed.flatMap((block) => deletedMatches(document, block, matcher)).map((match) => deletedHit(match, isFolded));
  const exact = [...current.filter(({ isFolded }) => isFolded === false), ...deleted(compilePattern(pattern), false)];
  const hits = exact.length > 0 ? exact : [...current, ...deleted(compileFolded(pattern), true)];
  const placeOf = (hit: Hit): number => hit.deleted?.place ?? hit.start;
  return hits.sort((a, b) => firstBlock(a).order - firstBlock(b).order || placeOf(a) - placeOf(b));
}

/** Its block is a stand-in that reads as the text in which the match was found. */
function deletedHit({ block, text, start, end, place, changeIds }: DeletedMatch, isFolded: boolean): Hit {
  const former = Object.assign(new Block({ ...block.first, text }, block.isStruck), {
    index: block.index,
    order: block.order,
  });
  return { blocks: [former], start, end, isFolded, deleted: { changeIds, place } };
}

function matchOf(document: Document, hit: Hit, id: string): MessageInitShape<typeof MatchSchema> {
  const block = firstBlock(hit);
  const node = hit.node ?? block;
  const snippet = snippetOf(hit);
  const text = passageText(hit).replaceAll(PARAGRAPH_BREAK, "\n\n");
  const isEditable = !hit.deleted && node instanceof Block;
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
