import type { MessageInitShape } from "@bufbuild/protobuf";
import { Position, Story } from "../../../../gen/morph/v1/addresses_pb.js";
import type { CopiedSchema, CopyRequest } from "../../../../gen/morph/v1/drafting_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import { insertionPlaceOf } from "../../edit/steps/placement.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { locate } from "../../index/locate/locate.js";
import { hasAddress } from "../../index/locate/nodes.js";
import type { Clause } from "../../index/outline/clause.js";
import { clauseStartingAt } from "../../index/outline/clauses.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import { openOther, sourceFileOf } from "../../model/other-file.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { settleScope } from "../contract/write-scope.js";
import { withSubclauses } from "../edit/delete.js";
import { insertListItems, insertParagraphs } from "../edit/insert-paragraphs.js";
import { CopiedReferences } from "./copied-references.js";
import { type CopiedTerms, readTerms, writeDefinitions } from "./copied-terms.js";
import { Inlays } from "./inlays.js";
import type { NewBlock } from "./new-block.js";
import { writeSchedule } from "./schedule.js";
import { readBlocks } from "./source-blocks.js";
import { SourceText } from "./source-text.js";
import { writeBlocks } from "./write-blocks.js";

type Copied = Required<
  Omit<Exclude<MessageInitShape<typeof CopiedSchema>, { $typeName: string }>, "$typeName" | "$unknown">
>;

/** What the copies of a write leave to do. It is absent if there was none. */
export const copyReport: FeatureState<Copied | undefined> = { initial: () => undefined };

/** Each source is opened once, however many steps copy from it. */
const sources: FeatureState<Map<string, Document>> = { initial: () => new Map() };

export function copyClause(tx: Transaction, request: CopyRequest): void {
  const source = sourceOf(tx, request.fromSessionId);
  const isSameFile = source === tx.document;
  const blocks = blocksToCopy(tx, source, request);
  const copied = new Set(blocks.map(({ id }) => id));
  const inlays = new Inlays(tx);
  const references = new CopiedReferences(tx, source, isSameFile, copied);
  const text = new SourceText(tx, source, inlays, references);
  const content = readBlocks(text, blocks, (sourceId, newId) => references.newIds.set(sourceId, newId));
  const terms = isSameFile ? undefined : readTerms(text, copied, request.withDefinitions);
  const [first] = content;
  if (!first || first.kind === "table") throw nothingToCopy(first);
  if (blocks.some(({ hasTrackedChanges }) => hasTrackedChanges) && !isSameFile)
    tx.warn("The source has pending changes in this clause. It was copied as it reads with them accepted.");
  const anchor = { blockId: request.anchorId, clause: request.anchorClause, position: request.position };
  tx.asOneChange(() => {
    const definitions = terms?.definitions ?? [];
    if (!writeDefinitions(tx, definitions)) {
      content.at(-1)?.children.push(...definitions.map(({ entry }) => entry));
      tx.warn("This contract has no list of definitions, so those that were brought end the copied clause.");
    }
    const division = clauseStartingAt(source, blocks[0] as Block);
    if (division?.isScope) writeSchedule(tx, { ...request, ...anchor, kind: "" }, first);
    else writeClauses(tx, { ...request, ...anchor }, content);
    // Once the outermost blocks are flushed, and again once what lies under them is.
    tx.continueLater(() =>
      tx.continueLater(() => {
        inlays.fill();
        report(tx, references, terms);
      }),
    );
  });
}

function sourceOf(tx: Transaction, fromSessionId: string): Document {
  const file = sourceFileOf(tx.call, fromSessionId);
  if (!file) return tx.document;
  return cached(tx.get(sources), fromSessionId, () => openOther(file, "The source"));
}

function blocksToCopy(tx: Transaction, source: Document, request: CopyRequest): Block[] {
  const { blockId, clause, throughBlockId, throughClause } = request;
  if (!hasAddress({ blockId, clause })) {
    throw new MorphError("VALIDATION", "The request does not say what to copy.", {
      detail: { field: "clause" },
      nextAction: 'Send the clause as the source numbers it, such as "20". The place here is anchorClause or anchorId.',
    });
  }
  try {
    const named = { blockId, clause, throughBlockId, throughClause };
    const passage = locate(source, named, (warning) => tx.warn(warning));
    const blocks = throughBlockId ? passage.blocks : withSubclauses(source, passage);
    settleScope(tx, named, passage, blocks, source);
    const [first] = blocks as [Block];
    const division = clauseStartingAt(source, first);
    requireOneDivision(source, blocks, division);
    if (first.story === Story.BODY && !first.isStruck && !division?.isPart && division?.kind !== "series")
      return blocks.filter(({ story }) => story === Story.BODY);
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      "Only clauses, paragraphs and schedules of the body can be copied.",
      {
        nextAction: "For a part, send its first clause as clause and its last as throughClause.",
      },
    );
  } catch (error) {
    if (!(error instanceof MorphError) || source === tx.document) throw error;
    const { code, message, detail, nextAction } = error;
    throw new MorphError(code, `In the source: ${message}`, {
      detail: { ...detail, sessionId: request.fromSessionId },
      nextAction,
    });
  }
}

