// What a program other than Word, such as LibreOffice, does to a file by merely saving it.

import type { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { setProperty } from "../../wml/properties.js";
import { sectionBreakOf } from "../../wml/vocabulary.js";
import { endsLine, type Item } from "./items.js";
import type { Counterparts, Matches } from "./matching.js";

/** The name of the program that last saved a file. */
function programOf({ pkg }: Document): string | undefined {
  const part = pkg.relationships("").find(({ kind }) => /^extended-?properties$/i.test(kind))?.target;
  const root = part && pkg.has(part) ? pkg.read(part) : undefined;
  return root?.children.find(({ name }) => name.endsWith("Application"))?.text;
}

/** Whether the copy was saved by a program that writes all formatting and drawings its own way. */
export function isRestated(base: Document, copy: Document): boolean {
  const [was, now] = [base, copy].map(programOf);
  const [styles, theirStyles] = [base, copy].map((each) => each.pkg.checksum(each.partName("styles") ?? ""));
  return was !== now && !now?.startsWith("Microsoft") && styles !== theirStyles;
}

export const isSpace = ({ kind, key }: Item): boolean => kind === "character" && (key.trim() === "" || key[0] === "\n");

/** LibreOffice writes this into the empty cells of a tracked row. */
const FILLER = "\u200d";

const isPageBreak = ({ key }: Item): boolean => key === "\npage" || key === "\ncolumn";

/**
 * Those of one file's unmatched items that such a program adds, drops or shifts: page breaks, the empty paragraphs that
 * hold them or a section's break, spaces at a paragraph's end, and the separator of a field.
 */
export function shiftedIn(items: readonly Item[], matched: Counterparts, isTracked: (item: Item) => boolean): Item[] {
  const isLoose = (item: Item | undefined): item is Item =>
    item !== undefined && !matched.has(item) && !isTracked(item);
  const shifted: Item[] = [];
  items.forEach((item, at) => {
    if (isLoose(item) && isPageBreak(item)) shifted.push(item);
    if (isLoose(item) && item.key.startsWith("separate") && !isLoose(items[at - 1])) shifted.push(item);
    if (item.key === FILLER && !matched.has(item) && endsLine(items[at - 1])) shifted.push(item);
    if (item.kind !== "mark") return;
    let start = at;
    while (isLoose(items[start - 1]) && isSpace(items[start - 1] as Item)) start--;
    const blanks = items.slice(start, at);
    const isAlone = !isLoose(items[start - 1]) && !isLoose(items[at + 1]);
    const holdsBreak = blanks.some(isPageBreak) || sectionBreakOf(item.node) !== undefined;
    if (!isLoose(item) && !isLoose(items[start - 1])) shifted.push(...blanks);
    if (isLoose(item) && endsLine(items[start - 1]) && (isAlone || holdsBreak)) shifted.push(...blanks, item);
  });
  return shifted;
}

/** Such a program anchors a floating picture or text box at another place in its paragraph, or in one beside it. */
export function matchShiftedObjects(base: readonly Item[], later: readonly Item[], matches: Matches): void {
  const looseIn = (items: readonly Item[], matched: Counterparts): Item[] =>
    items.filter(
      (item) =>
        item.kind === "object" &&
        item.key.startsWith("object") &&
        !matched.has(item) &&
        !item.insertion &&
        !item.deletion,
    );
  const [old, fresh] = [looseIn(base, matches.later), looseIn(later, matches.earlier)];
  if (old.length !== fresh.length || old.some(({ key }, at) => key !== fresh[at]?.key)) return;
  old.forEach((item, at) => void matches.add(item, fresh[at] as Item));
}

const ORDERED = /^w:(rPr|pPr|trPr|tcPr|tblPr)$/;

/** Puts the properties in a copy into the schema's order, each once, and leaves out fillers. */
export function tidied(copy: Element): Element {
  for (const text of copy.descendants(({ name }) => name === "w:t")) if (text.text === FILLER) text.remove();
  for (const holder of [copy, ...copy.descendants(() => true)].filter(({ name }) => ORDERED.test(name))) {
    const properties = holder.children;
    for (const property of properties) property.remove();
    for (const property of properties) setProperty(holder, property);
  }
  return copy;
}
