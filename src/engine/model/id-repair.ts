import type { Element } from "../../ooxml/element.js";
import { PARAGRAPH_ID, paraIdOf, TRACKED_ELEMENTS, TRACKED_RANGES } from "../wml/vocabulary.js";
import type { IdReader } from "./indexer.js";
import { type Ledger, STRAY_ID } from "./ledger.js";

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

  constructor(readonly ledger: Ledger) {}

  paragraphId(element: Element): string {
    let id = paraIdOf(element);
    if (!/^[0-9A-F]{8}$/.test(id) || this.#paragraphIds.has(id)) {
      id = this.ledger.newParagraphId((candidate) => this.#paragraphIds.has(candidate));
      element.set(PARAGRAPH_ID, id);
    }
    this.#paragraphIds.add(id);
    return id;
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
    // Changing it now keeps it in the tree until the highest id is known.
    const unusable = !(id < STRAY_ID) || this.#trackedIds.has(id) ? [element.set("w:id", undefined)] : undefined;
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
    if (isFirstReading) ledger.firstId = ledger.nextId;
  }
}
