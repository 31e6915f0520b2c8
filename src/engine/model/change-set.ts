import type { Element } from "../../ooxml/element.js";
import { cellsOf } from "../wml/table-geometry.js";
import type { Paragraph } from "./records.js";

/** A paragraph or row as it was at one flush. Later flushes do not alter it. */
export interface FlushedState {
  /** A copy of its record. A row has none. */
  readonly paragraph: Paragraph | undefined;
  /** The record itself, which a revert takes up again. */
  readonly record?: Paragraph;
  /** Equal for two versions that lie in the same part, note or cell, if that is struck in both or in neither. */
  readonly place: string;
  /** Parses its XML, which costs nothing until it is asked for. */
  readonly readXml: () => Element;
}

/** What one or more flushes changed, by the ids of paragraphs and rows. Changes that cancel out are not listed. */
export class ChangeSet {
  /** The paragraphs and rows of the units that were written, before the first flush and after the last. */
  readonly before = new Map<string, FlushedState>();
  readonly after = new Map<string, FlushedState>();
  /** The names of the parts that were written, added or deleted. */
  readonly parts = new Set<string>();
  /** Of those, the ones that hold no paragraphs or settings, and the ones whose blocks must be laid out and numbered again. */
  readonly restructuredParts = new Set<string>();
  /** Whether the document may now read differently with its pending changes rejected. */
  isUntracked = false;

  /** `reversed` is what these changes take back, if they do. */
  constructor(readonly reversed?: ChangeSet) {}

  get removed(): string[] {
    return [...this.before.keys()].filter((id) => !this.after.has(id));
  }

  get added(): string[] {
    return [...this.after.keys()].filter((id) => !this.before.has(id));
  }

  /** The paragraphs whose text in the current view differs. */
  get reworded(): string[] {
    return this.differingIn(({ paragraph }) => paragraph?.text);
  }

  /** Those whose place differs, or the properties of the paragraph and its mark, or of the row and its cells. */
  get reshaped(): string[] {
    return this.differingIn(
      ({ place, readXml }) =>
        place +
        propertiesIn(readXml())
          .map((each) => each.parsedMarkup)
          .join(""),
    );
  }

  /** Those whose XML differs in any way, such as in the formatting of a run or the anchor of a comment. */
  get rewritten(): string[] {
    return this.differingIn(({ readXml }) => readXml().parsedMarkup);
  }

  /** The records of the paragraphs in `before` or `after`. */
  paragraphs(when: "before" | "after"): Paragraph[] {
    return [...this[when].values()].flatMap(({ paragraph }) => paragraph ?? []);
  }

  /** The ids that are there before and after, and for which `read` gives two different values. */
  differingIn(read: (version: FlushedState) => unknown): string[] {
    return [...this.before].flatMap(([id, was]) => {
      const now = this.after.get(id);
      return now && read(was) !== read(now) ? [id] : [];
    });
  }

  /** Adds what the next flush changed. */
  extend(next: ChangeSet): void {
    for (const [id, version] of next.before) {
      if (!this.after.delete(id) && !this.before.has(id)) this.before.set(id, version);
    }
    for (const [id, version] of next.after) this.after.set(id, version);
    for (const name of next.parts) this.parts.add(name);
    for (const name of next.restructuredParts) this.restructuredParts.add(name);
    this.isUntracked ||= next.isUntracked;
  }
}

function propertiesIn(element: Element): Element[] {
  const owners = element.name === "w:tr" ? [element, ...cellsOf(element)] : [element];
  return owners.flatMap(({ children }) => children.filter(({ name }) => /^w:(pPr|tblPrEx|trPr|tcPr)$/.test(name)));
}
