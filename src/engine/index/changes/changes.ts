import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeSubject, ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { type Document, derived } from "../../model/document.js";
import { Block } from "../../model/records.js";
import { bracketEnds } from "../../text/brackets.js";
import { emailIn, nameIn } from "../../text/signature.js";
import { TEXT_SUBJECTS, trackedElementsIn } from "../../wml/tracked-elements.js";
import { definitionChangeId, definitionOf, trackedDefinitionParts } from "./definition-changes.js";
import { changeIdOf, type TrackedRecord, type TrackedSpan, trackedRecordOf, trackedSpansOf } from "./tracked-spans.js";

/** How much unchanged text is quoted between two pieces of one change, and beside them to reach a bracket. */
const GAP = { spans: 24, characters: 120, bracket: 8, countered: 3 };

/** A change to several things is named after the first of them here. */
const SUBJECT_PRECEDENCE = [
  ChangeSubject.STYLE,
  ChangeSubject.SECTION,
  ChangeSubject.TABLE,
  ChangeSubject.CELL,
  ChangeSubject.ROW,
  ChangeSubject.NUMBERING,
  ChangeSubject.PARAGRAPH,
  ChangeSubject.TEXT,
];

/** A change as a reviewer decides it: a replacement or a move is one. */
export class PendingChange {
  /** The text if it is rejected, and if it is accepted. A paragraph's mark reads as a new line. */
  before = "";
  after = "";
  /** The unchanged text at the start and the end of both, which completes a bracket. */
  bracketEnds: readonly [lead: string, tail: string] = ["", ""];
  /** In document order. Some may be struck, or lie in a comment. */
  readonly blocks = new Set<Block>();
  /** Those of a move's blocks that only cite its text, or are its notes. */
  readonly asides = new Set<Block>();

  /** The units that hold its tracked elements, or for a style or a list, its part's name. */
  readonly places = new Set<Element | string>();
  readonly #records = new Set<TrackedRecord>();
  // Kept as it grows, since one change may strike thousands of paragraphs.
  #isMove = false;
  #inserts = false;
  #deletes = false;
  readonly #isInLine = { before: false, after: false };

  constructor(
    readonly id: string,
    public story: Story,
  ) {}

  add(record: TrackedRecord): void {
    this.#records.add(record);
    this.#isMove ||= record.isMove;
    this.#inserts ||= record.effect === "insert";
    this.#deletes ||= record.effect === "delete";
  }

  /** A `gap` that is a new line is added only where a line is under way. */
  addText(side: "before" | "after", gap: string, text: string): void {
    const added = (gap !== "\n" || this.#isInLine[side] ? gap : "") + text;
    this[side] += added;
    if (added) this.#isInLine[side] = !added.endsWith("\n");
  }

  quoteWith(lead: string, tail: string): void {
    this.bracketEnds = [lead, tail];
    for (const side of ["before", "after"] as const) {
      const text = lead + this[side] + tail;
      this[side] = "";
      this.addText(side, "", text);
    }
  }

  get records(): ReadonlySet<TrackedRecord> {
    return this.#records;
  }

  get #signed(): TrackedRecord | undefined {
    for (const record of this.records) if (record.author) return record;
    return undefined;
  }

