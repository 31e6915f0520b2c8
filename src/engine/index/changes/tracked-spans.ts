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

/** What a list of changes needs to know of a tracked element, once its XML is released. */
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

/** A piece, without its XML. */
export interface TrackedSpan {
  readonly text: string;
  /** For a tracked element outside any paragraph, the first paragraph of what it applies to, if there is one. */
  readonly paragraphId: string;
  readonly records: readonly TrackedRecord[];
}

export function changeIdOf(ledger: Ledger, tracked: Element): string {
  const id = trackedIdOf(tracked);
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

const rememberedSpansOf = remembered((ledger: Ledger, unit: Element, _index: UnitIndex) => readSpans(ledger, unit));

/** A unit with no paragraph, such as a table's grid, names one outside itself. So its spans are read each time. */
export function trackedSpansOf(ledger: Ledger, unit: Element, index: UnitIndex): readonly TrackedSpan[] {
  return index.paragraphs.length > 0 ? rememberedSpansOf(ledger, unit, index) : readSpans(ledger, unit);
}

function readSpans(ledger: Ledger, unit: Element): TrackedSpan[] {
  const records = new Map<Element, TrackedRecord>();
  const read = (element: Element): TrackedRecord => {
    const record = records.get(element) ?? trackedRecordOf(element, changeIdOf(ledger, element));
    records.set(element, record);
    return record;
  };
  const spans: TrackedSpan[] = [];
  let paragraph: Element | undefined;
  let paragraphId = "";
  for (const piece of piecesOf(unit)) {
    if (!paragraph || piece.paragraph !== paragraph) paragraphId = holdingParagraphId(piece);
    paragraph = piece.paragraph;
    const last = spans.at(-1);
    const isPlain =
      piece.trackedElements.length === 0 && last?.records.length === 0 && last.paragraphId === paragraphId;
    const text = (isPlain ? spans.pop()?.text : "") + pieceText(piece);
    spans.push({ text, paragraphId, records: piece.trackedElements.map(read) });
  }
  return spans;
}

function holdingParagraphId({ node, paragraph }: Piece): string {
  if (paragraph) return paraIdOf(paragraph);
  const subject = subjectOf(node);
  if (subject === ChangeSubject.TEXT || subject === ChangeSubject.SECTION) return "";
  const target = node.parent?.parent;
  const holder = target?.name === "w:tbl" ? target.child("w:tr") : target;
  const first = holder && outermost(holder, ["w:p"])[0];
  return first ? paraIdOf(first) : "";
}
