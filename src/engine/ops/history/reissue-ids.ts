// A file that is uploaded into a session under way keeps an id only if that is unused, or names the same thing.
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { trackedSpansOf } from "../../index/changes/tracked-spans.js";
import { commentsOf } from "../../index/comments/threads.js";
import { Document, paragraphsOf } from "../../model/document.js";
import { countedRangesOf, isInRanges } from "../../model/id-ranges.js";
import { type LedgerState, type Reissue, STRAY_ID } from "../../model/ledger.js";
import { cellsAround, type Paragraph, type Row } from "../../model/records.js";
import { type Opened, openSnapshot, type Snapshot } from "../../model/snapshot.js";
import { grouped } from "../../text/grouped.js";
import { NEUTRAL_AUTHOR } from "../../text/signature.js";
import { atomsOf, originalText, textInView } from "../../wml/atoms.js";

/** Two wordings are one paragraph's if they share more than this much of the longer one's words. */
const SHARED_WORDS = 0.6;
/** A contract has at least this many paragraphs of `LONG_TEXT` characters. Of a shorter text, all may have been reworded. */
const LONG_PARAGRAPHS = 10;
const LONG_TEXT = 80;
/** Two drafts share at least this much of the shorter one's long paragraphs. Two contracts of one house share less. */
const SHARED_PARAGRAPHS = 0.25;

/**
 * Opens a file that is to replace `current`, whose counters are the session's. The file's bytes stay as they are.
 * Without `mayReturn`, nothing in it counts as a thing of `current`. With `mayStartOver`, another contract keeps the
 * paragraph ids that it came with, as it would in a new session.
 */
export function openWithUnusedIds(
  file: Snapshot,
  current: Document,
  { mayReturn, mayStartOver }: { readonly mayReturn: boolean; readonly mayStartOver: boolean },
): Opened {
  const { nextId, paragraphIds, lastNoteId } = current.ledger.state;
  const start: LedgerState = { firstId: 0, nextId, paragraphIds, lastNoteId, spans: "", pins: {} };
  const incoming = new Document(file.entries, start);
  const same = mayReturn ? sameParagraphsAndRows(current, incoming) : new Set<string>();
  const { usedRanges = [] } = current.ledger;
  const isUsed = (id: string): boolean =>
    current.find(id) !== undefined || current.ledger.seniorityOf(id) > 0 || isInRanges(usedRanges, id);
  const startsOver = mayStartOver && areDifferentContracts(current, incoming);
  const reissue: Reissue = {
    usedIds: nextId,
    groupsByIdea: true,
    returnedChanges: mayReturn ? returnedChanges(current, incoming) : [],
    paragraphIds: startsOver ? [] : paragraphAndRowIdsOf(incoming).filter((id) => isUsed(id) && !same.has(id)),
    commentIds: usedCommentIds(current, incoming, mayReturn).map((id) => [
      id,
      String(incoming.ledger.newAnnotationId()),
    ]),
  };
  const { state } = incoming.ledger;
  const counters = { nextId: state.nextId, paragraphIds: state.paragraphIds };
  return openSnapshot({ ...file, ledger: { ...start, ...counters, pins: pinsFor(current, incoming, same), reissue } });
}

/** Call it before a document is replaced, so that no later file can give its counted ids to other paragraphs. */
export function noteCountedIds(document: Document): void {
  document.ledger.addUsedRanges(countedRangesOf(paragraphAndRowIdsOf(document)));
}

function areDifferentContracts(...documents: [Document, Document]): boolean {
  const [ours, theirs] = documents.map(
    ({ allBlocks }) => new Set(allBlocks.flatMap(({ text }) => (text.length < LONG_TEXT ? [] : text))),
  ) as [Set<string>, Set<string>];
  const fewest = Math.min(ours.size, theirs.size);
  return fewest >= LONG_PARAGRAPHS && [...ours].filter((text) => theirs.has(text)).length < SHARED_PARAGRAPHS * fewest;
}

const rowsAround = ({ flow }: Paragraph): Row[] => cellsAround(flow).map(({ row }) => row);

function paragraphAndRowIdsOf(document: Document): string[] {
  return [...new Set(paragraphsOf(document).flatMap((each) => [each, ...rowsAround(each)].map(({ id }) => id)))];
}

