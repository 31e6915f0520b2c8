// The copy's new bookmarks, and the places of its new comments.

import { type Element, element } from "../../../ooxml/element.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Document } from "../../model/document.js";
import { cached } from "../../text/cached.js";
import { atomsOf } from "../../wml/atoms.js";
import { withBookmarksRenamed } from "../../wml/bookmark-uses.js";
import { bookmarkNameOf, LAST_EDIT_BOOKMARK, markerIdOf, newEndOf } from "../../wml/vocabulary.js";
import { holdersIn, type Item } from "./items.js";
import type { ThreeWay } from "./three-way.js";

const bookmarksIn = ({ stories }: Document): Map<string, Element> =>
  new Map(
    stories
      .flatMap(({ part }) => part.root.descendants("w:bookmarkStart"))
      .map((start) => [bookmarkNameOf(start), start]),
  );

function wordsAround(start: Element): string {
  const paragraph = start.ancestor("w:p");
  const atoms = paragraph ? atomsOf(paragraph) : [];
  const own = atoms.filter(({ insertion }) => !insertion);
  return (own.length > 0 ? own : atoms).map(({ text }) => text).join("");
}

/** Gives markers to put in our document for those of the copy that are to come. */
export class Anchors {
  /** The markers that were made for each comment, by its id in the copy. Their own id is set once it has one here. */
  readonly ofComments = new Map<string, Element[]>();
  readonly #bookmarks = new Map<string, { readonly name: string; readonly id: string; readonly made: Element[] }>();
  /** The new name of each bookmark whose own means another place here. */
  readonly #renamed = new Map<string, string>();

  constructor(
    tx: Transaction,
    { sequences, base, isRestated }: ThreeWay,
    private readonly commentIds: ReadonlySet<string>,
  ) {
    const startsIn = (items: readonly Item[], isNew: (item: Item) => boolean): Element[] =>
      items.flatMap((item) => {
        const held = isNew(item) && holdersIn(item);
        const inner = (held || []).flatMap((each) => each.descendants("w:bookmarkStart"));
        return item.markers || inner.length > 0
          ? [...(item.markers ?? []).filter(({ name }) => name === "w:bookmarkStart"), ...inner]
          : [];
      });
    const known = new Set(
      sequences
        .flatMap((each) =>
          startsIn(
            each.base.filter(({ markers }) => markers),
            () => false,
          ),
        )
        .map(bookmarkNameOf),
    );
    const isOwnOfProgram = (name: string): boolean =>
      name === LAST_EDIT_BOOKMARK || (isRestated && name.startsWith("_"));
    const fresh = sequences
      .flatMap(({ theirs }) =>
        startsIn(
          theirs.items.filter((item) => item.markers ?? theirs.gaps.has(item)),
          (item) => theirs.gaps.has(item),
        ),
      )
      .filter((start) => !known.has(bookmarkNameOf(start)) && !isOwnOfProgram(bookmarkNameOf(start)));
    if (fresh.length === 0) return;
    const [earlier, ours] = [bookmarksIn(base.document), bookmarksIn(tx.document)];
    for (const start of fresh) {
      const same = ours.get(bookmarkNameOf(start));
      if (earlier.has(bookmarkNameOf(start)) || (same && wordsAround(same) === wordsAround(start))) continue;
      const id = String(tx.document.ledger.newAnnotationId());
      const stated = start.attribute("w:name") ?? "";
      const name = same ? `${stated.slice(0, 30)}_${id}` : stated;
      if (same) this.#renamed.set(stated.toLowerCase(), name);
      this.#bookmarks.set(markerIdOf(start), { name, id, made: [] });
    }
  }

  /** Our marker for one of the copy's, if it is to come. */
  copyOf(marker: Element): Element | undefined {
    const isBookmark = marker.name.startsWith("w:bookmark");
    const bookmark = isBookmark ? this.#bookmarks.get(markerIdOf(marker)) : undefined;
    if (isBookmark ? !bookmark : !this.commentIds.has(markerIdOf(marker))) return undefined;
    const made = bookmark?.made ?? cached(this.ofComments, markerIdOf(marker), () => []);
    if (made.some(({ name }) => name === marker.name)) return undefined;
    const copy = element(marker.name, {
      "w:id": bookmark?.id,
      "w:name": marker.name.endsWith("Start") ? bookmark?.name : undefined,
    });
    made.push(copy);
    return copy;
  }

  /** The name that one of the copy's bookmarks has here. */
  nameFor(name: string): string {
    return this.#renamed.get(name.toLowerCase()) ?? name;
  }

  /** A piece of a field's code, which follows `earlier`, with the names that its bookmarks have here. */
  translated(piece: string, earlier = ""): string {
    return this.#renamed.size === 0 ? piece : withBookmarksRenamed(piece, earlier, (name) => this.nameFor(name));
  }

  /** A bookmark of which only one end found a place is closed there, or dropped. */
  closeBookmarks(): void {
    for (const { made } of this.#bookmarks.values()) {
      const [only, other] = made.filter(({ parent }) => parent);
      if (!only || other) continue;
      if (only.name === "w:bookmarkEnd") only.remove();
      else only.ancestor("w:p")?.insert(newEndOf(only));
    }
  }
}
