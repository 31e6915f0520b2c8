import type { Element } from "../../../ooxml/element.js";
import { newMoveName } from "../../edit/steps/move-ranges.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { cached } from "../../text/cached.js";
import { unmove } from "../../wml/deleted-text.js";
import { liesInNote } from "../../wml/notes.js";
import { effectOf, isMove, isOnParagraphMark } from "../../wml/tracked-elements.js";
import { newEndOf } from "../../wml/vocabulary.js";
import type { ItemReader } from "./item-reader.js";
import type { Edit } from "./sequence.js";

/** Whose something is: a tracked element of the copy, or else an untracked edit, which the caller's author signs. */
export type Authorship = Element | Edit;

/** Makes tracked elements under the authors and dates that the copy has, and keeps each of its changes one change. */
export class Signer {
  readonly #made = new Map<unknown, Element[]>();

  constructor(
    private readonly tx: Transaction,
    private readonly reader: ItemReader,
  ) {}

  /** `steps` returns the tracked elements that it made. */
  sign(source: Authorship, steps: () => readonly (Element | undefined)[]): void {
    const record = "hunks" in source ? source.record : source;
    const made = cached(this.#made, record ? this.reader.changeOf(record) : source, () => []);
    const signature =
      record?.attribute("w:author") !== undefined ? record : "hunks" in source ? source.signature : undefined;
    const added = this.tx.signedAs(signature, () => this.tx.asOneChange(steps, made[0]));
    for (const each of added) if (each && each !== made.at(-1) && this.tx.isMade(each)) made.push(each);
  }

  trackedElement(source: Authorship, name: string, children: readonly Element[] = []): Element {
    const made: Element[] = [];
    this.sign(source, () => (made.push(this.tx.trackedElement(name, children)) ? made : []));
    return made[0] as Element;
  }

  /** Puts each move's halves in their ranges. One of which only a half came is an insertion or a deletion. */
  finishMoves(): void {
    const positions: Positions = new Map();
    for (const made of this.#made.values()) {
      const moved = made.filter(isMove);
      const halves = (["delete", "insert"] as const).map((effect) =>
        moved.filter((each) => effectOf(each) === effect && !liesInNote(each)),
      );
      const isWhole = halves.every((half) => half.length > 0);
      const kept = new Set(isWhole ? halves.flat() : []);
      for (const each of moved) if (!kept.has(each)) unmove(each);
      const name = isWhole ? newMoveName(this.tx) : undefined;
      for (const half of name ? halves : []) this.#enclose(inDocumentOrder(half, positions), name as string);
    }
  }

  #enclose(ordered: readonly Element[], name: string): void {
    const [first, last] = [ordered[0] as Element, ordered.at(-1) as Element];
    const range = `${first.name}Range`;
    const start = this.tx.signedAs(first, () =>
      this.tx.asOneChange(() => this.tx.trackedElement(`${range}Start`, [], { "w:name": name }), first),
    );
    const end = newEndOf(start);
    if (isOnParagraphMark(first)) first.ancestor("w:p")?.insert(start);
    else first.addBefore(start);
    (isOnParagraphMark(last) ? last.ancestor("w:p") : last)?.addAfter(end);
  }
}

/** For each parent that has been looked at, the index of each child. */
type Positions = Map<Element, Map<Element, number>>;

/** A paragraph's mark comes after its content. */
function inDocumentOrder(elements: readonly Element[], positions: Positions): Element[] {
  const indexOf = (child: Element, parent: Element): number =>
    child.name === "w:pPr"
      ? Number.MAX_SAFE_INTEGER
      : (cached(positions, parent, () => new Map(parent.children.map((each, at) => [each, at]))).get(child) ?? 0);
  const pathOf = (node: Element): number[] => (node.parent ? [...pathOf(node.parent), indexOf(node, node.parent)] : []);
  const placed = elements.map((each) => ({ each, path: pathOf(each) }));
  const order = (a: readonly number[], b: readonly number[]): number => {
    const at = a.findIndex((step, depth) => step !== b[depth]);
    return at < 0 ? -1 : (a[at] as number) - (b[at] ?? -1);
  };
  return placed.sort((a, b) => order(a.path, b.path)).map(({ each }) => each);
}
