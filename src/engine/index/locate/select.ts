// The one way to find text or nodes. Queries, plans, replace-all and single edits all count the same matches.

import type { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import { MatchKind, MatchMode, type Selector as SelectorMessage } from "../../../../gen/morph/v1/query_pb.js";
import { limitExceeded } from "../../../errors/morph-error.js";
import type { Document } from "../../model/document.js";
import { narrow, type Passage, wholePassage } from "../../model/passage.js";
import type { Block, Node } from "../../model/records.js";
import { compileFolded, findSpellings } from "../../text/fold.js";
import { consecutive } from "../../text/grouped.js";
import { ENGINE_LIMITS } from "../../text/limits.js";
import type { Matcher, Pattern } from "../../text/patterns.js";
import { candidateBlocks } from "./candidates.js";
import { selectNodes } from "./select-nodes.js";

/** What to find: text by a pattern, or nodes by their type. */
export type Selector = Pattern | { readonly nodeType: NodeType };

export interface Match extends Passage {
  /** The node that a node selector found. The passage is the part of it that lies in the scope. */
  readonly node?: Node;
}

/** Reads a request's `select`. `defaults` applies where the request is silent. */
export function selectorOf(message: SelectorMessage, defaults: { readonly caseSensitive: boolean }): Selector {
  const { type, pattern, mode, nodeType, wholeWord, caseSensitive = defaults.caseSensitive } = message;
  if (type === MatchKind.NODE || (nodeType && !pattern)) return { nodeType };
  return { pattern, regex: mode === MatchMode.REGEX, caseSensitive, wholeWord };
}

/** Every match in a scope, in document order. A phrase with a line break may also run across blocks. */
export function select(document: Document, selector: Selector, scope: readonly Block[]): Match[] {
  if ("nodeType" in selector)
    return [...selectNodes(document, selector.nodeType, scope)].map(([node, blocks]) => ({
      ...wholePassage(blocks),
      node,
    }));
  const candidates = candidateBlocks(document, selector, scope);
  const found = findSpellings(selector, (matcher) => matchesIn(candidates, matcher));
  return found.length === 0 && !selector.regex && selector.pattern.includes("\n")
    ? matchesAcross(scope, compileFolded(selector))
    : found;
}

function matchesIn(blocks: readonly Block[], matcher: Matcher): Passage[] {
  const found: Passage[] = [];
  for (const block of blocks) {
    const spans = matcher(block.text);
    if (spans.length === 0) continue;
    for (const { start, end, isFolded = false } of spans) found.push({ blocks: [block], start, end, isFolded });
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
  const runs = consecutive(blocks, (previous, block) => previous.flow === block.flow);
  return runs.flatMap((run) =>
    matcher(run.map(({ text }) => text).join("\n")).map(({ start, end }) => narrow(wholePassage(run), start, end)),
  );
}
