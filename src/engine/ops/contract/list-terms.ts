import type { MessageInitShape } from "@bufbuild/protobuf";
import { Position } from "../../../../gen/morph/v1/addresses_pb.js";
import {
  DefinitionKind,
  type ListTermsRequest,
  type ListTermsResponseSchema,
  type TermPlaceSchema,
  type TermSchema,
} from "../../../../gen/morph/v1/terms_pb.js";
import { clauseOf, extentOf } from "../../index/outline/clauses.js";
import { outlineOf } from "../../index/outline/outline.js";
import { relatedFilesOf } from "../../index/references/related.js";
import { type Definition, definitionsIn } from "../../index/terms/term-definitions.js";
import { type Use, usesOf } from "../../index/terms/uses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { type Block, liesIn } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { pageOf } from "../../text/paging.js";
import { bareTerm } from "./find-term.js";

const SHOWN_USES = 10;
const SHOWN_MEANING = 300;

interface File {
  /** Absent for the session's own file. */
  readonly name: string | undefined;
  readonly document: Document;
  readonly definitions: Map<string, Definition[]>;
}

/** Whether a use is more than the term being named in its own definition. */
function isRealUse({ block, start }: Use, own: readonly Definition[]): boolean {
  return !own.some(({ block: home, isEntry, start: named }) =>
    isEntry
      ? home === block ||
        (home.cell !== undefined &&
          home.cell.column === 0 &&
          home.cell.row.cells.length > 1 &&
          liesIn(block, home.cell.row))
      : home === block && named === start,
  );
}

export function listTerms(
  document: Document,
  request: ListTermsRequest,
  call: CallContext,
): MessageInitShape<typeof ListTermsResponseSchema> {
  const files: File[] = [{ name: undefined, document }, ...relatedFilesOf(call)].map((file) => ({
    ...file,
    definitions: grouped(definitionsIn(file.document), ({ term }) => term),
  }));
  const names = [...new Set(files.flatMap(({ definitions }) => [...definitions.keys()]))];
  const uses = files.map((file) => usesOf(names, file.document.blocks));
  const own = files[0] as File;
  const terms = names
    .map((term) => {
      const used = files.map((file, at) =>
        (uses[at]?.get(term) ?? []).filter((use) => isRealUse(use, file.definitions.get(term) ?? [])),
      );
      const wordings = files
        .flatMap(({ definitions }) => definitions.get(term) ?? [])
        .filter(({ kind }) => kind !== DefinitionKind.POINTER);
      return {
        term,
        used,
        unused: used.every((list) => list.length === 0),
        definedTwice: new Set(wordings.map(({ block }) => block)).size > 1,
      };
    })
    // A related file's terms matter here only where this file uses them.
    .filter(({ term, used }) => own.definitions.has(term) || used[0]?.length)
    .sort((a, b) => compareTerms(a.term, b.term));
  const { items, total, nextCursor } = pageOf(terms, request, ({ term }) => term);
  return {
    scope: files.length > 1 ? "in this file and the related ones" : "in this file",
    total,
    terms: items.map(({ term, used, unused, definedTwice }) => ({
      term,
      unused,
      definedTwice,
      ...detailsOf(term, files, used),
    })),
    unused: terms.filter(({ unused }) => unused).map(({ term }) => term),
    definedTwice: terms.filter(({ definedTwice }) => definedTwice).map(({ term }) => term),
    nextCursor,
    ...(request.newTerm ? placeOf(own, files, bareTerm(request.newTerm, "newTerm")) : {}),
  };
}

function detailsOf(
  term: string,
  files: readonly File[],
  used: readonly Use[][],
): Pick<MessageInitShape<typeof TermSchema>, "definitions" | "uses" | "useCount"> {
  const uses = files.flatMap((file, at) =>
    [...grouped(used[at] ?? [], ({ block }) => block.id).values()].map((list) => ({ file, list })),
  );
  return {
    definitions: files.flatMap(({ name, document, definitions }) =>
      (definitions.get(term) ?? []).map((definition) => ({
        blockId: definition.block.id,
        kind: definition.kind,
        text: meaningOf(document, definition),
        clause: clauseOf(document, definition.block),
        relatedSessionId: name,
      })),
    ),
    useCount: used.reduce((sum, list) => sum + list.length, 0),
    uses: uses.slice(0, SHOWN_USES).map(({ file, list }) => {
      const { block } = list[0] as Use;
      return {
        blockId: block.id,
        count: list.length,
        clause: clauseOf(file.document, block),
        relatedSessionId: file.name,
      };
    }),
  };
}

function meaningOf(document: Document, { block, kind, start, end }: Definition): string {
  if (kind === DefinitionKind.INLINE)
    return block.text.slice(Math.max(0, end - SHOWN_MEANING + 2), end + 2).toWellFormed();
  const anchor = kind === DefinitionKind.TABLE ? block.cell?.row.cells[1]?.anchor : undefined;
  return clipText(
    (anchor ? (document.find(anchor) as Block).text : block.text.slice(Math.max(0, start - 1))).trim(),
    SHOWN_MEANING,
  );
}

const sortKey = (term: string): string =>
  term
    .normalize("NFD")
    .toLowerCase()
    .replace(/-/g, " ")
    .replace(/[^\p{L}\d ]/gu, "");

function compareTerms(a: string, b: string): number {
  const [left, right] = [sortKey(a), sortKey(b)];
  return left < right ? -1 : Number(left > right);
}

/** Where a new term belongs in the longest list of definitions. */
function placeOf(
  { document, definitions }: File,
  files: readonly File[],
  term: string,
): { place?: MessageInitShape<typeof TermPlaceSchema>; warnings: string[] } {
  const warnings = files.some((file) => file.definitions.has(term)) ? [`"${term}" is already defined.`] : [];
  const outline = outlineOf(document);
  const listOf = ({ block, kind }: Definition): string =>
    kind === DefinitionKind.TABLE
      ? (block.cell?.row.table.id as string)
      : `${(outline.startingAt(block.index)?.parent ?? outline.ownerOf(block.index))?.index}`;
  const entries = [...definitions.values()]
    .flat()
    .filter(({ isEntry }) => isEntry)
    .sort((a, b) => a.block.index - b.block.index);
  const [list] = [...grouped(entries, listOf).values()].sort((a, b) => b.length - a.length);
  if (!list) return { warnings: [...warnings, "This file has no list of definitions to add a term to."] };
  // Lists are seldom in perfect order, so take the place with the fewest entries on the wrong side.
  let [at, best, score] = [0, 0, 0];
  list.forEach((entry, index) => {
    score += compareTerms(entry.term, term) <= 0 ? 1 : -1;
    if (score > best) [at, best] = [index + 1, score];
  });
  const [previous, next] = [list[at - 1], list[at]];
  const { block, kind } = (next ?? previous) as Definition;
  const row = kind === DefinitionKind.TABLE ? block.cell?.row : undefined;
  return {
    warnings,
    place: {
      anchorId: row?.id ?? (next ? block : (extentOf(document, block).at(-1) as Block)).id,
      position: next ? Position.BEFORE : Position.AFTER,
      likeBlockId: block.id,
      isRow: row !== undefined,
      previousTerm: previous?.term,
      nextTerm: next?.term,
    },
  };
}
