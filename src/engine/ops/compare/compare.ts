import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type CompareRequest, DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import { decidedCopyOf } from "../../edit/resolve/decided-copy.js";
import { resolveAll } from "../../edit/resolve/resolve.js";
import { partFor } from "../../edit/steps/parts.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changesOf } from "../../index/changes/changes.js";
import { INTERNAL_MARK } from "../../index/comments/internal-mark.js";
import { type Document, sharesPart } from "../../model/document.js";
import { openOther, reindex } from "../../model/other-file.js";
import { isReviewersName } from "../../model/ownership.js";
import { bodyOf, pairHeadersAndFooters, sectionsOf } from "../../model/sections.js";
import { holdsNotes, isSeparatorNote, notePartKindOf } from "../../wml/notes.js";
import { DifferenceReport } from "./audit/untracked/report.js";
import { compareEverything } from "./audit/untracked/untracked.js";
import { lostComments, newComments } from "./comment-differences.js";
import { type Difference, differencesOf } from "./differences.js";
import { exactComparison, explainExact, ignoringFormatting } from "./exact-comparison.js";
import { type Ignored, paragraphKeyOf } from "./ignored.js";
import { importComments } from "./import-comments.js";
import { Importer, rebuilt } from "./importer.js";
import { frameDifferences, labelDifferences, shownHeaderDifferences } from "./indirect-differences.js";
import { addMissingHeaders } from "./missing-headers.js";
import { type ComparedFlow, Reader } from "./reading.js";
import { redlineFlow, rewordMoved } from "./redline-flow.js";
import { RedlineWriter } from "./redline-writer.js";
import { styleDifferences } from "./style-differences.js";
import { Twins } from "./twins.js";

type Request = Pick<CompareRequest, "file" | "fileName" | "ignoreFormatting"> & Ignored;

/** Makes the current view read as a revised file does, by tracked changes, and lists what still differs. */
export function compare(tx: Transaction, request: Request): Difference[] {
  const { document } = tx;
  tx.writeForNobody();
  const revised = openOther({ docx: request.file }, request.fileName || "The revised file", document);
  acceptRevisedChanges(tx, revised);
  prepareNotes(tx, revised);
  if (!request.ignoreHeadersAndFooters) addMissingHeaders(tx, revised);
  const importer = new Importer(tx, revised);
  const [ours, theirs] = request.ignoreFormatting
    ? [ignoringFormatting(document), ignoringFormatting(revised)]
    : [exactComparison(rebuilt), exactComparison((properties) => importer.properties(properties))];
  const twins = twinsOf(document, revised, importer, request);
  const writer = new RedlineWriter(tx, new Reader(revised, theirs, request, twins), importer);
  const body = writer.revised.flow(bodyOf(revised));
  const read = (): Reader => new Reader(document, ours, request, twins);
  const old = read();
  redlineStories(writer, old, body);
  tx.flush();
  if (writer.rewordedMoves.length > 0) rewordMoved(writer, read());
  if (!request.ignoreComments) importComments(tx, revised);
  // Read back from the result, so that nothing is dropped unseen.
  const left = differencesOf(old.after(tx.changes), writer.revised, explainExact, body);
  const notShown = [
    ...left,
    ...labelDifferences(document, revised),
    ...(request.ignoreHeadersAndFooters ? [] : shownHeaderDifferences(document, revised)).filter(
      ({ story }) => !left.some((each) => each.story === story),
    ),
    ...(request.ignoreFormatting || importer.definitions.areSame ? [] : styleDifferences(importer.definitions)),
    ...(request.ignoreComments ? [] : commentDifferences(tx, revised)),
  ];
  const unread = [document, revised].filter(({ stories }) =>
    stories.some(({ hasForeignContent }) => hasForeignContent),
  );
  for (const file of unread) {
    const name = file === revised ? "revised file" : "document";
    tx.warn(
      `The ${name} embeds content in another format, which was compared only as a whole. Save it from Word first.`,
    );
  }
  if (!tx.hasChanges && notShown.length + unread.length === 0) notShown.push(...confirmSame(tx, revised, request));
  else notShown.push(...frameDifferences(document, revised));
  for (const cause of writer.refusals) tx.warn(`A difference was not marked. ${cause}`);
  return notShown;
}

/** Where formatting is ignored, no style is brought in, and one may yet hide or strike out words in one file only. */
function twinsOf(ours: Document, theirs: Document, { definitions }: Importer, request: Request): Twins | undefined {
  const files = [ours, theirs] as const;
  if (!request.ignoreFormatting) return new Twins(files, request, (name, id) => definitions.keepsId(name, id));
  return sharesPart(theirs, "styles") ? new Twins(files, request, () => true) : undefined;
}