/** The ids that name the same paragraph or row in both documents. */
function sameParagraphsAndRows(current: Document, incoming: Document): Set<string> {
  const known = new Map(paragraphsOf(current).map((paragraph) => [paragraph.id, paragraph]));
  const pairs = paragraphsOf(incoming).flatMap((theirs) => {
    const ours = known.get(theirs.id);
    if (!ours || ours.flow.story !== theirs.flow.story || rowsAround(ours)[0]?.id !== rowsAround(theirs)[0]?.id)
      return [];
    const [was, now] = [wordingsOf(current, ours), wordingsOf(incoming, theirs)];
    const isEmpty = was.every((text) => text === "");
    const isAlike = isEmpty ? now.includes("") : was.some((a) => now.some((b) => isSimilar(a, b)));
    return { ours, isEmpty, isAlike };
  });
  // An empty paragraph says nothing of itself, so it counts only in a file whose other paragraphs mostly came back.
  const worded = pairs.filter(({ isEmpty }) => !isEmpty);
  const isRelated = 2 * worded.filter(({ isAlike }) => isAlike).length > worded.length;
  const same = pairs.filter(({ isAlike, isEmpty }) => isAlike && (isRelated || !isEmpty));
  return new Set(same.flatMap(({ ours }) => [ours, ...rowsAround(ours).slice(0, 1)].map(({ id }) => id)));
}

/** Its text with its pending changes accepted, and rejected. */
function wordingsOf(document: Document, paragraph: Paragraph): string[] {
  if (!paragraph.hasTrackedChanges) return [paragraph.text];
  const atoms = atomsOf(document.elementOf(paragraph));
  const original = originalText(atoms);
  return [paragraph.text, original, ...(paragraph.text || original ? [] : [textInView(atoms, ReviewMode.REDLINE)])];
}

function isSimilar(a: string, b: string): boolean {
  if (a === b) return a !== "";
  const [ours, theirs] = [a, b].map((text) => new Set(text.match(/[\p{L}\p{N}]+/gu))) as [Set<string>, Set<string>];
  return [...ours].filter((word) => theirs.has(word)).length > SHARED_WORDS * Math.max(ours.size, theirs.size);
}

/** The pending changes of which every tracked element is in the file, with its id, signature, text and paragraph. */
function returnedChanges(current: Document, incoming: Document): number[][] {
  const [ours, theirs] = [trackedElementsOf(current), trackedElementsOf(incoming)];
  return [...grouped(ours.keys(), (id) => String(current.ledger.changeOf(id)))].flatMap(([change, ids]) =>
    ids.every((id) => ours.get(id) === theirs.get(id)) ? [[Number(change), ...ids]] : [],
  );
}

/** A description of each tracked element, by its id. */
function trackedElementsOf({ stories, ledger }: Document): Map<number, string> {
  const described = new Map<number, string>();
  for (const [unit, index] of stories.flatMap((story) => story.units())) {
    for (const { text, paragraphId, records } of index.hasTrackedElements ? trackedSpansOf(ledger, unit, index) : []) {
      for (const { id, changeId, isRangeEnd, ...record } of records) {
        if (!isRangeEnd) described.set(id, (described.get(id) ?? JSON.stringify([paragraphId, record])) + text);
      }
    }
  }
  return described;
}

function usedCommentIds(current: Document, incoming: Document, mayReturn: boolean): string[] {
  const known = commentsOf(current);
  return [...commentsOf(incoming).values()].flatMap(({ id, author, date, text }) => {
    const isUnused = Number(id) >= current.ledger.nextId && Number(id) < STRAY_ID;
    const ours = mayReturn ? known.get(id) : undefined;
    const isScrubbed = author === NEUTRAL_AUTHOR && date === undefined;
    const isSame = ours?.text === text && (isScrubbed || (ours.author === author && ours.date === date));
    return isUnused || isSame ? [] : id;
  });
}

/** A table or cell that came back keeps its pinned id, unless the file has another of that name. */
function pinsFor(current: Document, incoming: Document, same: ReadonlySet<string>): Record<string, string> {
  const pins = Object.entries(current.ledger.pins).filter(([natural, pinned]) => {
    const isShown = current.find(pinned) !== undefined;
    const isTaken = incoming.find(pinned) !== undefined && same.has(pinned.slice(1));
    return isShown && !isTaken && same.has(natural.slice(1)) && incoming.find(natural) !== undefined;
  });
  return Object.fromEntries([...grouped(pins, ([, pinned]) => pinned).values()].flatMap((each) => each.slice(0, 1)));
}
