import { ChangeSubject } from "../../../../gen/morph/v1/changes_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { UnitIndex } from "../../model/indexer.js";
import type { Ledger } from "../../model/ledger.js";
import { changeId } from "../../model/ledger.js";
import { remembered } from "../../model/remembered.js";
import { describeFormatting } from "../../wml/describe-formatting.js";
import { type Piece, piecesOf, pieceText } from "../../wml/pieces.js";
import {
  authorOf,
  type Effect,
  effectOf,
  isMove,
  isRangeEnd,
  subjectOf,
  trackedIdOf,
} from "../../wml/tracked-elements.js";
import { outermost, paraIdOf } from "../../wml/vocabulary.js";

/** What a list of changes needs to know of a revision element, once its XML is packed away. */
export interface TrackedRecord {
  readonly id: number;
  readonly changeId: string;
  readonly effect: Effect;
  readonly subject: ChangeSubject;
  readonly isMove: boolean;
  readonly isRangeEnd: boolean;
  readonly author: string;
  readonly date: string | undefined;
  readonly description: string | undefined;
}

/** A piece in the same form. */
export interface TrackedSpan {
  readonly text: string;
  /** For a revision outside any paragraph, the first paragraph of what it marks, if there is one. */
  readonly paragraphId: string;
  readonly revisions: readonly TrackedRecord[];
}

export function changeIdOf(ledger: Ledger, revision: Element): string {
  const id = trackedIdOf(revision);
  return changeId(id < ledger.nextId ? ledger.changeOf(id) : id);
}

export function trackedRecordOf(element: Element, change: string): TrackedRecord {
  const subject = subjectOf(element);
  const effect = subject === ChangeSubject.NUMBERING ? "format" : effectOf(element);
  return {
    id: trackedIdOf(element),
    changeId: change,
    effect,
    subject,
    isMove: isMove(element),
    isRangeEnd: isRangeEnd(element),
    author: authorOf(element),
    date: element.attribute("w:date"),
    description: effect === "format" ? describeFormatting(element) : undefined,
  };
}

export const trackedSpansOf = remembered((ledger: Ledger, unit: Element, _index: UnitIndex): readonly TrackedSpan[] =>
  readSpans(ledger, unit),
);

function readSpans(ledger: Ledger, unit: Element): TrackedSpan[] {
  const revisions = new Map<Element, TrackedRecord>();
  const read = (element: Element): TrackedRecord => {
    const revision = revisions.get(element) ?? trackedRecordOf(element, changeIdOf(ledger, element));
    revisions.set(element, revision);
    return revision;
  };
  const spans: TrackedSpan[] = [];
  let paragraph: Element | undefined;
  let paragraphId = "";
  for (const piece of piecesOf(unit)) {
    if (!paragraph || piece.paragraph !== paragraph) paragraphId = holdingParagraphId(piece);
    paragraph = piece.paragraph;
    const last = spans.at(-1);
    const isPlain = piece.revisions.length === 0 && last?.revisions.length === 0 && last.paragraphId === paragraphId;
    const text = (isPlain ? spans.pop()?.text : "") + pieceText(piece);
    spans.push({ text, paragraphId, revisions: piece.revisions.map(read) });
  }
  return spans;
}

function holdingParagraphId({ node, paragraph }: Piece): string {
  if (paragraph) return paraIdOf(paragraph);
  const subject = subjectOf(node);
  if (subject === ChangeSubject.TEXT || subject === ChangeSubject.SECTION) return "";
  const marked = node.parent?.parent;
  const holder = marked?.name === "w:tbl" ? marked.child("w:tr") : marked;
  const first = holder && outermost(holder, ["w:p"])[0];
  return first ? paraIdOf(first) : "";
}
