import { ChangeSubject } from "../../../gen/morph/v1/changes_pb.js";
import type { Element } from "../../ooxml/element.js";
import { stampOf } from "../text/signature.js";
import { PROPERTY_CHANGES, TRACKED_ELEMENTS, TRACKED_RANGES, trackingPropertiesOf } from "./vocabulary.js";

export type Verdict = "accept" | "reject";

/** What accepting a tracked element does to the thing that it tracks. */
export type Effect = "insert" | "delete" | "format";

export const isTrackedElement = ({ name }: Element): boolean => EFFECTS.has(name);
export const isRangeEnd = ({ name }: Element): boolean => name.endsWith("RangeEnd");
export const isMove = ({ name }: Element): boolean => /^w:(customXmlM|m)ove/.test(name);
export const trackedIdOf = (tracked: Element): number => Number(tracked.attribute("w:id"));
export const authorOf = (tracked: Element): string => tracked.attribute("w:author") ?? "";

export const trackedStampOf = (tracked: Element): string =>
  stampOf({ author: authorOf(tracked), date: tracked.attribute("w:date") });

const EFFECTS: ReadonlyMap<string, Effect> = new Map(
  [...TRACKED_ELEMENTS, ...TRACKED_RANGES].map((name) => {
    if (/^w:(ins|moveTo|cellIns|customXml(Ins|MoveTo))/.test(name)) return [name, "insert"];
    return [name, /^w:(del|moveFrom|cellDel|customXml(Del|MoveFrom))/.test(name) ? "delete" : "format"];
  }),
);

export const effectOf = ({ name }: Element): Effect => EFFECTS.get(name) ?? "format";

/** Whether the verdict takes away what the tracked element applies to. */
export function removes(tracked: Element, verdict: Verdict): boolean {
  return effectOf(tracked) === (verdict === "accept" ? "delete" : "insert");
}

const SUBJECTS: ReadonlyMap<string, ChangeSubject> = new Map([
  ["w:pPr", ChangeSubject.PARAGRAPH],
  ["w:numPr", ChangeSubject.NUMBERING],
  ["w:fldChar", ChangeSubject.NUMBERING],
  ["w:trPr", ChangeSubject.ROW],
  ["w:tblPrEx", ChangeSubject.ROW],
  ["w:tcPr", ChangeSubject.CELL],
  ["w:tblPr", ChangeSubject.TABLE],
  ["w:tblGrid", ChangeSubject.TABLE],
  ["w:sectPr", ChangeSubject.SECTION],
]);

/** The subjects that are a table or a part of one. */
export const TABLE_SUBJECTS: ReadonlySet<ChangeSubject> = new Set([
  ChangeSubject.ROW,
  ChangeSubject.CELL,
  ChangeSubject.TABLE,
]);

/** The subjects that a paragraph's text is made of: its runs and its paragraph mark. */
export const TEXT_SUBJECTS: ReadonlySet<ChangeSubject> = new Set([ChangeSubject.TEXT, ChangeSubject.PARAGRAPH]);

export function subjectOf({ parent }: Element): ChangeSubject {
  const holder = parent?.name === "w:rPr" ? parent.parent : parent;
  return SUBJECTS.get(holder?.name ?? "") ?? ChangeSubject.TEXT;
}

/** Whether it records the insertion or deletion of a paragraph's mark. Properties that stray elsewhere mark nothing. */
export function isOnParagraphMark(tracked: Element): boolean {
  if (subjectOf(tracked) !== ChangeSubject.PARAGRAPH || effectOf(tracked) === "format") return false;
  return tracked.ancestor("w:pPr")?.parent?.name === "w:p";
}

/**
 * The tracked elements at or below an element, in document order. Those in a record of old properties are only copies.
 */
export function trackedElementsIn(element: Element, found: Element[] = []): Element[] {
  if (isTrackedElement(element)) found.push(element);
  if (PROPERTY_CHANGES.has(element.name)) return found;
  for (let child = element.first; child; child = child.next) trackedElementsIn(child, found);
  return found;
}

/** The tracked elements that insert or delete the rows, cells and text boxes around a paragraph, outermost first. */
export function enclosingTrackedElements(paragraph: Element | undefined): Element[] {
  const found: Element[] = [];
  for (let holder = paragraph?.parent; holder; holder = holder.parent) {
    const properties = holder.name === "w:tr" || holder.name === "w:tc" ? trackingPropertiesOf(holder) : undefined;
    const candidates = properties?.children ?? [holder];
    found.unshift(...candidates.filter((each) => TRACKED_ELEMENTS.has(each.name) && effectOf(each) !== "format"));
  }
  return found;
}

/** The content control or custom element whose opening tag a range records as inserted or deleted. */
export function controlAfter(rangeStart: Element): Element | undefined {
  let next = rangeStart.next;
  while (next?.name.endsWith("Start")) next = next.next;
  return next && ["w:sdt", "w:customXml", "w:smartTag"].includes(next.name) ? next : undefined;
}

/** The paragraphs whose content these tracked elements move away, or into place. */
export function paragraphsMovedBy(trackedElements: readonly Element[], name: "w:moveFrom" | "w:moveTo"): Element[] {
  const moving = trackedElements.filter((tracked) => tracked.name === name && !isOnParagraphMark(tracked));
  return [...new Set(moving.flatMap((tracked) => tracked.ancestor("w:p") ?? []))];
}

/** The record that inserts or deletes a paragraph mark, a row or a cell, given its properties. */
export function recordIn(properties: Element | undefined, effect: "insert" | "delete"): Element | undefined {
  for (let child = properties?.first; child; child = child.next)
    if (TRACKED_ELEMENTS.has(child.name) && effectOf(child) === effect) return child;
  return undefined;
}