function commentDifferences({ document, call }: Transaction, revised: Document): Difference[] {
  return [
    ...lostComments(document, revised, call),
    ...newComments(document, revised, call).map(({ text = "", author = "", internal }) => ({
      kind: DifferenceKind.COMMENT,
      after: internal ? INTERNAL_MARK + text : text,
      description: isReviewersName(author, call)
        ? `The comment by ${author} bears a reviewer's name, so only a reviewer's comparison brings it in.`
        : `The comment by ${author} has no place in the text.`,
    })),
  ];
}

function isIgnored({ kind, story, before = "", after = "" }: Difference, request: Request): boolean {
  if (request.ignoreHeadersAndFooters && (story === Story.HEADER || story === Story.FOOTER)) return true;
  if (request.ignoreComments && (story === Story.COMMENT || kind === DifferenceKind.COMMENT)) return true;
  if (kind === DifferenceKind.FORMATTING) return request.ignoreFormatting;
  return (
    kind === DifferenceKind.TEXT &&
    before !== after &&
    paragraphKeyOf(before, request) === paragraphKeyOf(after, request)
  );
}

/** Says that the files read the same only if an audit, which compares all that they hold, agrees. Else gives what it found. */
function confirmSame(tx: Transaction, revised: Document, request: Request): Difference[] {
  const accepted = decidedCopyOf(tx.document, "accept");
  const report = new DifferenceReport();
  compareEverything(accepted, revised, report, tx.call.internalComments);
  const { differences } = report.findings(tx.document);
  const counted = differences.filter((difference) => !isIgnored(difference, request));
  const ignored = differences.every(({ kind }) => kind === DifferenceKind.FORMATTING) ? "formatting" : "ignored ways";
  if (differences.length === 0) tx.warn("Nothing was changed, as the two files read the same.");
  else if (counted.length === 0)
    tx.warn(`Nothing was changed, but the files differ in ${ignored} that a reader can see. /document/audit lists it.`);
  return counted;
}

/** Both files are read with their pending changes made. Ours stay pending, and theirs become part of the redline. */
function acceptRevisedChanges(tx: Transaction, revised: Document): void {
  const [ours, theirs] = [changesOf(tx.document).length, changesOf(revised).length];
  if (ours > 0)
    tx.warn(`The document's pending changes (${ours}) stay pending. It was compared as it reads with them.`);
  if (theirs === 0) return;
  tx.warn(
    `The revised file's pending changes (${theirs}) were read as accepted. /document/audit lists them by author.`,
  );
  resolveAll(revised, "accept");
  reindex(revised);
}

/** A first note needs a part, with the separators that Word expects in it. They show nowhere until there is a note. */
export function prepareNotes(tx: Transaction, revised: Document): void {
  for (const { part } of revised.stories) {
    const kind = holdsNotes(part.root) && notePartKindOf(part.root);
    if (!kind || tx.document.partName(kind) || !revised.blocks.some(({ flow }) => flow.part === part)) continue;
    const separators = part.root.children.filter(isSeparatorNote);
    const { root } = partFor(tx.document, kind);
    for (const paragraph of root.append(separators.map(rebuilt)).descendants("w:p"))
      paragraph.set("w14:paraId", tx.newParagraphId());
    tx.flush();
  }
}

function redlineStories(writer: RedlineWriter, old: Reader, body: ComparedFlow): void {
  const { revised } = writer;
  const [ours, theirs] = [sectionsOf(old.document), sectionsOf(revised.document)];
  const headersAndFooters = old.ignored.ignoreHeadersAndFooters
    ? []
    : pairHeadersAndFooters(old.document, revised.document);
  const isPaired = (at: number): boolean => ours.length === theirs.length || at === ours.length - 1;
  ours.forEach((section, at) => {
    const model = theirs[at + theirs.length - ours.length];
    if (model && isPaired(at) && old.comparison.layout(section) !== revised.comparison.layout(model))
      writer.change(() => writer.restyle(section, model));
  });
  redlineFlow(writer, old.flow(bodyOf(old.document)), body);
  const done = new Set<unknown>();
  for (const [was, now] of [...headersAndFooters.filter(([, each]) => each), ...headersAndFooters]) {
    if (was && !done.has(was)) redlineFlow(writer, old.flow(was.part.root), now ? revised.flow(now.part.root) : []);
    done.add(was);
  }
}
