import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { MorphError } from "../../errors/morph-error.js";
import type { Element } from "../../ooxml/element.js";
import { inventoryOf } from "../../ooxml/inventory.js";
import { partKey } from "../../ooxml/relationships.js";
import { holdsLocalPath } from "../text/addresses.js";
import { atomsOf } from "../wml/atoms.js";
import { FieldScanner } from "../wml/field-scanner.js";
import { isHidden } from "../wml/hidden.js";
import { readStyles, type Styles } from "../wml/styles/styles.js";
import { type Document, hidingStylesOf } from "./document.js";
import type { Paragraph } from "./records.js";

/**
 * Tells what a file holds that a person would not expect to send, and of its signature. It is asked at every upload,
 * so it parses only the paragraphs whose bytes suggest hidden text.
 */
export function unseenContentIn(document: Document): string[] {
  try {
    return findUnseenContent(document);
  } catch (error) {
    // A damaged part is reported to the call that needs it.
    if (error instanceof MorphError) return [];
    throw error;
  }
}

function findUnseenContent(document: Document): string[] {
  const { pkg } = document;
  const { links, strays } = inventoryOf(pkg);
  const has = (kinds: RegExp): boolean => links.some(({ type }) => kinds.test(type));
  // Most files name their template's path, which counts as ordinary metadata.
  const addresses = links.filter(({ type }) => !type.endsWith("/attachedTemplate"));
  const found = Object.entries({
    "hidden text": holdsHiddenText(document),
    "embedded files": has(/\/(package|oleObject)$/),
    "links to local files": addresses.some(({ target }) => holdsLocalPath(target)),
    "a sensitivity label": has(/\/classificationlabels$/) || pkg.bytes("docProps/custom.xml")?.includes("MSIP_Label"),
    macros: has(/\/vbaProject$/),
    // SharePoint pads ordinary files with such entries.
    "stray files": strays.some((name) => !partKey(name).startsWith("[trash]/")),
  }).flatMap(([what, isThere]) => (isThere ? what : []));
  const sentences = [
    found.length > 0 && `The file holds ${found.join(", ")}. An export with "scrub" removes or names each.`,
    has(/\/signature$/) && "The file is digitally signed, and any edit voids its signature.",
  ].filter(Boolean);
  return sentences.length > 0 ? [sentences.join(" ")] : [];
}

export function holdsHiddenText(document: Document): boolean {
  const styles = hidingStylesOf(document) ?? readStyles(undefined);
  const clues = ["vanish", ...styles.hidingIds().map((id) => `"${id}"`)].map((clue) => Buffer.from(clue));
  let last: { source: unknown; clues: Buffer[] } | undefined;
  const isSuspect = ({ source, start, end }: Element): boolean => {
    if (!source) return false;
    if (last?.source !== source) last = { source, clues: clues.filter((clue) => source.bytes.includes(clue)) };
    return last.clues.length > 0 && last.clues.some((clue) => source.bytes.subarray(start, end).includes(clue));
  };
  const holdsAny = (unit: Element): boolean =>
    unit.descendants("w:p", unit.name === "w:p" ? [unit] : []).some((each) => hidesWords(styles, each));
  const startsHidingUnit = ({ unit }: Paragraph, at: number, all: readonly Paragraph[]): boolean =>
    unit !== all[at - 1]?.unit && isSuspect(unit) && holdsAny(unit);
  return document.stories.some(({ paragraphs }) => paragraphs.some(startsHidingUnit));
}

/** Hidden marks and fields, such as style separators and entries of a contents list, are ordinary. */
function hidesWords(styles: Styles, paragraph: Element): boolean {
  const scanner = new FieldScanner();
  const words = atomsOf(paragraph).filter(
    (atom) => scanner.fieldsAround(atom).length === 0 && /\p{L}|\p{N}/u.test(atom.text),
  );
  return words.some(({ run }) => isHidden(styles, run, ReviewMode.FINAL));
}
