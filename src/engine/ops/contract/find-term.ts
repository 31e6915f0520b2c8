import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  DefinitionKind,
  type FindTermRequest,
  type FindTermResponseSchema,
} from "../../../../gen/morph/v1/terms_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { type Definition, definitionsIn } from "../../index/terms/term-definitions.js";
import { evened, type Use, usesOf } from "../../index/terms/uses.js";
import type { Document } from "../../model/document.js";
import { languagesOf } from "../../model/languages.js";
import { clipText } from "../../model/passage.js";
import { grouped } from "../../text/grouped.js";
import { oneLine } from "../../text/one-line.js";
import { pageOf } from "../../text/paging.js";
import { standsAt } from "../../text/phrase-finder.js";
import { firstFew } from "../../text/phrasing.js";
import { phraseKeyOf } from "../../text/plain-words.js";

const PREVIEW = 160;
const SHOWN_BLOCKS = 10;

/** A caller's term without the quotes and spaces around it. */
export function bareTerm(typed: string, field: string): string {
  const term = oneLine(typed.trim().replace(/^[“"‘'„«»「](.*)[”"’'“»«」]$/s, "$1"));
  if (term !== "") return term;
  throw new MorphError("VALIDATION", `${field} is blank.`, {
    detail: { field },
    nextAction: `Send ${field} as the contract spells it.`,
  });
}

export function findTerm(
  document: Document,
  request: FindTermRequest,
): MessageInitShape<typeof FindTermResponseSchema> {
  const term = bareTerm(request.term, "term");
  const words = evened(term);
  const counted = document.blocks.flatMap((block) => {
    const text = evened(block.text);
    let count = 0;
    for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1))
      if (standsAt(text, words, at)) count++;
    return count > 0 ? [{ block, count }] : [];
  });
  const all = definitionsIn(document);
  const definitions = all.filter((definition) => evened(definition.term) === words);
  const definition = definitions.find(({ kind }) => kind !== DefinitionKind.POINTER) ?? definitions[0];
  const stem = (name: string): string => phraseKeyOf(name.toLowerCase());
  const near = definition ? undefined : all.find((each) => stem(each.term) === stem(term));
  const { items, total, nextCursor } = pageOf(counted, request, ({ block }) => block.id);
  return {
    term,
    definitionBlockId: definition?.block.id,
    occurrences: items.map(({ block, count }) => ({
      blockId: block.id,
      count,
      textPreview: clipText(block.text, PREVIEW),
      clause: clauseOf(document, block),
    })),
    totalBlocks: total,
    nextCursor,
    warnings: near ? [`This file defines "${near.term}", at block ${near.block.id}.`] : otherForms(document, term, all),
  };
}

/** A rename that changes `Fees` must not miss `Fee`. */
function otherForms(document: Document, term: string, definitions: readonly Definition[]): string[] {
  const terms = new Set([...definitions.map((each) => each.term), term]);
  const uses = usesOf([...terms], document.blocks, languagesOf(document).known).get(term) ?? [];
  const ids = [...grouped(uses, ({ block }) => block.id)].flatMap(([id, own]) => {
    const text = evened((own[0] as Use).block.text);
    return own.every(({ start }) => standsAt(text, evened(term), start)) ? [] : id;
  });
  if (ids.length === 0) return [];
  const shown = firstFew(ids, SHOWN_BLOCKS);
  return [`The singular or plural of "${term}" is not counted here, and is used in: ${shown}.`];
}
