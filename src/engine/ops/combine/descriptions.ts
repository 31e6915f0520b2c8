// Says in words what an edit of the copy's does, and what stands in its place here.

import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { digestOf } from "../../text/digest.js";
import { joinedRanges } from "../../text/spans.js";
import { describeFormatting } from "../../wml/describe-formatting.js";
import { changeIn } from "../../wml/properties.js";
import { outermost, paraIdOf } from "../../wml/vocabulary.js";
import { shortName } from "../compare/audit/rules/facts.js";
import { wordStretchOf } from "./collisions.js";
import { holderOf } from "./formats.js";
import { contentKeyOf, type Item, lineAround, wordingOf } from "./items.js";
import { type Edit, type Hunk, parentsOf, type Sequence, type Side, wordingsEndingAt } from "./sequence.js";

/** Stretches that are fewer items apart are quoted as one. */
const NEAR = 40;

export interface Wordings {
  readonly base: string;
  readonly ours: string;
  readonly theirs: string;
}

const paragraphOf = ({ around, node }: Item): Element | undefined =>
  around?.paragraph ?? (node.name === "w:p" ? node : outermost(node, ["w:p"])[0]);

/** Names an edit by what it does to the base, so the name holds whatever becomes of our document. */
export function editNameOf({ hunks }: Edit): string {
  const spell = ({ sequence: { base }, kind, from, to, added, format }: Hunk): unknown[] => {
    const item = (base[from] ?? base.at(-1)) as Item;
    const paragraph = paragraphOf(item);
    const offset = item.around ? from - lineAround(base, from)[0] : 0;
    return [
      paragraph && paraIdOf(paragraph),
      offset,
      kind,
      to - from,
      added.map(contentKeyOf).join(""),
      format?.holder,
    ];
  };
  return digestOf(hunks.slice(0, 1).map(spell))
    .replace(/[^a-z\d]/gi, "")
    .slice(0, 6)
    .toLowerCase();
}

/** Our element at or before a position. */
export function ourElementAt(sequence: Sequence, at: number): Element | undefined {
  for (let i = Math.min(at, sequence.base.length - 1); i >= 0; i--) {
    const own = sequence.ours.matches.later.get(sequence.base[i] as Item);
    if (own) return paragraphOf(own);
  }
  const first = sequence.ours.items[0];
  return first ? paragraphOf(first) : sequence.parent && ourElementAt(sequence.parent.sequence, sequence.parent.at);
}

export function blockOf(document: Document, { hunks: [hunk] }: Edit): Block | undefined {
  const paragraph = hunk && ourElementAt(hunk.sequence, hunk.from);
  return paragraph && document.blockAt(paragraph);
}

/** How the places of an edit, and of our hunks there, read in each of the three files. */
export function wordingsOf(edit: Edit, rivals: Iterable<Hunk> = []): Wordings {
  const ranges = new Map<Sequence, [number, number][]>();
  const own = edit.hunks.filter(({ isShared, format }) => !isShared && !format);
  const hunks = own.length > 0 ? own : edit.hunks;
  const sequences = new Set(hunks.map(({ sequence }) => sequence));
  for (const hunk of [...hunks, ...rivals]) {
    const { sequence, from } = hunk;
    // A part of a table is quoted with all that it holds.
    const isQuoted = parentsOf(sequence).some(({ sequence: { theirs }, at }) => theirs.removals.get(at)?.edit === edit);
    if (!sequences.has(sequence) || isQuoted) continue;
    const isOfLine = hunk.format && sequence.base[from]?.kind === "mark";
    cached(ranges, sequence, () => []).push(
      isOfLine ? [lineAround(sequence.base, from)[0], hunk.to] : wordStretchOf(hunk),
    );
  }
  const stretches = [...ranges].flatMap(([sequence, all]) =>
    joinedRanges(all, NEAR - 1).map(([from, to]) => ({ sequence, from, to })),
  );
  const quote = (itemsOf: (sequence: Sequence, from: number, to: number) => readonly Item[]): string =>
    stretches
      .map(({ sequence, from, to }) => wordingOf(itemsOf(sequence, from, to)).replace(/(?<=.)\n$/s, ""))
      .filter(Boolean)
      .join(" … ");
  const inSide = (name: "ours" | "theirs", others: readonly Hunk[]): string => {
    const wording = quote((sequence, from, to) =>
      itemsBetween(sequence, sequence[name], from, to, new Set(others.map((each) => each.edit))),
    );
    const looks = others.filter(({ format }) => format).map((hunk) => lookOf(hunk, name));
    return own.length > 0 && name === "theirs" ? wording : [wording, ...new Set(looks)].join(" ");
  };
  return {
    base: quote(({ base }, from, to) => base.slice(from, to)),
    ours: inSide("ours", [...rivals]),
    theirs: inSide("theirs", edit.hunks),
  };
}

/** A side's items in a stretch. What it added at the very ends counts only if it is of these edits. */
function itemsBetween({ base }: Sequence, side: Side, from: number, to: number, edits: ReadonlySet<Edit>): Item[] {
  const isInside = (hunk: Hunk): boolean => (hunk.to > from && hunk.from < to) || edits.has(hunk.edit);
  const addedAt = (at: number): Item[] =>
    wordingsEndingAt(side, at).flatMap((hunk) => (isInside(hunk) ? hunk.added : []));
  const kept = base
    .slice(from, to)
    .flatMap((item, at) => [...addedAt(from + at), side.matches.later.get(item) ?? []].flat());
  return [...kept, ...addedAt(to)];
}

function lookOf({ sequence, from, format }: Hunk, side: "ours" | "theirs"): string {
  const item = sequence[side].matches.later.get(sequence.base[from] as Item);
  const holder = item && format && holderOf(item, format.holder);
  const record = changeIn(holder);
  const stated = format?.names.map(
    (name) => `${shortName(name)} ${holder?.child(name) ? (holder.value(name) ?? "set") : "unset"}`,
  );
  return `[${(record && describeFormatting(record)) || stated?.join(", ")}]`;
}
