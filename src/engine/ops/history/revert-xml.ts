// Takes one commit back out of a part that has changed since. A paragraph goes back whole or not at all.

import type { Element } from "../../../ooxml/element.js";
import { isSeparatorNote } from "../../wml/notes.js";
import { cellsOf, gridOf, mergeOf, rowsOf, spanOf } from "../../wml/table-geometry.js";
import { outermost, paraIdOf } from "../../wml/vocabulary.js";
import { idsIn, mapStates, type States } from "./conflict.js";
import { hasSameAttributes, isSameElement } from "./same-content.js";

/** The elements whose children go back one by one. */
const DIVISIBLE = /^w:(body|tbl|tr|tc|sdt|sdtContent|customXml|footnote|endnote)$/;

/** An element is told from its siblings by the first of these that it has. */
const KEY_ATTRIBUTES = [
  ...["w14:paraId", "w:id", "w:styleId", "w:numId", "w:abstractNumId", "Id", "PartName", "Extension"],
  ...["w15:paraId", "w16cid:paraId", "w16cex:durableId", "w15:author"],
];

/** The elements that stand before all content, in the schema's order. */
const LEADING = "tblPrEx trPr tcPr tblPr tblGrid sdtPr sdtEndPr customXmlPr numPicBullet abstractNum"
  .split(" ")
  .map((name) => `w:${name}`);

type Children = ReadonlyMap<string, Element>;

/** The state of a table that its rows and cells must agree on. */
interface TableShape {
  readonly columns: number;
  /** The cells of each row, by its id. */
  readonly cells: ReadonlyMap<string, string>;
  readonly rows: string;
}

export class Reverter {
  /** What later work has changed too. If there is any, the result is of no use. */
  readonly conflicts: Element[] = [];

  /** `isNeeded` says that something which the commit added is harmless and in use, so that it stays. */
  constructor(private readonly isNeeded: (added: Element) => boolean) {}

  /** Edits `now`. */
  revertChildren(parents: States<Element>): void {
    const holders = new Map<string, string>();
    const children = mapStates(parents, (parent) => keyedChildren(parent, holders));
    const { before, after, now } = children;
    const shared = (ours: Children, theirs: Children): string =>
      [...ours.keys()].filter((key) => theirs.has(key)).join();
    if (shared(before, after) !== shared(after, before)) return void this.conflicts.push(parents.now);
    const isChanged = (key: string | undefined): boolean =>
      key !== undefined && before.has(key) && !isSameElement(before.get(key), after.get(key));
    this.#requireAdjacent(children, isChanged);

    const placed = new Map(now);
    for (const [key, left] of after) {
      const [was, is] = [before.get(key), now.get(key)];
      if (was && !isChanged(key)) continue;
      if (was && is) placed.set(key, this.#revert({ before: was, after: left, now: is }));
      else if (!is) this.#requireRecord(left, !was);
      else if (this.isNeeded(is)) continue;
      else if (!isSameElement(left, is)) this.conflicts.push(is);
      else if (placed.delete(key)) is.remove();
    }
    this.#putBack(parents.now, children, placed, isChanged);
  }

  /** Returns what now stands in the element's place. */
  #revert(states: States<Element>): Element {
    const { before, after, now } = states;
    if (DIVISIBLE.test(now.name) && hasSameAttributes(before, after) && canDivide(states)) {
      this.revertChildren(states);
      if (now.name === "w:tbl" && rowsOf(now).length === 0) this.conflicts.push(after);
    } else if (isSameElement(after, now)) {
      const copy = before.clone();
      now.replaceWith([copy]);
      return copy;
    } else this.conflicts.push(now);
    return now;
  }

