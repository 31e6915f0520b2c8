import { NodeType } from "../../../../gen/morph/v1/addresses_pb.js";
import type { Where } from "../../../../gen/morph/v1/plans_pb.js";
import { MatchKind, MatchMode, Require } from "../../../../gen/morph/v1/query_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Locator } from "../../index/locate/locate.js";
import { scopeOf } from "../../index/locate/nodes.js";
import { noMatch, pickOne, search } from "../../index/locate/search.js";
import type { Document } from "../../model/document.js";
import { firstBlock, type Passage, wholePassage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { blockTypeOf } from "../../model/traits.js";
import type { Pattern } from "../../text/patterns.js";

const scopeIn = (document: Document, where: Where): readonly Block[] =>
  scopeOf(document, { blockId: where.within?.nodeId || where.blockId, clause: where.clause });

function patternOf({ select }: Where): Pattern {
  const { pattern = "", mode, caseSensitive = true, wholeWord, nodeType = NodeType.UNSPECIFIED } = select ?? {};
  return {
    pattern: pattern || NodeType[nodeType].toLowerCase(),
    regex: mode === MatchMode.REGEX,
    caseSensitive,
    wholeWord,
  };
}

/** Everything that a step's `select` finds. */
export function selected(document: Document, where: Where): Passage[] {
  const { select } = where;
  const scope = scopeIn(document, where);
  if (select?.type === MatchKind.NODE || (select?.nodeType && !select.pattern)) {
    return scope
      .filter((block) => blockTypeOf(document, block) === select.nodeType)
      .map((block) => wholePassage([block]));
  }
  if (select?.pattern) return search(document, patternOf(where), scope);
  throw new MorphError("VALIDATION", "The step's where.select has no pattern.", {
    detail: { field: "where.select.pattern" },
  });
}

/** The locator fields that a step's `where` adds to its arguments, once for each place that the step applies to. */
export function locatorsOf(document: Document, where: Where | undefined): Locator[] {
  if (!where) return [{}];
  const { target, ref, clause, expectedText } = where;
  const stated = (fields: Locator): Locator => Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  if (target || !where.select) {
    const blockId =
      where.blockId || where.within?.nodeId || target?.blockId || target?.start?.blockId || ref.split("-")[0];
    return [stated({ target, ref, blockId, clause, expectedText })];
  }
  const matches = selected(document, where);
  if (matches.length === 0 && where.require !== Require.ANY)
    throw noMatch(document, patternOf(where), scopeIn(document, where));
  const takesAll = where.require === Require.ALL || where.require === Require.ANY;
  const occurrence = where.occurrence ?? (where.require === Require.FIRST ? 1 : undefined);
  const passages = takesAll ? matches : [pickOne(document, patternOf(where), matches, occurrence)];
  return passages.map((passage) => stated({ passage, blockId: firstBlock(passage).id, expectedText }));
}

const ID_FIELD = /^(blockId|nodeId|anchorId|likeBlockId|throughBlockId|tableId|rowId)$/;

/** A copy of a step's place or arguments in which each `@<stepId>` is replaced by what `resolve` gives for it. */
export function withStepIds<T>(value: T, resolve: (stepId: string) => string): T {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const entries = Object.entries(value).map(([key, field]) => {
    const isReference = typeof field === "string" && field.startsWith("@") && ID_FIELD.test(key);
    return [key, isReference ? resolve(field.slice(1)) : withStepIds(field, resolve)];
  });
  return Object.fromEntries(entries);
}
