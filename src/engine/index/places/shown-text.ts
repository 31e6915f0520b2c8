// A block as a reader of the redline sees it. Hidden text is left out, so what is built on this may be sent on.

import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { stylesAndListsIn } from "../../model/definitions.js";
import { type Document, derived } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { cached } from "../../text/cached.js";
import { isBlank } from "../../text/cues.js";
import { oneLine } from "../../text/one-line.js";
import type { Span } from "../../text/patterns.js";
import { type Atom, atomsOf } from "../../wml/atoms.js";
import { isHidden } from "../../wml/hidden.js";
import { objectNameOf } from "../../wml/objects.js";
import { enclosingTrackedElements, removes } from "../../wml/tracked-elements.js";
import { isDeletion, isInsertion, paragraphMarkOf } from "../../wml/vocabulary.js";
import { changeIdOf } from "../changes/tracked-spans.js";

/** Text that is all under the same changes. Its span is in the `text` of its `ShownBlock`. */
export interface ShownRun extends Span {
  /** The ids of the changes that insert and delete it. */
  readonly insertedBy: string | undefined;
  readonly deletedBy: string | undefined;
  /** Where it starts in the block's current text. */
  readonly offset: number;
}

export interface ShownBlock {
  /** Inserted and deleted text alike. An object reads as its kind in brackets, and a changed paragraph mark as `¶`. */
  readonly text: string;
  readonly runs: readonly ShownRun[];
  /** From the first to the last character that each change inserts, deletes or formats. */
  readonly changes: ReadonlyMap<string, Span>;
  readonly hasHiddenText: boolean;
}

const shownBlocks = derived("wording", () => new Map<Block, ShownBlock>());

export const shownBlockOf = (document: Document, block: Block): ShownBlock =>
  cached(shownBlocks(document), block, () => read(document, block));

/** Its text less what changes delete, or less what they insert. */
export const textWithout = ({ text, runs }: ShownBlock, change: "deletedBy" | "insertedBy"): string =>
  runs.map((run) => (run[change] ? "" : text.slice(run.start, run.end))).join("");

const knownWords = derived("wording", () => new Map<Block, string>());

/** The words of a block on one line: those that stay, or if none do, those that are struck. */
export function wordsOf(document: Document, block: Block): string {
  return cached(knownWords(document), block, () => {
    const shown = shownBlockOf(document, block);
    const wordsIn = (text: string): string => oneLine(text.replaceAll("¶", " "));
    return wordsIn(textWithout(shown, "deletedBy")) || wordsIn(shown.text);
  });
}

function read(document: Document, block: Block): ShownBlock {
  const idOf = (tracked: Element | undefined): string | undefined => tracked && changeIdOf(document.ledger, tracked);
  const views = [ReviewMode.FINAL, ReviewMode.ORIGINAL].map((mode) => ({
    mode,
    styles: stylesAndListsIn(document, mode).styles,
  }));
  const runs: ShownRun[] = [];
  const changes = new Map<string, Span>();
  let [text, offset, hasHiddenText] = ["", 0, false];
  const add = (shown: string, insertedBy?: string, deletedBy?: string, formattedBy?: string): void => {
    const [start, end] = [text.length, text.length + shown.length];
    for (const id of [insertedBy, deletedBy, formattedBy]) {
      if (id) changes.set(id, { start: changes.get(id)?.start ?? start, end });
    }
    if (shown) runs.push({ start, end, insertedBy, deletedBy, offset });
    text += shown;
  };
  for (const paragraph of block.paragraphs) {
    const element = document.elementOf(paragraph);
    // Some programs track a row and not the text in it.
    const around = enclosingTrackedElements(element);
    const [added, struck] = (["reject", "accept"] as const).map((verdict) =>
      around.find((tracked) => removes(tracked, verdict)),
    );
    const isRowHidden = element.ancestor("w:tr")?.child("w:trPr")?.child("w:hidden") !== undefined;
    for (const atom of atomsOf(element)) {
      const { run, insertion = added, deletion = struck } = atom;
      const isConcealed = isRowHidden || views.some(({ styles, mode }) => isHidden(styles, run, mode));
      hasHiddenText ||= isConcealed && !isBlank(atom.text);
      const formatting = run.child("w:rPr")?.child("w:rPrChange");
      add(isConcealed ? "" : readingOf(atom), idOf(insertion), idOf(deletion), idOf(formatting));
      if (!atom.deletion) offset += atom.text.length;
    }
    const mark = paragraphMarkOf(element)?.children ?? [];
    const [insertedBy, deletedBy] = [idOf(mark.find(isInsertion)), idOf(mark.find(isDeletion))];
    const comesWithText =
      runs.length > 0 && runs.every((run) => (insertedBy && run.insertedBy) || (deletedBy && run.deletedBy));
    if (insertedBy || deletedBy) add(comesWithText ? "" : "¶", insertedBy, deletedBy);
  }
  return { text, runs, changes, hasHiddenText };
}

function readingOf({ kind, text, node }: Atom): string {
  return kind === "object" ? `[${objectNameOf(node)}]` : text;
}
