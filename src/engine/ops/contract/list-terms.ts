import type { MessageInitShape } from "@bufbuild/protobuf";
import {
  DefinitionKind,
  type ListTermsRequest,
  type ListTermsResponseSchema,
  type TermSchema,
} from "../../../../gen/morph/v1/terms_pb.js";
import { hasAddress } from "../../index/locate/nodes.js";
import { scopeTest } from "../../index/locate/scope.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { relatedFilesOf } from "../../index/references/related.js";
import { newTermPlace } from "../../index/terms/new-term-place.js";
import type { Definition } from "../../index/terms/term-definitions.js";
import { type ContractFile, type Term, termsAmong } from "../../index/terms/terms.js";
import type { Use } from "../../index/terms/uses.js";
import type { CallContext } from "../../model/call-context.js";
import type { Document } from "../../model/document.js";
import { notCheckedIn } from "../../model/languages.js";
import { clipText } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { pageOf } from "../../text/paging.js";
import { compareTerms } from "../../text/term-order.js";
import { sliceWhole } from "../../text/whole-words.js";
import { bareTerm } from "./find-term.js";

const SHOWN_USES = 10;
const SHOWN_MEANING = 300;

export function listTerms(
  document: Document,
  request: ListTermsRequest,
  call: CallContext,
): MessageInitShape<typeof ListTermsResponseSchema> {
  const files: ContractFile[] = [{ name: undefined, document }, ...relatedFilesOf(call)];
  const all = termsAmong(files);
  const isInScope = scopeTest(document, request);
  const terms = all
    // A related file's terms matter here only where this file uses them.
    .filter(({ definitions: [own = []], uses: [used = []] }) =>
      hasAddress(request) ? own.some(({ block }) => isInScope(block)) : own.length + used.length > 0,
    )
    .sort((a, b) => compareTerms(a.term, b.term));
  const { items, total, nextCursor } = pageOf(terms, request, ({ term }) => term);
  const newTerm = request.newTerm && bareTerm(request.newTerm, "newTerm");
  const { place, warnings = [] } = newTerm ? newTermPlace(document, newTerm, request) : {};
  return {
    scope: files.length > 1 ? "in this file and the related ones" : "in this file",
    total,
    terms: items.map((term) => describeTerm(term, files)),
    unused: terms.filter(({ isUnused }) => isUnused).map(({ term }) => term),
    definedTwice: terms.filter(({ isDefinedTwice }) => isDefinedTwice).map(({ term }) => term),
    nextCursor,
    place,
    warnings: [
      ...(all.some(({ term }) => term === newTerm) ? [`"${newTerm}" is already defined.`] : []),
      ...warnings,
      ...notCheckedIn(document, "Definitions"),
    ],
  };
}

function describeTerm(
  { term, definitions, uses, isUnused, isDefinedTwice }: Term,
  files: readonly ContractFile[],
): MessageInitShape<typeof TermSchema> {
  const byBlock = files.flatMap((file, at) =>
    [...grouped(uses[at] ?? [], ({ block }) => block.id).values()].map((list) => ({ file, list })),
  );
  return {
    term,
    unused: isUnused,
    definedTwice: isDefinedTwice,
    definitions: files.flatMap(({ name, document }, at) =>
      (definitions[at] ?? []).map((definition) => ({
        blockId: definition.block.id,
        kind: definition.kind,
        text: previewOf(document, definition),
        clause: clauseOf(document, definition.block),
        relatedSessionId: name,
      })),
    ),
    useCount: uses.reduce((sum, list) => sum + list.length, 0),
    uses: byBlock.slice(0, SHOWN_USES).map(({ file, list }) => {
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

function previewOf(document: Document, { block, kind, start, end }: Definition): string {
  if (kind === DefinitionKind.INLINE) return sliceWhole(block.text, Math.max(0, end - SHOWN_MEANING + 2), end + 2);
  const anchor = kind === DefinitionKind.TABLE ? block.cell?.row.cells[1]?.anchor : undefined;
  return clipText(
    (anchor ? (document.find(anchor) as Block).text : block.text.slice(Math.max(0, start - 1))).trim(),
    SHOWN_MEANING,
  );
}
