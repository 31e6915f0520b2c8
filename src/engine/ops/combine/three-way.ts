// Reads the base, our document and the copy side by side, and finds what each of the two later files did.

import { ChangeStatus, DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { placeholderOf } from "../../model/placeholders.js";
import { bodyOf } from "../../model/sections.js";
import { changeIn } from "../../wml/properties.js";
import type { Verdict } from "../../wml/tracked-elements.js";
import { statusOfFormatting } from "../compare/audit/formatting-outcomes.js";
import { contentMarkupOf } from "../compare/markup.js";
import { differingNames, FormatDiffer, HOLDERS, type HolderName, holderOf, Properties } from "./formats.js";
import { pairHeaders } from "./headers.js";
import { EditFinder, type HostEdits } from "./hunks.js";
import { type Group, ItemReader } from "./item-reader.js";
import { gridItemsOf, type Item, isPartOfTable, newItem, type SideName } from "./items.js";
import { Matches, matchFlows, matchParts, matchPending, pairGroups } from "./matching.js";
import { type Decision, Edit, type Sequence, type Side } from "./sequence.js";

/** Something that the copy changed and that has no tracked form. */
export interface Untrackable {
  readonly kind: DifferenceKind;
  /** Our element there. */
  readonly at?: Element | undefined;
  readonly before?: string;
  readonly after?: string;
  readonly description: string;
}

/** Equal bytes may yet mean something else, where they refer to other parts. And pending changes must be accounted for. */
const MUST_BE_READ = /hyperlink|drawing|pict|object|noteReference|comment|author=/;

function isUnchanged([base, ...later]: readonly (Element | undefined)[]): boolean {
  const markup = contentMarkupOf(base);
  return markup !== undefined && later.every((each) => contentMarkupOf(each) === markup) && !MUST_BE_READ.test(markup);
}

const sideOf = (items: readonly Item[], matches: Matches): Side => ({
  items,
  matches,
  gaps: new Map(),
  hunks: [],
  removals: new Map(),
});

type Trio<T> = readonly [base: T, ours: T, theirs: T];

export class ThreeWay {
  /** Each comes after those that lie in it. */
  readonly sequences: Sequence[] = [];
  readonly decisions: Decision[] = [];
  readonly untrackable: Untrackable[] = [];
  readonly base: ItemReader;
  readonly ours: EditFinder;
  readonly theirs: EditFinder;
  readonly #openNotes = new Set<Element | undefined>();

  /** `isRestated` says that the copy was saved by a program that writes everything its own way. */
  constructor(
    documents: Trio<Document>,
    readonly isRestated: boolean,
  ) {
    const [base, ours, theirs] = documents;
    this.base = new ItemReader(base, isRestated);
    const properties = new Properties(base);
    const finderOf = (document: Document, isOther: boolean): EditFinder =>
      new EditFinder(
        new ItemReader(document, isRestated),
        new FormatDiffer(properties, new Properties(document), isOther),
      );
    [this.ours, this.theirs] = [finderOf(ours, false), finderOf(theirs, isRestated)];
    const bodies = [bodyOf(base), bodyOf(ours), bodyOf(theirs)] as const;
    this.#readFlow(bodies, undefined, {});
    this.#readLastSection(bodies);
    this.#readHeadersAndFooters(documents);
    for (const finder of [this.ours, this.theirs]) finder.joinUntrackedMoves();
  }

  #readLastSection(bodies: Trio<Element>): void {
    const [base, ours, theirs] = bodies.map((body) => newItem("section", "section", body)) as [Item, Item, Item];
    const sideWith = (item: Item, name: SideName): Side => {
      const matches = new Matches(name);
      matches.add(base, item);
      return sideOf([item], matches);
    };
    this.#analyse(
      { base: [base], ours: sideWith(ours, "ours"), theirs: sideWith(theirs, "theirs"), parent: undefined },
      {},
    );
  }

  #readHeadersAndFooters(documents: Trio<Document>): void {
    const { trios, unpaired } = pairHeaders(...documents, this.isRestated);
    for (const [base, ours, theirs] of trios)
      this.#readFlow([base.part.root, ours.part.root, theirs.part.root], undefined, {});
    const description = "The copy shows another header or footer on some pages.";
    for (const texts of unpaired) this.untrackable.push({ kind: DifferenceKind.PART, ...texts, description });
  }

  #readFlow(holders: Trio<Element | undefined>, parent: Sequence["parent"], owners: OwnersBySide): void {
    const readers = [this.base, this.ours.reader, this.theirs.reader] as const;
    const [base, ours, theirs] = holders.map((holder, at) => readers[at]?.groupsIn(holder)) as [
      Group[],
      Group[],
      Group[],
    ];
    const [ourPairs, theirPairs] = [pairGroups(base, ours), pairGroups(base, theirs)];
    const inOurs = new Map(ourPairs);
    const unchanged = new Set<Group | undefined>();
    for (const [i, j] of theirPairs) {
      const groups = [base[i], ours[inOurs.get(i) ?? -1], theirs[j]];
      // The last mark is read, as it pairs whatever else does.
      const isInner = i < base.length - 1 && j < theirs.length - 1 && (inOurs.get(i) ?? 0) < ours.length - 1;
      if (isInner && isUnchanged(groups.map((group) => (group?.lines.length === 1 ? group.lines[0] : undefined))))
        for (const group of groups) unchanged.add(group);
    }
    const [was, own, now] = [base, ours, theirs].map((groups, at) =>
      groups.map((group) => {
        const items: Item[] = [];
        if (unchanged.has(group)) items.push(newItem("unchanged", `\0${group.key}`, group.lines[0] as Element));
        else for (const line of group.lines) readers[at]?.read(line, items);
        return items;
      }),
    ) as [Item[][], Item[][], Item[][]];
    const [ourSide, theirSide] = [
      sideOf(joined(own), matchFlows(was, own, ourPairs, "ours")),
      sideOf(joined(now), matchFlows(was, now, theirPairs, "theirs")),
    ];
    this.#analyse({ base: joined(was), ours: ourSide, theirs: theirSide, parent }, owners);
  }

  #readParts([base, ours, theirs]: Trio<Element | undefined>, parent: Sequence["parent"], owners: OwnersBySide): void {
    const was = gridItemsOf(base);
    const sideFor = (holder: Element | undefined, name: SideName): Side => {
      const items = gridItemsOf(holder);
      return sideOf(items, matchParts([was, this.base], [items, this[name].reader], name));
    };
    this.#analyse({ base: was, ours: sideFor(ours, "ours"), theirs: sideFor(theirs, "theirs"), parent }, owners);
  }

  #analyse(sequence: Sequence, owners: OwnersBySide): void {
    const { base } = sequence;

    for (const name of SIDES) {
      matchPending(base, sequence[name].items, sequence[name].matches);
      this[name].findWording(sequence, sequence[name], owners[name] ?? {});
    }
    let last: FormatsOfRun | undefined;
    base.forEach((item, at) => {
      const trio = [item, sequence.ours.matches.later.get(item), sequence.theirs.matches.later.get(item)] as const;
      const inner = item.kind === "table" ? withLayouts(owners) : owners;
      if (item.insertion ?? item.deletion) this.#readDecisions(sequence, at, trio);
      if (item.kind !== "character" || !last?.trio.every((each, i) => each?.node === trio[i]?.node))
        last = { trio, changes: this.#formatsOf(trio), pending: pendingFormatsOf(trio) };
      for (const { side, ...format } of last.changes)
        this[side].addFormat(sequence, sequence[side], at, format, inner[side] ?? {});
      for (const holder of last.pending) this.#readFormatDecision(sequence, trio, holder);
      if (item.kind === "object") this.#compareObjects(trio);
      if (last.trio === trio) this.#compareControls(trio);
      if (item.flows || isPartOfTable(item)) this.#readInside({ sequence, at }, trio, inner);
    });
    this.sequences.push(sequence);
  }

  #readInside(parent: NonNullable<Sequence["parent"]>, trio: Items, outer: OwnersBySide): void {
    const [item, ours, theirs] = trio;
    const owners: OwnersBySide = {};
    for (const name of SIDES) {
      const removal = parent.sequence[name].removals.get(parent.at)?.edit ?? outer[name]?.removal;
      const isMissing = !parent.sequence[name].matches.later.has(item);
      const isDeleted = outer[name]?.isDeleted || (isMissing && item.deletion !== undefined);
      owners[name] = { removal, layout: outer[name]?.layout, isDeleted };
    }
    const nodes = [item.node, ours?.node, theirs?.node] as const;
    if (item.kind === "row" && isUnchanged(nodes)) return;
    if (item.kind === "table" || item.kind === "row") this.#readParts(nodes, parent, owners);
    else if (item.kind === "cell") this.#readFlow(nodes, parent, owners);
    item.flows?.forEach((flow, at) => {
      // A note may cite itself.
      if (this.#openNotes.has(flow)) return;
      this.#openNotes.add(flow);
      this.#readFlow([flow, ours?.flows?.[at], theirs?.flows?.[at]], parent, owners);
    });
  }

  /** The properties that each side changed, without those that both gave the same values. */
  #formatsOf([base, ours, theirs]: Items): FormatsOfRun["changes"] {
    return HOLDERS[base.kind].flatMap((holder) => {
      const [own, other] = [
        ours ? this.ours.changedNames(base, ours, holder) : [],
        theirs ? this.theirs.changedNames(base, theirs, holder) : [],
      ];
      if (own.length + other.length === 0) return [];
      const [a, b] = [
        this.ours.formats.later.valuesIn(ours && holderOf(ours, holder)),
        this.theirs.formats.later.valuesIn(theirs && holderOf(theirs, holder)),
      ];
      const isOpen = (name: string): boolean => !ours || !theirs || differingNames(a, b).includes(name);
      return SIDES.flatMap((side) => {
        const names = (side === "ours" ? own : other).filter(isOpen);
        return names.length > 0 ? { side, holder, names } : [];
      });
    });
  }

  #readDecisions(sequence: Sequence, at: number, [base, ours, theirs]: Items): void {
    const decide = (of: "insertion" | "deletion", verdict: Verdict): void => {
      const record = ours?.[of];
      const stays = (of === "insertion") === (verdict === "accept");
      if (ours && record) this.decisions.push({ sequence, item: ours, of, record, verdict });
      else if (stays ? !ours && !theirs?.deletion : ours && !ours.deletion) this.#contest(sequence, at);
    };
    if (!theirs) {
      if (base.deletion) decide("deletion", "accept");
      else if (this.theirs.rejected.has(base)) decide("insertion", "reject");
      return;
    }
    // Such a program keeps no record on the last mark of a flow.
    if (this.isRestated && base.kind === "mark" && at === sequence.base.length - 1) return;
    if (base.insertion && !theirs.insertion && base.key === theirs.key) decide("insertion", "accept");
    // Such a program cannot keep a deletion inside an insertion.
    if (base.deletion && !theirs.deletion && !(this.isRestated && theirs.insertion)) decide("deletion", "reject");
  }

  #contest(sequence: Sequence, at: number): void {
    // What lies in a row or a note goes with the decision on that.
    if (sequence.ours.items.length === 0 || sequence.theirs.items.length === 0) return;
    const last = sequence.theirs.hunks.slice(-4).findLast(({ kind }) => kind === "contest");
    const edit = last && at - last.to <= 1 ? last.edit : new Edit();
    this.theirs.extend(sequence.theirs, { kind: "contest", edit, sequence, from: at, to: at + 1 });
  }

  #readFormatDecision(sequence: Sequence, [base, ours, theirs]: Items, of: HolderName): void {
    const [sent, record, returned] = [base, ours, theirs].map((item) => item && changeIn(holderOf(item, of)));
    // Such a program drops the records in inserted text, and those of all other properties.
    const isDropped = this.isRestated && (theirs?.insertion !== undefined || (of !== "w:rPr" && of !== "w:pPr"));
    if (!sent || !record || returned || !ours || !theirs || isDropped) return;
    const status = statusOfFormatting(sent, holderOf(theirs, of));
    const isAsSent = this.ours.changedNames(base, ours, of).length === 0;
    if (isAsSent && (status === ChangeStatus.ACCEPTED || status === ChangeStatus.REJECTED))
      this.decisions.push({
        sequence,
        item: ours,
        of,
        record,
        verdict: status === ChangeStatus.ACCEPTED ? "accept" : "reject",
      });
  }

  #compareControls(trio: Items): void {
    const isInControl = ({ kind, node, around }: Item): boolean =>
      around && kind !== "mark" ? around.isInControl : node.parent?.name === "w:sdtContent";
    const [base, ours, theirs] = trio.map((item) => item && isInControl(item));
    if (this.isRestated || theirs === undefined || theirs === base || theirs === ours) return;
    const at = trio[1]?.around?.paragraph ?? trio[1]?.node;
    const description = `The copy ${theirs ? "puts text into" : "takes text out of"} a content control.`;
    if (this.untrackable.at(-1)?.at !== at) this.untrackable.push({ kind: DifferenceKind.PART, at, description });
  }

  /** Word tracks no change to a picture's or a text box's frame. */
  #compareObjects([base, ours, theirs]: Items): void {
    if (!theirs || !base.key.startsWith("object")) return;
    const digestOf = (item: Item, reader: ItemReader): string => {
      const { digest, contentDigest } = placeholderOf(
        reader.document,
        item.node,
        reader.partOf(item.around?.paragraph as Element),
      );
      return this.isRestated ? contentDigest : digest;
    };
    if (digestOf(base, this.base) === digestOf(theirs, this.theirs.reader)) return;
    const description = "A picture, shape or text box differs in the copy, in a way that has no tracked form.";
    this.untrackable.push({ kind: DifferenceKind.PART, at: ours?.node, description });
  }
}

const SIDES = ["ours", "theirs"] as const;

type OwnersBySide = { ours?: HostEdits; theirs?: HostEdits };
type Items = readonly [base: Item, ours: Item | undefined, theirs: Item | undefined];

/** What holds for all the characters that have the same three runs. */
interface FormatsOfRun {
  readonly trio: Items;
  readonly changes: readonly { side: "ours" | "theirs"; holder: HolderName; names: readonly string[] }[];
  /** The properties that had a pending change in the base. */
  readonly pending: readonly HolderName[];
}

const pendingFormatsOf = ([base]: Items): HolderName[] =>
  HOLDERS[base.kind].filter((name) => changeIn(holderOf(base, name)));

const withLayouts = ({ ours, theirs }: OwnersBySide): OwnersBySide => ({
  ours: { ...ours, layout: new Edit() },
  theirs: { ...theirs, layout: new Edit() },
});

function joined(groups: readonly (readonly Item[])[]): Item[] {
  const items: Item[] = [];
  for (const group of groups) for (const item of group) items.push(item);
  return items;
}
