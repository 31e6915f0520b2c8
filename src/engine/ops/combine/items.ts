// Combining reads each file as sequences of items, deleted and inserted ones included.
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { firstIndex } from "../../text/sequence.js";
import { atomsOf, currentText, textInView } from "../../wml/atoms.js";
import { recordIn } from "../../wml/tracked-elements.js";
import { outermost } from "../../wml/vocabulary.js";

/** A typed label lies within this many items of its paragraph's start. */
export const LONGEST_LABEL = 60;

/** Our document, or the copy. */
export type SideName = "ours" | "theirs";

/** What the items of one run share. */
export interface RunContext {
  readonly paragraph: Element;
  /** The address of the link that they are in, or nothing. */
  readonly link: string;
  readonly isInControl: boolean;
  /** Whether they are in a field's result that programs work out afresh. */
  readonly isComputed: boolean;
}

/**
 * The smallest thing that can be inserted, struck or formatted. `unchanged` stands for a paragraph that all three files
 * have alike, and `section` for the body's last.
 */
export interface Item {
  readonly kind: "character" | "object" | "fieldPart" | "mark" | "unchanged" | "table" | "row" | "cell" | "section";
  /** Equal for items that say the same. A container's says nothing of what it holds. */
  key: string;
  /** A run's child, an equation, a simple field, a paragraph or a part of a table. It is kept up to date as runs are cut. */
  node: Element;
  /** A character's offset in its text element, or which of a simple field's four parts this is. */
  offset: number;
  insertion: Element | undefined;
  deletion: Element | undefined;
  /** Absent for what is not in a paragraph. */
  readonly around: RunContext | undefined;
  /** The further elements of a field's code. */
  more: Element[] | undefined;
  /** The note that it cites, or the text boxes that it holds. */
  flows: readonly Element[] | undefined;
  /** The anchors of comments and bookmarks that stand directly before it. */
  markers: readonly Element[] | undefined;
  /** The same item in the other files. Only `Matches` uses these: a map of every character would cost more than all else. */
  inBase: Item | undefined;
  ours: Item | undefined;
  theirs: Item | undefined;
}

export function newItem(
  kind: Item["kind"],
  key: string,
  node: Element,
  around?: RunContext,
  insertion?: Element,
  deletion?: Element,
  offset = 0,
): Item {
  return {
    kind,
    key,
    node,
    offset,
    insertion,
    deletion,
    around,
    more: undefined,
    flows: undefined,
    markers: undefined,
    inBase: undefined,
    ours: undefined,
    theirs: undefined,
  };
}

/** The rows of a table, or the cells of a row. */
export function gridItemsOf(holder: Element | undefined): Item[] {
  const [kind, name] = holder?.name === "w:tbl" ? (["row", "w:tr"] as const) : (["cell", "w:tc"] as const);
  return (holder ? outermost(holder, [name]) : []).map((node) => {
    const properties = node.child(`${name}Pr`);
    return newItem(kind, kind, node, undefined, recordIn(properties, "insert"), recordIn(properties, "delete"));
  });
}

/** A table is inserted or deleted if all its rows are. */
export function tableItemOf(table: Element): Item {
  const rows = gridItemsOf(table);
  const ofAll = (side: "insertion" | "deletion"): Element | undefined =>
    rows.every((row) => row[side]) ? rows[0]?.[side] : undefined;
  return newItem("table", "table", table, undefined, ofAll("insertion"), ofAll("deletion"));
}

export const isPartOfTable = ({ kind }: Item): boolean => kind === "table" || kind === "row" || kind === "cell";

/** Whether the next item starts a paragraph or a table. The start of a flow counts. */
export const endsLine = (item: Item | undefined): boolean => !item?.around || item.kind === "mark";

/** Whether it is part of a paragraph's content, and not its mark. */
export const isInline = (item: Item | undefined): boolean => !endsLine(item);

/** What holds the paragraphs inside an item: its note or text boxes, or the item itself if it lies in no paragraph. */
export const holdersIn = ({ flows, around, node }: Item): readonly Element[] => flows ?? (around ? [] : [node]);

/** All the text in an element, paragraph by paragraph. */
export function textIn(holder: Element, mode = ReviewMode.REDLINE): string {
  const textOf = (paragraph: Element): string => textInView(atomsOf(paragraph), mode);
  return outermost(holder, ["w:p"]).map(textOf).join("\t");
}

/** Equal for items that say and hold the same. */
export function contentKeyOf(item: Item): string {
  const held = isPartOfTable(item) ? [item.node] : item.flows;
  const link = item.kind === "mark" ? "" : (item.around?.link ?? "");
  return item.key + link + (held?.map((each) => textIn(each)).join() ?? "");
}

/** How items read to a person, with pending changes accepted. */
export function wordingOf(items: readonly Item[]): string {
  const words = ({ kind, key, node, flows }: Item): string => {
    if (kind === "character") return key.charAt(0);
    if (kind === "mark") return "\n";
    if (kind === "fieldPart" || kind === "section") return "";
    if (kind === "unchanged") return "…\n";
    if (kind !== "object") return `${textIn(node, ReviewMode.FINAL)}\n`;
    const held = flows?.map((each) => textIn(each, ReviewMode.FINAL)).join(" ") ?? currentText(atomsOf(node));
    return `[${held.trim() || "object"}]`;
  };
  return items.map((item) => (item.deletion ? "" : words(item))).join("");
}

const lineEnds = new WeakMap<readonly Item[], number[]>();

/** The first item of the paragraph that a position is in, and its mark. */
export function lineAround(items: readonly Item[], at: number): [start: number, mark: number] {
  const ends = lineEnds.get(items) ?? [];
  if (!lineEnds.has(items)) items.forEach((item, index) => void (endsLine(item) && ends.push(index)));
  lineEnds.set(items, ends);
  const next = firstIndex(ends.length, (index) => (ends[index] as number) >= at);
  return [(ends[next - 1] ?? -1) + 1, ends[next] ?? items.length];
}
