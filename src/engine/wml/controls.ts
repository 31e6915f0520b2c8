import { MorphError } from "../../errors/morph-error.js";
import type { Element } from "../../ooxml/element.js";
import { element } from "../../ooxml/element.js";
import { symbolText } from "../text/bullets.js";
import { fold } from "../text/fold.js";
import { characterAt } from "./characters.js";

/** Says why text at a place cannot be edited, if it cannot. */
export function lockOn(place: Element | undefined): string | undefined {
  for (let control = place?.ancestor("w:sdt"); control; control = control.ancestor("w:sdt")) {
    const properties = control.child("w:sdtPr");
    const name = titleOfControl(control);
    const lead = `The text lies in a content control${name ? ` ("${name.slice(0, 80)}")` : ""}`;
    if (/^(sdtC|c)ontentLocked$/.test(properties?.value("w:lock") ?? "")) return `${lead} that is locked.`;
    if (bindingOf(control)) return `${lead} that Word refills from stored data, which would undo the edit.`;
  }
  return undefined;
}

/** Refuses an edit inside a content control that is locked, or that Word would refill from stored data. */
export function requireEditable(place: Element): void {
  const lock = lockOn(place);
  if (!lock) return;
  throw new MorphError("CAPABILITY_UNAVAILABLE", lock, {
    nextAction: "Edit the text around it, or propose the wording in a comment with /document/comments.",
  });
}

/** As in Word, text that is typed into a control ends its placeholder. Returns whether it showed one. */
export function endPlaceholder(place: Element): boolean {
  const flag = promptFlagOf(place.name === "w:sdtContent" ? place.parent : place.ancestor("w:sdt"));
  flag?.remove();
  return flag !== undefined;
}

/** The character that a `w14:checkbox` shows in a state. */
export function signOf(box: Element, isChecked: boolean): string {
  const state = box.child(isChecked ? "w14:checkedState" : "w14:uncheckedState");
  const code = Number.parseInt(state?.attribute("w14:val") ?? "", 16) || (isChecked ? 0x2612 : 0x2610);
  return symbolText(characterAt(code), state?.attribute("w14:font"));
}

export function setChecked(box: Element, isChecked: boolean): void {
  box.child("w14:checked")?.remove();
  box.insert(element("w14:checked", { "w14:val": String(Number(isChecked)) }), box.first);
}

export function titleOfControl(control: Element): string | undefined {
  const properties = control.child("w:sdtPr");
  return properties?.value("w:alias") ?? properties?.value("w:tag");
}

/** A control's list of choices, if it is a drop-down or a combo box. */
export const choiceListOf = (control: Element): Element | undefined =>
  control.child("w:sdtPr")?.children.find(({ name }) => name === "w:dropDownList" || name === "w:comboBox");

/** The value of a list's choice that shows as this text. */
export function choiceOf(list: Element, text: string): string | undefined {
  const shown = (item: Element): string => item.attribute("w:displayText") ?? item.attribute("w:value") ?? "";
  // New text takes the document's quotes, which a list may not have.
  const item =
    list.children.find((each) => shown(each) === text) ??
    list.children.find((each) => fold(shown(each)) === fold(text));
  return item && (item.attribute("w:value") ?? text);
}

/** Whether an element is a control for a date, a choice or a tick. */
export const holdsOneValue = (control: Element): boolean =>
  control.child("w:sdtPr")?.children.some(({ name }) => /^(w:(dropDownList|comboBox|date)|w14:checkbox)$/.test(name)) ??
  false;

/** Whether a person could make a control show this text. */
export function canShow(control: Element, text: string): boolean {
  const properties = control.child("w:sdtPr");
  const [list, box] = [properties?.child("w:dropDownList"), properties?.child("w14:checkbox")];
  if (list) return choiceOf(list, text) !== undefined;
  return !box || text === signOf(box, true) || text === signOf(box, false);
}

/** What ties a control to stored data. */
export const bindingOf = (control: Element): Element | undefined =>
  control.child("w:sdtPr")?.children.find(({ name }) => name.endsWith(":dataBinding"));

/** A control has this while it shows its prompt. */
export const promptFlagOf = (control: Element | undefined): Element | undefined =>
  control?.child("w:sdtPr")?.child("w:showingPlcHdr");
