// Makes the references in a write's new text live fields, where the contract's own are.
import { ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { type Element, element } from "../../../ooxml/element.js";
import { enclosuresOf } from "../../edit/steps/enclosures.js";
import { insertRuns } from "../../edit/steps/insert-runs.js";
import { fieldRuns, newRuns } from "../../edit/steps/runs.js";
import { overwrittenFieldWarning } from "../../edit/steps/splice.js";
import { besideRun, isolate, outsideTrackedElements } from "../../edit/steps/split-elements.js";
import { ownInsertion, slotsToStrike, strikeSimpleFields, strikeSlots } from "../../edit/steps/strike.js";
import { runOf, type Slot } from "../../edit/transaction/draft.js";
import type { FeatureState } from "../../edit/transaction/feature-state.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Clause } from "../../index/outline/clause.js";
import { bookmarksOf } from "../../index/references/bookmarks.js";
import { paragraphReferencesOf } from "../../index/references/paragraph-references.js";
import type { Reference, Site } from "../../index/references/reference.js";
import { referencesIn } from "../../index/references/references.js";
import { sitesIn } from "../../index/references/sites.js";
import { Timeline } from "../../index/references/timeline.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { citationsIn } from "../../text/citations.js";
import { atomsOf } from "../../wml/atoms.js";
import { firstContentIn } from "../../wml/paragraph-content.js";
import { plainCopy } from "../../wml/properties.js";
import { outermost } from "../../wml/vocabulary.js";
import { type FieldSpan, fieldSpansOf } from "./reference-fields.js";

const hasLinked: FeatureState<boolean> = { initial: () => false };

/** Call it once a write's edits are flushed. A write that adds no citation reads only the text that it changed. */
export function linkCitations(tx: Transaction): void {
  if (tx.get(hasLinked) || tx.isForNobody || tx.isUntracked) return;
  tx.set(hasLinked, true);
  const citing = blocksWithNewCitations(tx);
  if (citing.size === 0 || !hasReferenceFields(tx.document)) return;
  const revision = Number(tx.call.nextRevision);
  const isNew = (site: Site): boolean => site.writtenIn === revision && citing.has(site.block.id);
  const newReferences = (): Reference[] => {
    const within = new Set([...citing].map((id) => tx.document.find(id) as Block));
    return referencesIn(new Timeline(tx.document), { revision, within }).filter(({ site }) => isNew(site));
  };
  let references = newReferences();
  const usesFields = prefersFields(tx.document, revision, isNew);
  for (const { site } of references.filter(isOvertyped)) retype(tx, site);
  if (tx.flush()) references = newReferences();
  if (!usesFields) return;
  const timeline = new Timeline(tx.document);
  const bookmarkOn = bookmarker(tx);
  for (const { site, finding } of references) {
    const clause = finding.status === "sound" ? timeline.clauseNow(finding.targetId ?? "") : undefined;
    if (!clause || site.citation?.isCounted || !isCertain(timeline, site, clause) || replacesTypedNumber(tx, site))
      continue;
    const isWritten = ({ start, end }: FieldSpan): boolean => isPlainNewText(tx, site.block, start, end);
    for (const span of fieldSpansOf(site, clause, isWritten))
      enclose(tx, site.block, span, ` REF ${bookmarkOn(span.clause)} ${span.switches} \\h `);
  }
  tx.flush();
}

/** Moved text cites what it cited before. */
function blocksWithNewCitations({ changes, document, touched }: Transaction): Set<string> {
  const numbersIn = (text = ""): string => citationsIn(text).reduce((all, { number }) => `${all} ${number}`, "");
  const ids = new Set<string>();
  let earlier: Set<string> | undefined;
  for (const id of touched) {
    const text = changes.after.get(id)?.paragraph?.text;
    const numbers = numbersIn(text);
    if (numbers === "" || numbers === numbersIn(changes.before.get(id)?.paragraph?.text)) continue;
    earlier ??= new Set(changes.paragraphs("before").map((paragraph) => paragraph.text));
    if (!earlier.has(text as string)) ids.add(document.find(id)?.id ?? id);
  }
  return ids;
}

const hasReferenceFields = (document: Document): boolean =>
  document.blocks.some(({ paragraphs }) =>
    paragraphs.some((each) => each.hasReferences && paragraphReferencesOf(document, each).fields.length > 0),
  );

const isField = ({ kind, label }: Site): boolean => kind === ReferenceKind.FIELD && label !== "";

/** Few contracts have only fields, as each later hand types a few references. A third of them is a convention. */
function prefersFields(document: Document, revision: number, isNew: (site: Site) => boolean): boolean {
  const isTyped = (site: Site): boolean =>
    site.kind === ReferenceKind.HARDCODED && !site.citation?.isDivision && !isNew(site);
  const sites = sitesIn(document);
  const mostTyped = 2 * sites.filter(isField).length;
  if (mostTyped === 0 || sites.filter(isTyped).length <= mostTyped) return mostTyped > 0;
  // Those that name no clause of this file do not count.
  const typed = referencesIn(new Timeline(document), { revision, only: ReferenceKind.HARDCODED });
  return typed.filter(({ site, finding }) => isTyped(site) && finding.targetId).length <= mostTyped;
}

/** Whether a field now shows another number than that of its clause, which Word's next update would take back. */
const isOvertyped = ({ site, finding }: Reference): boolean => isField(site) && finding.currentLabel !== undefined;

/** Strikes the field around a number whole, and writes what it now shows as plain text. */
function retype(tx: Transaction, { block, start, end }: Site): void {
  const draft = tx.draft(block);
  const field = enclosuresOf(draft).find((each) => each.kind === "field" && each.start <= start && end <= each.end);
  const own = draft.between(start, end).flatMap(({ node }) => ownInsertion(tx, node) ?? [])[0];
  if (!field || !own) return;
  const passage = { blocks: [block], start: field.start, end: field.end };
  const text = block.text.slice(field.start, field.end);
  const properties = runOf((draft.beside(start, "after") as Slot).node).child("w:rPr");
  tx.asOneChange(() => {
    const runs = newRuns(tx, [{ text }], properties && plainCopy(properties));
    const slots = slotsToStrike(tx, passage, "text");
    strikeSimpleFields(tx, passage);
    strikeSlots(tx, slots);
    insertRuns(tx, outsideTrackedElements(tx, besideRun(tx, field.last, "after")), runs);
    draft.expect(field.start, field.end, text);
  }, own);
  tx.warnings.delete(overwrittenFieldWarning(block));
}

/** A law may be named after a later number of the same list, and a number may name two clauses. */
function isCertain({ current }: Timeline, { kind, citation }: Site, clause: Clause): boolean {
  if (kind !== ReferenceKind.HARDCODED || !citation || citation.isStatute || citation.likelySource) return false;
  return clause.isScope || current.numbered(clause.key).filter(({ scope }) => scope === clause.scope).length === 1;
}

/** A reference that the drafter typed stays typed when only its number changes. */
function replacesTypedNumber(tx: Transaction, { block, start }: Site): boolean {
  const draft = tx.draft(block);
  const node = draft.beside(start, "after")?.node;
  const atoms = draft.paragraphs.flatMap(atomsOf);
  const previous = atoms[atoms.findIndex((atom) => atom.node === node) - 1];
  return previous?.deletion !== undefined && /[\d)]$/.test(previous.text);
}