  get author(): string {
    return nameIn(this.#signed?.author ?? "");
  }

  get authorEmail(): string | undefined {
    return emailIn(this.#signed?.author ?? "");
  }

  get date(): string | undefined {
    return this.#signed?.date;
  }

  get blockIds(): string[] {
    return [...this.blocks].map(({ id }) => id);
  }

  get type(): ChangeType {
    if (this.#isMove) return ChangeType.MOVE;
    if (this.#inserts) return this.#deletes ? ChangeType.REPLACEMENT : ChangeType.INSERT;
    return this.#deletes ? ChangeType.DELETE : ChangeType.FORMAT;
  }

  /** The largest thing that it inserts or deletes, or else formats. */
  get subject(): ChangeSubject {
    const records = [...this.records];
    const structural = records.filter(({ effect }) => effect !== "format");
    const subjects = new Set((structural.length > 0 ? structural : records).map(({ subject }) => subject));
    return SUBJECT_PRECEDENCE.find((subject) => subjects.has(subject)) ?? ChangeSubject.UNSPECIFIED;
  }

  /** Whether it is to a style or a list, and so lies in no story. */
  get isToDefinition(): boolean {
    return this.story === Story.UNSPECIFIED;
  }

  get description(): string | undefined {
    const phrases = [...this.records].flatMap(({ description }) => (description ? description.split(", ") : []));
    return [...new Set(phrases)].join(", ") || undefined;
  }
}

const storyChanges = derived("wording", (document) => {
  const changes = new Map<string, PendingChange>();
  const moved = movedParagraphsOf(document);
  const listed = new Set<PendingChange>();
  /** The blocks that a move changes only as they cite its text, or are its notes. They come after its own. */
  const citing: [PendingChange, Block][] = [];
  for (const story of document.stories) {
    for (const [unit, index] of story.units()) {
      if (!index.hasTrackedElements) continue;
      const spans = trackedSpansOf(document.ledger, unit, index);
      const lastSeen = new Map<PendingChange, number>();
      const firstSeen = new Map<PendingChange, number>();
      spans.forEach((span, at) => {
        const block = span.records.length > 0 ? document.find(span.paragraphId) : undefined;
        for (const record of span.records) {
          const { changeId } = record;
          const change = changes.get(changeId) ?? new PendingChange(changeId, story.story);
          changes.set(changeId, change);
          change.add(record);
          change.places.add(unit);
          const isAside = moved.get(changeId)?.has(span.paragraphId) === false;
          if (!isAside) listed.add(change);
          if (record.isRangeEnd || lastSeen.get(change) === at) continue;
          if (isAside) {
            if (block instanceof Block) citing.push([change, block]);
            continue;
          }
          if (block instanceof Block && change.blocks.size === 0) change.story = block.story;
          if (block instanceof Block) change.blocks.add(block);
          quote(change, spans, at, lastSeen.get(change));
          if (span.text) lastSeen.set(change, at);
          if (span.text && !firstSeen.has(change)) firstSeen.set(change, at);
        }
      });
      for (const [change, first] of firstSeen) closeBrackets(change, spans, first, lastSeen.get(change) as number);
    }
  }
  for (const [change, block] of citing) for (const blocks of [change.blocks, change.asides]) blocks.add(block);
  // A move is listed where its text is.
  return new Map([...listed].map((change) => [change.id, change]));
});

/** For each move, the paragraphs that its text leaves or goes to. */
function movedParagraphsOf({ stories, ledger }: Document): Map<string, Set<string>> {
  const moved = new Map<string, Set<string>>();
  for (const [unit, index] of stories.flatMap((story) => story.units())) {
    for (const { paragraphId, records } of index.hasTrackedElements ? trackedSpansOf(ledger, unit, index) : []) {
      for (const { changeId, isMove } of records)
        if (isMove) moved.set(changeId, (moved.get(changeId) ?? new Set<string>()).add(paragraphId));
    }
  }
  return moved;
}

function quote(change: PendingChange, spans: readonly TrackedSpan[], at: number, last: number | undefined): void {
  const span = spans[at] as TrackedSpan;
  if (!span.text) return;
  const own = span.records.filter(({ changeId }) => changeId === change.id);
  const isInserted = own.some(({ effect, subject }) => effect === "insert" && TEXT_SUBJECTS.has(subject));
  const isDeleted = own.some(({ effect }) => effect === "delete");
  if (span.text === "\n" && !isInserted && !isDeleted) return;
  const gap =
    last !== undefined && spans[last]?.paragraphId === span.paragraphId ? gapOf(spans, last + 1, at, own[0]) : "\n";
  if (gap !== "\n" || !isInserted) change.addText("before", gap, isInserted ? "" : span.text);
  if (gap !== "\n" || !isDeleted) change.addText("after", gap, isDeleted ? "" : span.text);
}

/** Word leaves the brackets of "thirty (30)" unmarked, and then the change is quoted with both. */
function closeBrackets(change: PendingChange, spans: readonly TrackedSpan[], first: number, last: number): void {
  const isUnchanged = ({ records }: TrackedSpan): boolean => records.every(({ changeId }) => changeId !== change.id);
  if (last - first > GAP.spans || change.after.includes("\n") || !spans.slice(first, last).some(isUnchanged)) return;
  const made = spans[first]?.records.find(({ changeId }) => changeId === change.id);
  const isNear = (at: number): boolean => spans[at]?.paragraphId === spans[first]?.paragraphId;
  // A later counter may stand between the change and its bracket.
  let [from, to] = [first, last + 1];
  while (first - from < GAP.countered && isNear(from - 1)) from--;
  while (to - last <= GAP.countered && isNear(to)) to++;
  const leading = textThen(spans, from, first, made).slice(-GAP.bracket);
  const trailing = textThen(spans, last + 1, to, made).slice(0, GAP.bracket);
  change.quoteWith(...bracketEnds(leading, change.after, trailing));
}

/** The text of these spans as it stood when a tracked element was made. */
function textThen(spans: readonly TrackedSpan[], from: number, to: number, made: TrackedRecord | undefined): string {
  const numberOf = (id = ""): number => Number(id.replace("tc", ""));
  const then = made?.date ?? "";
  /** Of two changes with one date, that which strikes the other's words came later. */
  const isAnswered = (id: string): boolean =>
    spans.slice(Math.max(0, from - GAP.spans), to + GAP.spans).some(({ records }) => {
      const has = (effect: string, changeId?: string): boolean =>
        records.some((each) => each.effect === effect && each.changeId === changeId);
      return id !== made?.changeId && has("insert", id) && has("delete", made?.changeId);
    });
  const stood = ({ effect, date = "", changeId }: TrackedRecord): boolean => {
    if (effect !== "delete") return effect === "format" || date < then || (date === then && isAnswered(changeId));
    return date === then ? numberOf(changeId) > numberOf(made?.changeId) && !isAnswered(changeId) : date > then;
  };
  const shown = spans.slice(from, to).filter(({ records }) => records.every(stood));
  return shown.map((span) => span.text).join("");
}

function gapOf(spans: readonly TrackedSpan[], from: number, to: number, made: TrackedRecord | undefined): string {
  const text = textThen(spans, from, to, made);
  return text.length > GAP.characters ? " … " : text;
}

const definitionChanges = derived("definitions", (document) => {
  const changes = new Map<string, PendingChange>();
  for (const name of trackedDefinitionParts(document)) {
    const root = document.pkg.read(name);
    for (const element of root ? trackedElementsIn(root) : []) {
      const id = definitionChangeId(element);
      const change = changes.get(id) ?? new PendingChange(id, Story.UNSPECIFIED);
      changes.set(id, change);
      const record = trackedRecordOf(element, id);
      const description = `${definitionOf(element).replace("-", " ")}: ${record.description || "changed"}`;
      change.add({ ...record, subject: ChangeSubject.STYLE, description });
      change.places.add(name);
    }
  }
  return changes;
});

/** The pending changes as of the last flush, in document order. Those to styles and lists come last. */
export const changesOf = derived("wording", (document): readonly PendingChange[] => [
  ...storyChanges(document).values(),
  ...definitionChanges(document).values(),
]);

export function changeNamed(document: Document, id: string): PendingChange | undefined {
  const name = id.trim().replace(/^tc/i, "tc");
  return (name.startsWith("tc-") ? definitionChanges : storyChanges)(document).get(name);
}

export function findChange(document: Document, id: string): PendingChange {
  const change = changeNamed(document, id);
  if (change) return change;
  throw new MorphError(
    "TARGET_NOT_FOUND",
    `No pending change has the id ${id.slice(0, 80)}. It may have been decided.`,
    {
      nextAction: "Call GET /document/track-changes for the ids of the pending changes.",
    },
  );
}

/** The live tracked elements of these changes, each with its change, in the order of their places. */
export function elementsOf(document: Document, changes: readonly PendingChange[]): Map<Element, PendingChange> {
  const byId = new Map(changes.map((change) => [change.id, change]));
  const elements = new Map<Element, PendingChange>();
  for (const place of new Set(changes.flatMap(({ places }) => [...places]))) {
    const isPart = typeof place === "string";
    for (const element of trackedElementsIn(isPart ? document.pkg.open(place).root : place)) {
      const change = byId.get(isPart ? definitionChangeId(element) : changeIdOf(document.ledger, element));
      if (change && !element.ancestor("mc:Fallback")) elements.set(element, change);
    }
  }
  return elements;
}