  /** Later work may have done the same to a record, such as a relationship, but not to content. */
  #requireRecord(element: Element, isAsWanted: boolean): void {
    const isContent = idsIn(element).length > 0 && !element.attribute("w:type");
    // Two lists that look alike are still two lists.
    if (!isAsWanted || isContent || element.name === "w:num") this.conflicts.push(element);
  }

  /** A paragraph that goes may give its text or its mark back to the one above, so nothing may have come between. */
  #requireAdjacent({ before, after, now }: States<Children>, isChanged: (key: string | undefined) => boolean): void {
    const keys = [...after.keys()];
    keys.forEach((key, i) => {
      const above = keys[i - 1] as string;
      const [going, staying] = [now.get(key), now.get(above)];
      if (before.has(key) || going?.name !== "w:p" || staying?.name !== "w:p" || !isChanged(above)) return;
      if (staying.next && staying.next !== going) this.conflicts.push(staying.next);
    });
  }

  /** Each run of what the commit removed goes beside the neighbour that took its text, or else before the next. */
  #putBack(
    parent: Element,
    { before, after, now }: States<Children>,
    placed: Map<string, Element>,
    isChanged: (key: string | undefined) => boolean,
  ): void {
    const keys = [...before.keys()];
    let last: Element | undefined;
    keys.forEach((key, i) => {
      const was = before.get(key) as Element;
      if (after.has(key) || now.has(key)) {
        last = undefined;
        if (!after.has(key)) this.#requireRecord(was, isSeparatorNote(was) || isSameElement(was, now.get(key)));
        return;
      }
      const copy = was.clone();
      const above = last ?? placed.get(keys[i - 1] ?? "");
      const belowAt = last ? -1 : keys.findIndex((each, at) => at > i && (after.has(each) || now.has(each)));
      const followsAbove = last || !placed.has(keys[belowAt] ?? "") || (was.name === "w:p" && isChanged(keys[i - 1]));
      if (LEADING.includes(was.name))
        parent.insert(
          copy,
          parent.children.find((each) => rankOf(each) > rankOf(was)),
        );
      else if (above && followsAbove && !LEADING.includes(above.name) && was.name !== "w:sectPr") above.addAfter(copy);
      else parent.insert(copy, placed.get(keys.find((each, at) => at > i && placed.has(each)) ?? ""));
      last = copy;
    });
  }
}

const rankOf = ({ name }: Element): number => (LEADING.includes(name) ? LEADING.indexOf(name) : LEADING.length);

/** A table, cell or control has no id, and is known by what it holds. `holders` keeps its key for the other states. */
function keyedChildren(parent: Element, holders: Map<string, string>): Children {
  const children = new Map<string, Element>();
  const repeats = new Map<string, number>();
  for (const child of parent.children) {
    const isHolder = /^w:(tbl|tc|sdt|customXml)$/.test(child.name);
    const held = isHolder ? outermost(child, ["w:p", "w:tr"]).map((each) => `${child.name} ${paraIdOf(each)}`) : [];
    const known = held.map((id) => holders.get(id)).find((key) => key && !repeats.has(key));
    const key = known ?? held[0] ?? `${child.name} ${keyAttributeOf(child)}`;
    for (const id of held) if (!holders.has(id)) holders.set(id, key);
    const count = repeats.get(key) ?? 0;
    repeats.set(key, count + 1);
    children.set(`${key} ${count}`, child);
  }
  return children;
}

function keyAttributeOf(element: Element): string | undefined {
  for (const name of KEY_ATTRIBUTES) {
    const value = element.attribute(name);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Whether the commit's part of a table, row or cell can go back apart from the later work in it. */
function canDivide(states: States<Element>): boolean {
  if (states.now.name !== "w:tbl") {
    const { before, after, now } = mapStates(states, pendingMarksOf);
    return before === after && after === now;
  }
  const { before, after, now } = mapStates(states, shapeOf);
  const [ownColumns, laterColumns] = [before, now].map(
    ({ columns, cells }) =>
      columns !== after.columns || [...cells].some(([id, each]) => (after.cells.get(id) ?? each) !== each),
  );
  const [ownRows, laterRows] = [before, now].map(({ rows }) => rows !== after.rows);
  if (!(ownColumns || ownRows) || !(laterColumns || laterRows)) return true;
  const hasMerges = [before, after, now].some(({ cells }) => [...cells.values()].join().includes("continue"));
  return !ownColumns && !laterColumns && !hasMerges;
}

/** The pending insertion or deletion of a row or cell. */
function pendingMarksOf(element: Element): string {
  const marks = element.child(`${element.name}Pr`)?.children ?? [];
  return marks.flatMap(({ name }) => (/^w:(ins|del|cell(Ins|Del|Merge))$/.test(name) ? name : [])).join();
}

function shapeOf(table: Element): TableShape {
  const rows = rowsOf(table);
  const describe = (cell: Element): string => [spanOf(cell), mergeOf(cell), pendingMarksOf(cell)].join();
  return {
    columns: gridOf(table).length,
    cells: new Map(rows.map((row) => [paraIdOf(row), cellsOf(row).map(describe).join(" ")])),
    rows: rows.map((row) => paraIdOf(row) + pendingMarksOf(row)).join(" "),
  };
}
