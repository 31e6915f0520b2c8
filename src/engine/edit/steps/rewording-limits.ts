// What a rewording must take whole, and what it must leave.

import type { Element } from "../../../ooxml/element.js";
import type { Span } from "../../text/patterns.js";
import { canShow, holdsOneValue } from "../../wml/controls.js";
import { hasCustomMark } from "../../wml/notes.js";
import { breaksPageOrColumn } from "../../wml/page-breaks.js";
import { type Draft, endOf, isIndivisible, perDraft } from "../transaction/draft.js";
import { type Enclosure, enclosuresOf } from "./enclosures.js";

/** No note's mark is longer. More text in its run is the sentence going on. */
const LONGEST_MARK = 3;

const isRuby = ({ first }: Enclosure): boolean => first.name === "w:r";
const isDropDown = ({ first }: Enclosure): boolean => first.child("w:sdtPr")?.child("w:dropDownList") !== undefined;
const isLocked = (control: Element): boolean => /^sdt/.test(control.child("w:sdtPr")?.value("w:lock") ?? "");

/** The stretches of a block that no edit should start or end inside: equations, form fields, drop-downs and ruby. */
export const indivisiblesIn = perDraft((draft): Span[] => {
  const slots = draft.slots.filter((slot) => slot.text.length > 1 && isIndivisible(slot));
  const wrappers = enclosuresOf(draft).filter((each) => isRuby(each) || isDropDown(each));
  return [...wrappers, ...slots.map((slot) => ({ start: slot.start, end: endOf(slot) }))];
});

/** The ruby and the controls of one value that go with their text, when a stretch is replaced by other words. */
export function struckWholeIn(draft: Draft, { start, end }: Span, text: string): Enclosure[] {
  return enclosuresOf(draft).filter((each) => {
    if (each.start === each.end || each.start < start || end < each.end) return false;
    if (!holdsOneValue(each.first) || isLocked(each.first)) return isRuby(each);
    return each.end - each.start < end - start || !canShow(each.first, text);
  });
}

/** The breaks of a page or a column, which read as any new line does. */
export const pageBreaksIn = perDraft(({ slots }): Span[] => {
  return slots.filter(({ node }) => breaksPageOrColumn(node)).map((slot) => ({ start: slot.start, end: endOf(slot) }));
});

/** The marks, such as `*`, that stand for notes in place of a number. Each is text after its note's reference. */
export const noteMarksIn = perDraft(({ slots }): Span[] => {
  return slots.flatMap(({ kind, node, start }, at) => {
    const mark = kind === "note" && hasCustomMark(node) ? slots[at + 1]?.text : undefined;
    return mark ? { start, end: start + (mark.length <= LONGEST_MARK ? mark.trimEnd().length : 1) } : [];
  });
});
