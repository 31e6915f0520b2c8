// A content control stores a date, a choice, a tick or that it shows its prompt. None of these has a tracked form, so
// each is made to follow the control's text, whenever that is edited or a change to it is decided.

import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { ControlState } from "../../model/ledger.js";
import { digestOf } from "../../text/digest.js";
import { dayWritten } from "../../text/written-dates.js";
import { atomsOf, currentText } from "../../wml/atoms.js";
import { canShow, choiceListOf, choiceOf, promptFlagOf, setChecked, signOf } from "../../wml/controls.js";
import type { Styles } from "../../wml/styles/styles.js";
import { hasPlaceholderStyle } from "../look/unfit.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";

const MOST_PARAGRAPHS = 20;
const BEFORE_PROMPT_FLAG = /^w:(rPr|alias|tag|id|lock|placeholder|temporary)$/;

const editedControls: FeatureState<Set<Element>> = { initial: () => new Set(), endsAtFlush: true };

/** Call this before editing at a place. The state of a control around it follows its text at the next flush. */
export function watchControl(tx: Transaction, place: Element): void {
  const control = place.ancestor("w:sdt");
  if (!control || tx.get(editedControls).has(control)) return;
  tx.get(editedControls).add(control);
  const settle = prepareControlState(tx.document, control);
  tx.removeLater(() => {
    settle();
    if (choiceListOf(control) && !canShow(control, textIn(control)) && textIn(control) !== "")
      tx.warn(`A drop-down list now shows "${textIn(control).slice(0, 80)}", which is not one of its choices.`);
  }, "mark");
}

/** Remembers what a control stores with its present text. Call the result once the text may have changed. */
export function prepareControlState({ ledger, styles }: Document, control: Element): () => void {
  const properties = control.child("w:sdtPr");
  if (!properties || !isShort(control.child("w:sdtContent"))) return () => {};
  const text = textIn(control);
  const keyOf = (shown: string): string => digestOf([properties.value("w:id"), properties.value("w:tag"), shown]);
  const [date, list] = [properties.child("w:date"), choiceListOf(control)];
  const state: ControlState = {
    showsPrompt: promptFlagOf(control) && true,
    stored: date?.attribute("w:fullDate") ?? list?.attribute("w:lastValue"),
  };
  return () => {
    const now = textIn(control);
    if (now === text) return;
    if (state.showsPrompt || date || state.stored !== undefined)
      ledger.controlStates = { ...ledger.controlStates, [keyOf(text)]: state };
    const known = ledger.controlStates?.[keyOf(now)];
    const showsPrompt = known ? known.showsPrompt : now !== "" && looksLikePrompt(styles, control);
    if (now !== "") setPromptFlag(properties, Boolean(showsPrompt));
    if (date) date.set("w:fullDate", known ? known.stored : dateOf(date, now));
    if (list && (known || state.stored !== undefined))
      list.set("w:lastValue", known ? known.stored : (choiceOf(list, now) ?? (showsPrompt ? undefined : now)));
    setTick(properties.child("w14:checkbox"), now);
  };
}

/** A longer control only wraps text, perhaps a whole contract, which an edit should not have to read. */
const isShort = (content: Element | undefined): boolean =>
  content !== undefined && !content.child("w:tbl") && content.childrenNamed("w:p").length <= MOST_PARAGRAPHS;

const textIn = (control: Element): string => currentText(atomsOf(control));

/** For a prompt that the ledger does not know, as it was filled before the upload. */
function looksLikePrompt(styles: Styles, control: Element): boolean {
  return atomsOf(control).every(
    ({ text, deletion, run }) => !text || deletion || hasPlaceholderStyle(styles, run.child("w:rPr")),
  );
}

function setPromptFlag(properties: Element, isOn: boolean): void {
  const flag = promptFlagOf(properties.parent);
  const next = properties.children.find(({ name }) => !BEFORE_PROMPT_FLAG.test(name));
  if (!isOn) flag?.remove();
  else if (!flag) properties.insert(element("w:showingPlcHdr"), next);
}

/** Nothing if the text names no day, as no date is better than a wrong one. */
function dateOf(date: Element, text: string): string | undefined {
  const day = dayWritten(text, date.value("w:dateFormat") ?? "", date.value("w:lid") ?? "en");
  return day && `${day}T00:00:00Z`;
}

function setTick(box: Element | undefined, text: string): void {
  const isChecked = box && [true, false].find((state) => signOf(box, state) === text);
  if (!box || isChecked === undefined) return;
  setChecked(box, isChecked);
}
