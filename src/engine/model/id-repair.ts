import type { Element } from "../../ooxml/element.js";
import type { Package } from "../../ooxml/package.js";
import { PARAGRAPH_ID, paraIdOf, TRACKED_ELEMENTS, TRACKED_RANGES } from "../wml/vocabulary.js";
import type { IdReader } from "./indexer.js";
import { type Ledger, type Reissue, STRAY_ID } from "./ledger.js";

/** The attributes by which the parts beside the comments name a comment's last paragraph. */
export const COMMENT_KEYS = ["w15:paraId", "w15:paraIdParent", "w16cid:paraId"];

/**
 * Gives an id to each paragraph, row and tracked element whose own is missing, repeated or unusable. The result depends on
 * position alone, so every replica derives the same ids from an unedited file; the first commit writes them into it.
 */
export class IdRepair implements IdReader {
  readonly #paragraphIds = new Set<string>();
  readonly #trackedIds = new Set<number>();
  /** Each is a tracked element, or the start and end of a range. */
  readonly #unnumbered: Element[][] = [];
  readonly #openRanges = new Map<string, Element[] | undefined>();
  #highest = 0;

  readonly #returnedIds: ReadonlySet<number>;
  /** The fresh id of each paragraph and comment that is to take one, by its id in the file. */
  readonly #freshParagraphIds: Map<string, string | undefined>;
  readonly #freshCommentIds: ReadonlyMap<string | undefined, string>;

  /** With `reissue`, an id that has named something else in the session is unusable too. */
  constructor(
    readonly ledger: Ledger,
    private readonly reissue?: Reissue,
  ) {
    this.#returnedIds = new Set(reissue?.returnedChanges.flatMap((ids) => ids.slice(1)));
    this.#freshParagraphIds = new Map(reissue?.paragraphIds.map((id) => [id, undefined]));
    this.#freshCommentIds = new Map(reissue?.commentIds);
  }

  paragraphId(element: Element): string {
    const stated = paraIdOf(element);
    const isUsed = this.#freshParagraphIds.has(stated);
    let id = stated;
    if (isUsed || !/^[0-9A-F]{8}$/.test(id) || this.#paragraphIds.has(id)) {
      id = this.ledger.newParagraphId((candidate) => this.#paragraphIds.has(candidate));
      element.set(PARAGRAPH_ID, id);
    }
    if (isUsed && !this.#freshParagraphIds.get(stated)) this.#freshParagraphIds.set(stated, id);
    this.#paragraphIds.add(id);
    return id;
  }

  comment(commentOrAnchor: Element): void {
    const fresh = this.reissue && this.#freshCommentIds.get(commentOrAnchor.attribute("w:id"));
    if (fresh) commentOrAnchor.set("w:id", fresh);
  }

  note(element: Element): void {
    const id = Number(element.attribute("w:id"));
    if (id > this.ledger.lastNoteId && id < STRAY_ID) this.ledger.lastNoteId = id;
  }

  /** Makes a part that names comments by their paragraphs follow the fresh ids. */
  followComments(pkg: Package, name: string | undefined): void {
    if (!name || this.#freshParagraphIds.size === 0) return;
    pkg.open(name, (entry) => {
      for (const key of COMMENT_KEYS) {
        const fresh = this.#freshParagraphIds.get(entry.attribute(key)?.toUpperCase() ?? "");
        if (fresh) entry.set(key, fresh);
      }
    });
  }

  annotation(element: Element): void {
    const stated = element.attribute("w:id") ?? "";
    const id = /^\d+$/.test(stated) ? Number(stated) : Number.NaN;
    if (id < STRAY_ID) this.#highest = Math.max(this.#highest, id);
    else if (id >= STRAY_ID) this.ledger.strays.add(id);
    if (!TRACKED_ELEMENTS.has(element.name) && !TRACKED_RANGES.has(element.name)) return;
    const range = element.name.replace(/(Start|End)$/, ` ${stated}`);
    if (element.name.endsWith("End")) {
      this.#openRanges.get(range)?.push(element.set("w:id", undefined));
      return;
    }
    const isUsed = id < (this.reissue?.usedIds ?? 0) && !this.#returnedIds.has(id);
    // Changing it now keeps it in the tree until the highest id is known.
    const unusable =
      isUsed || !(id < STRAY_ID) || this.#trackedIds.has(id) ? [element.set("w:id", undefined)] : undefined;
    if (unusable) this.#unnumbered.push(unusable);
    if (range !== element.name) this.#openRanges.set(range, unusable);
    this.#trackedIds.add(id);
  }

  /** Call once every part has been read. */
  finish(): void {
    const { ledger } = this;
    const isFirstReading = ledger.firstId === 0;
    ledger.nextId = Math.max(ledger.nextId, this.#highest + 1);
    for (const elements of this.#unnumbered) {
      const id = String(ledger.newAnnotationId());
      for (const element of elements) element.set("w:id", id);
    }
    if (!isFirstReading) return;
    ledger.firstId = ledger.nextId;
    ledger.skipParagraphIds(this.#paragraphIds);
  }
}
