// What came back under our name, and is not what we wrote.

import { Story } from "../../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../../gen/morph/v1/changes_pb.js";
import { DifferenceKind } from "../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../ooxml/element.js";
import { changesOf, type PendingChange } from "../../../index/changes/changes.js";
import { clauseOf } from "../../../index/outline/clauses.js";
import type { CallContext } from "../../../model/call-context.js";
import { colleaguesIn } from "../../../model/combined-copies.js";
import type { Document } from "../../../model/document.js";
import { snippetOf } from "../../../model/passage.js";
import { Block } from "../../../model/records.js";
import { consecutive } from "../../../text/grouped.js";
import { NEUTRAL_AUTHOR, nameIn, normalName } from "../../../text/signature.js";
import { authorOf } from "../../../wml/tracked-elements.js";
import type { Difference } from "../differences.js";
import type { ChangeOutcomes } from "./change-outcomes.js";
import { spell } from "./returned-insertions.js";
import type { Character, ReturnedText } from "./returned-text.js";
import { datedStampOf, signerOf, type TrackedSegment } from "./stream.js";

/** The normal forms of the names that our side signs with. */
export function ourNames(
  { ledger }: Document,
  { author, reviewerNames = [] }: CallContext,
  others: readonly string[],
): Set<string> {
  const names = [author.name, ...others, ...(ledger.owners.state.makers ?? []).map(({ username }) => username)];
  return new Set([...names.map(normalName), ...reviewerNames]);
}

export class Tampering {
  readonly #found: { at: number; difference: Difference }[] = [];
  /** The names in the returned file that only we can have signed with. */
  readonly #names: Set<string>;
  /** Plain text in our new paragraphs that takes the place of no words. It is untracked, and bears nobody's name. */
  readonly intruded: Difference[] = [];

  constructor(
    private readonly sent: Document,
    private readonly back: Document,
    private readonly outcomes: ChangeOutcomes,
    private readonly ours: ReadonlySet<string>,
  ) {
    this.#names = new Set(ours);
    const neutral = normalName(NEUTRAL_AUTHOR);
    // A scrubbed copy signs our changes with the neutral name, and Word can sign everyone's with it.
    const wasScrubbed = [...ours].some((name) => outcomes.namesNow.get(name)?.has(neutral));
    if (changesOf(back).every(({ author }) => normalName(author) === neutral)) this.#names.delete(neutral);
    else if (wasScrubbed) this.#names.add(neutral);
  }

  /** In the order of the returned file. */
  get differences(): Difference[] {
    return this.#found.toSorted((a, b) => a.at - b.at).map(({ difference }) => difference);
  }

  isOurName(author: string): boolean {
    return this.#names.has(normalName(author));
  }

