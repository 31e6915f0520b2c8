import type { Element } from "../../ooxml/element.js";
import type { IdReader } from "./indexer.js";
import { type Ledger, STRAY_ID } from "./ledger.js";
import { idOf, PARAGRAPH_ID, REVISIONS } from "./vocabulary.js";

/**
 * Gives an id to each paragraph, row and revision whose own is missing, repeated or unusable. The result depends on
 * position alone, so every replica derives the same ids from an unedited file; the first commit writes them into it.
 */
export class IdRepair implements IdReader {
  readonly #paragraphIds = new Set<string>();
  readonly #revisionIds = new Set<number>();
  readonly #unnumbered: Element[] = [];
  #highest = 0;

  constructor(readonly ledger: Ledger) {}

  paragraphId(element: Element): string {
    let id = idOf(element);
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
    if (!REVISIONS.has(element.name)) return;
    // Changing it now keeps it in the tree until the highest id is known.
    if (!(id < STRAY_ID) || this.#revisionIds.has(id)) this.#unnumbered.push(element.set("w:id", undefined));
    this.#revisionIds.add(id);
  }

  /** Call once every part has been read. */
  finish(): void {
    const { ledger } = this;
    const isFirstReading = ledger.firstId === 0;
    ledger.nextId = Math.max(ledger.nextId, this.#highest + 1);
    for (const element of this.#unnumbered) element.set("w:id", String(ledger.newAnnotationId()));
    if (isFirstReading) ledger.firstId = ledger.nextId;
  }
}