/** A schedule is written in another place and way than the text before it. */
function requireOneDivision(source: Document, blocks: readonly Block[], first: Clause | undefined): void {
  const outline = outlineOf(source);
  const other = blocks
    .slice(1)
    .map(({ index }) => outline.startingAt(index))
    .find((each) => each?.isAttachment && !first?.contains(each.index));
  if (!other) return;
  throw new MorphError("VALIDATION", `What is to be copied runs on into ${outline.labelOf(other)}.`, {
    detail: { field: "throughClause" },
    nextAction: "End it before that, and copy each schedule in a call or a plan's step of its own.",
  });
}

const nothingToCopy = (first: NewBlock | undefined): MorphError =>
  new MorphError(
    "VALIDATION",
    first ? "What is to be copied starts with a table." : "There is no text to copy there.",
    {
      detail: { field: "clause" },
      nextAction: "Name a clause or a paragraph. A table comes with the clause that it lies in.",
    },
  );

/** Clauses become siblings of the clause at the anchor. Paragraphs without a number go beside the anchor itself. */
function writeClauses(tx: Transaction, request: Omit<CopyRequest, "content">, content: readonly NewBlock[]): void {
  const { document } = tx;
  const { blockId, clause, position, typedNumbers } = request;
  const { anchor, place } = insertionPlaceOf(tx, { blockId, clause, position });
  if (anchor.story !== Story.BODY) {
    throw new MorphError("INVALID_ANCHOR", "A clause can be copied only into the body.", {
      nextAction: "Send an anchorClause, or the anchorId of a block of the body.",
    });
  }
  const isClause = content[0]?.kind === "clause";
  const outermost: NewBlock[] = [];
  for (const block of content) {
    if (outermost.length === 0 || (isClause && block.kind === "clause")) outermost.push(block);
    else outermost.at(-1)?.children.push(block);
  }
  const sibling = isClause ? siblingAt(document, anchor, position) : undefined;
  const model = sibling && (document.blocks[sibling.index] as Block);
  const isBefore = place.side === "before" && anchor.index <= (model?.index ?? 0);
  writeBlocks(tx, outermost, model, (content) => {
    if (!isClause) insertParagraphs(tx, { blockId, clause, position, content });
    else if (!model) insertListItems(tx, { blockId, clause, position, content });
    else
      insertListItems(tx, {
        blockId: model.id,
        position: isBefore ? Position.BEFORE : Position.AFTER,
        content,
        typedNumbers,
      });
  });
}

/** The clause that the anchor starts or lies in. At the start or the end of the file it is the body's first or last. */
function siblingAt(document: Document, anchor: Block, position: Position): Clause | undefined {
  const outline = outlineOf(document);
  const isOutermost = (clause: Clause): boolean => clause.kind === "numbered" && clause.depth === 0 && clause.isInBody;
  if (position === Position.DOCUMENT_START) return outline.clauses.find(isOutermost);
  if (position === Position.DOCUMENT_END) return outline.clauses.findLast(isOutermost);
  const owner = outline.ownerOf(anchor.index);
  if (!owner?.isScope) return owner;
  if (owner.index !== anchor.index) return undefined;
  throw new MorphError(
    "INVALID_ANCHOR",
    `${outline.labelOf(owner)} is no clause, so a clause cannot stand beside it.`,
    {
      nextAction: "Send one of its paragraphs as anchorClause, or as anchorId if they have no numbers.",
    },
  );
}

function report(tx: Transaction, references: CopiedReferences, terms: CopiedTerms | undefined): void {
  // The references in notes are filled in one flush later.
  tx.continueLater(() => {
    const before = tx.get(copyReport);
    const joined = (earlier: readonly string[] = [], more: readonly string[] = []): string[] => [
      ...new Set([...earlier, ...more]),
    ];
    const addedDefinitions = joined(
      before?.addedDefinitions,
      terms?.definitions.map(({ term }) => term),
    );
    tx.set(copyReport, {
      addedDefinitions,
      undefinedTerms: joined(before?.undefinedTerms, terms?.undefinedTerms).filter(
        (term) => !addedDefinitions.includes(term),
      ),
      definedOtherwise: joined(before?.definedOtherwise, terms?.definedOtherwise),
      outsideReferences: [...(before?.outsideReferences ?? []), ...references.outside],
    });
    if (references.outside.length > 0)
      tx.warn(
        "References that lead outside the copy have their numbers in square brackets. " +
          "Replace each of copied.outsideReferences with the clause that it should mean here.",
      );
  });
}