  /** Finds the altered and the added text, and marks it as ours so that it is not taken for their change. */
  findInText(): void {
    const { omissions, returned } = this.outcomes;
    // An author may cut her own pending text, and Word leaves no mark. Where no name is known as ours, any may be.
    const isKnown = changesOf(this.sent).some(({ author }) => this.ours.has(normalName(author)));
    const colleagues = colleaguesIn(this.sent.ledger);
    const editors = this.#editors();
    const unexplained = new Set(this.outcomes.intrusions);
    const intrusions = new Map([...unexplained].flatMap((each) => each.neighbours.map((by) => [by, each] as const)));
    for (const { text, instead, beside, change } of omissions) {
      const author = normalName(change.author);
      const stampOf = ({ segment, inserter }: Character): string =>
        inserter + segment.insertions.at(-1)?.attribute("w:date");
      const typed = instead.filter((each) => this.#names.has(each.inserter) || stampOf(each) === stampOf(beside));
      const isForged = typed.length > 0 && datedStampOf(beside.segment.insertions) !== undefined;
      const mayBeOwnCut = editors.has(beside.inserter) || (editors.size === 0 && !colleagues.has(author));
      if (isKnown && !this.ours.has(author) && mayBeOwnCut && !isForged) continue;
      for (const character of typed) character.isOurInsertion = true;
      const description = `The pending insertion by ${change.author} was altered with tracking off.`;
      const intrusion = intrusions.get(beside.segment);
      const plain = intrusion && unexplained.delete(intrusion) ? spell(intrusion.segments) : "";
      this.#add(beside, text, spell(typed) + plain, description);
    }
    for (const { segments } of unexplained) {
      const [block, difference] = this.#describe(segments[0], "", spell(segments));
      this.intruded.push({ ...this.#whereIs(block), ...difference });
    }
    for (const text of returned) this.#findAdded(text);
  }

  /** The names of those who made a tracked edit to the text that came back. */
  #editors(): Set<string> {
    const names = new Set<string>();
    for (const { inserted, struck } of this.outcomes.returned) {
      for (const { segment, inserter, isOurInsertion, isOurDeletion } of [...inserted, ...struck]) {
        if (segment.insertions.length > 0 && !isOurInsertion) names.add(inserter);
        if (segment.deletions.length > 0 && !isOurDeletion) names.add(signerOf(segment.deletions));
      }
    }
    return names;
  }

  #findAdded(text: ReturnedText): void {
    // Whoever made an insertion, a tracked addition to it would have a date of its own.
    const sent = new Set(
      text.inserted.flatMap((each) => (each.isOurInsertion ? each.segment.insertions.slice(-1) : [])),
    );
    const isSlippedIn = ({ segment: { insertions } }: Character): boolean =>
      sent.has(insertions.at(-1) as Element) && datedStampOf(insertions) !== undefined;
    const isStruckAsOurs = ({ isOurDeletion, segment }: Character): boolean =>
      !isOurDeletion && this.#names.has(signerOf(segment.deletions));
    const isInsertedAsOurs = (character: Character): boolean =>
      !character.isOurInsertion &&
      (character.segment.insertions.every((each) => this.#names.has(signerOf([each]))) ||
        this.outcomes.typedOver.has(character) ||
        isSlippedIn(character));
    const added = new Map(runsIn(text.inserted, isInsertedAsOurs).map((run) => [run[0].index, run]));
    const struck = [...runsIn(text.struck, isStruckAsOurs), ...runsIn(text.inserted, isStruckAsOurs)];
    const report = (gone: readonly Character[], come: readonly Character[]): void => {
      for (const character of gone) character.isOurDeletion = true;
      for (const character of come) character.isOurInsertion = true;
      const first = (come[0] ?? gone[0]) as Character;
      const signed = (come.length > 0 ? first.segment.insertions : first.segment.deletions).at(-1);
      this.#add(first, spell(gone), spell(come), notWritten(nameIn(signed ? authorOf(signed) : "")));
    };
    for (const run of struck) {
      const replacement = text
        .insertedIn(run[0].at, (run.at(-1) as Character).at + 1)
        .find(({ index }) => added.has(index));
      report(run, added.get(replacement?.index ?? -1) ?? []);
      added.delete(replacement?.index ?? -1);
    }
    for (const run of added.values()) report([], run);
  }

  /** For a change under our name that no text of its own has explained. Word copies a record of formatting as it splits text. */
  addChange(change: PendingChange): void {
    const { type, description, before, after, author, blocks } = change;
    const isFormatting = type === ChangeType.FORMAT;
    if (isFormatting && this.#formatting().has(description)) return;
    const [block] = blocks;
    const kind = isFormatting ? DifferenceKind.FORMATTING : DifferenceKind.TEXT;
    const says = `${notWritten(author)}${description ? ` It is: ${description}.` : ""}`;
    this.#push(block, { kind, story: change.story, before, after, description: says });
  }

  #sentFormatting: Set<string | undefined> | undefined;

  #formatting(): Set<string | undefined> {
    this.#sentFormatting ??= new Set(
      changesOf(this.sent).flatMap(({ description, records }) => [
        description,
        ...[...records].map((each) => each.description),
      ]),
    );
    return this.#sentFormatting;
  }

  addComment({
    author = "",
    text,
    anchoredText,
    clause,
  }: {
    author?: string;
    text?: string;
    anchoredText?: string;
    clause?: string;
  }): void {
    const description = `This comment bears the name ${author}, and was not in what was sent.`;
    this.#push(undefined, {
      kind: DifferenceKind.COMMENT,
      story: Story.COMMENT,
      clause,
      after: text,
      context: anchoredText,
      description,
    });
  }

  #add({ segment }: Character, before: string, after: string, description: string): void {
    const [block, difference] = this.#describe(segment, before, after);
    this.#push(block, { ...difference, description });
  }

  #describe(segment: TrackedSegment, before: string, after: string): [Block | undefined, Difference] {
    const block = this.back.blockAt(segment.piece.node);
    const start = Math.max(0, block?.text.indexOf(segment.text) ?? 0) + Math.max(0, segment.text.indexOf(after));
    const context = block && snippetOf({ blocks: [block], start, end: start + after.length }).text;
    const shown = (text: string): string => text.replaceAll("\ufffc", "[picture or note]");
    return [
      block,
      { kind: DifferenceKind.TEXT, story: block?.story, before: shown(before), after: shown(after), context },
    ];
  }

  /** `block` is of the returned file. */
  #whereIs(block: Block | undefined): Pick<Difference, "blockId" | "clause"> {
    const blockId = block && this.sent.find(block.id) instanceof Block ? block.id : undefined;
    return { blockId, clause: block && clauseOf(this.back, block) };
  }

  #push(block: Block | undefined, difference: Difference): void {
    this.#found.push({
      at: block?.order ?? Number.MAX_SAFE_INTEGER,
      difference: { ...this.#whereIs(block), ...difference, tampering: true },
    });
  }
}

const notWritten = (author: string): string =>
  `This tracked change bears the name ${author}, and was not in what was sent.`;

/** Consecutive characters that pass a test, where they are more than space. */
function runsIn(
  characters: readonly Character[],
  test: (character: Character) => boolean,
): [Character, ...Character[]][] {
  const runs = consecutive(
    characters.filter(test),
    (last, { index, at }) => last.index === index - 1 && at - last.at <= (last.inserter ? 0 : 1),
  );
  return runs.filter((run) => spell(run).trim() !== "");
}