function isPlainNewText(tx: Transaction, block: Block, start: number, end: number): boolean {
  const draft = tx.draft(block);
  const isInField = enclosuresOf(draft).some((each) => each.kind !== "wrapper" && each.start < end && start < each.end);
  return !isInField && draft.between(start, end).every(({ text, node }) => text === "" || ownInsertion(tx, node));
}

/** The field's characters go inside the insertion, so that they are rejected with it. */
function enclose(tx: Transaction, block: Block, { start, end }: FieldSpan, code: string): void {
  const slots = tx.draft(block).between(start, end);
  const result = isolate(
    tx,
    slots.filter(({ text }) => text !== ""),
  );
  const properties = result[0]?.child("w:rPr");
  const runs = fieldRuns(properties && plainCopy(properties), code, []);
  result.at(-1)?.addAfter(runs.pop() as Element);
  for (const run of runs) result[0]?.addBefore(run);
}

/** Gives the name of a hidden bookmark on a clause's first paragraph. One is added if need be, as Word does, untracked. */
function bookmarker(tx: Transaction): (clause: Clause) => string {
  const { document } = tx;
  const paragraphWith = bookmarksOf(document);
  return ({ index }) => {
    const paragraph = tx.draft(document.blocks[index] as Block).head;
    const names = outermost(paragraph, ["w:bookmarkStart", "w:txbxContent"]).map((each) => each.attribute("w:name"));
    const known = names.find((name) => /^_Ref\w+$/.test(name ?? ""));
    if (known) return known;
    const id = document.ledger.newAnnotationId();
    let name = `_Ref9${String(id).padStart(8, "0")}`;
    while (paragraphWith(name.toLowerCase())) name += "0";
    paragraph.insert(element("w:bookmarkStart", { "w:id": String(id), "w:name": name }), firstContentIn(paragraph));
    paragraph.insert(element("w:bookmarkEnd", { "w:id": String(id) }));
    return name;
  };
}
