// Writes an answer into a blank, and ticks a box.

import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import { type Element, element } from "../../../ooxml/element.js";
import { proseAround } from "../../edit/look/inline-look.js";
import { endPrompt } from "../../edit/look/unfit.js";
import { insertRuns } from "../../edit/steps/insert-runs.js";
import { readNewText } from "../../edit/steps/new-text.js";
import { inQuoteStyle } from "../../edit/steps/quote-style.js";
import { newRun, newRuns } from "../../edit/steps/runs.js";
import { splice } from "../../edit/steps/splice.js";
import { climbTo } from "../../edit/steps/split-elements.js";
import { strikeSlots } from "../../edit/steps/strike.js";
import { trackControl } from "../../edit/steps/strike-blocks.js";
import { runOf, type Slot } from "../../edit/transaction/draft.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import type { Blank } from "../../index/blanks/blank.js";
import { firstBlock, type Passage } from "../../model/passage.js";
import { boxOf } from "../../text/boxes.js";
import { setChecked, signOf } from "../../wml/controls.js";
import { entriesOf } from "../../wml/field-display.js";
import { fieldsIn } from "../../wml/field-scanner.js";
import { pointAfter } from "../../wml/point.js";
import { plainCopy, valued } from "../../wml/properties.js";

export function answer(tx: Transaction, { passage, kind, control }: Blank, value: string): void {
  if (control?.child("w:ffData")?.child("w:ddList")) {
    replaceFormField(tx, passage, control, value, (data) => {
      const list = data.child("w:ddList") as Element;
      list.child("w:result")?.remove();
      list.insert(valued("w:result", entriesOf(list).indexOf(value)), list.first);
    });
    return;
  }
  const text = inQuoteStyle(tx.document, readNewText(value), firstBlock(passage).text, passage.start);
  const restyle = (runProperties: Element | undefined): Element | undefined =>
    withoutPromptFormatting(tx, passage, runProperties, kind);
  splice(tx, passage, text, { named: passage, restyle });
}

function withoutPromptFormatting(
  tx: Transaction,
  passage: Passage,
  runProperties: Element | undefined,
  kind: BlankKind,
): Element | undefined {
  if (!runProperties) return undefined;
  const isSetOff =
    runProperties.child("w:highlight") ??
    runProperties.child("w:shd") ??
    /placeholder/i.test(runProperties.value("w:rStyle") ?? "");
  if (!isSetOff && kind !== BlankKind.PLACEHOLDER) return runProperties;
  endPrompt(tx.document.styles, runProperties, proseAround(tx, { ...passage, draft: tx.draft(firstBlock(passage)) }));
  return runProperties;
}

/** `boxes` are the ways in which the document types its checkboxes. */
export function tick(tx: Transaction, blank: Blank, isChecked: boolean, boxes: readonly string[]): void {
  const { passage, control, text } = blank;
  if (blank.isChecked === isChecked) return;
  if (control?.name === "w:fldChar") {
    replaceFormField(tx, passage, control, boxOf(isChecked), (data) => {
      const box = data.child("w:checkBox") as Element;
      box.child("w:checked")?.remove();
      box.insert(valued("w:checked", Number(isChecked)));
    });
    return;
  }
  const box = control?.child("w:sdtPr")?.child("w14:checkbox");
  if (control && box && control.parent?.name === "w:p") {
    tx.asOneChange(() => replaceControlBox(tx, passage, control, isChecked));
    return;
  }
  const usual = boxes.find(
    (other) => other.length > 1 && other[0] === text[0] && /[^\s[\]()]/.test(other) === isChecked,
  );
  const typed = text.length === 1 ? boxOf(isChecked) : `${text[0]}${isChecked ? " x " : "   "}${text.at(-1)}`;
  const restyle = (runProperties: Element | undefined): Element | undefined => {
    runProperties?.child("w:highlight")?.remove();
    return runProperties;
  };
  splice(tx, passage, [{ text: box ? signOf(box, isChecked) : (usual ?? typed) }], { named: passage, restyle });
}

/** A control's state has no tracked form, so the control is struck and one in the other state put before it. */
function replaceControlBox(tx: Transaction, passage: Passage, control: Element, isChecked: boolean): void {
  const draft = tx.draft(firstBlock(passage));
  const slots = draft.between(passage.start, passage.end).filter(({ node }) => control.contains(node));
  const properties = (control.child("w:sdtPr") as Element).clone();
  const box = properties.child("w14:checkbox") as Element;
  const sign = signOf(box, isChecked);
  properties.child("w:id")?.remove();
  setChecked(box, isChecked);
  const runProperties = slots[0] && runOf(slots[0].node).child("w:rPr");
  const content = element("w:sdtContent");
  const replacement = element("w:sdt", {}, [properties, content]);
  strikeSlots(tx, slots);
  (control.previous?.name === "w:customXmlInsRangeStart" ? control.previous : control).addBefore(replacement);
  insertRuns(
    tx,
    { parent: content, before: undefined },
    newRuns(tx, [{ text: sign }], runProperties && plainCopy(runProperties)),
  );
  trackControl(tx, replacement, "w:customXmlInsRange");
  trackControl(tx, control);
  draft.expect(passage.start, passage.end, sign);
  tx.touch(draft.block);
}

/** A form field's state has no tracked form, so the field is struck and one in the other state put after it. */
function replaceFormField(
  tx: Transaction,
  passage: Passage,
  begin: Element,
  shown: string,
  setState: (data: Element) => void,
): void {
  const block = firstBlock(passage);
  const { slots } = tx.draft(block);
  const { from, to } = fieldsIn(slots).find((field) => slots[field.from]?.node === begin) as {
    from: number;
    to: number;
  };
  const field = slots.slice(from, to + 1);
  const runs = field.map(({ node }) => {
    const runProperties = runOf(node).child("w:rPr");
    return newRun(runProperties && plainCopy(runProperties), [node.clone()]);
  });
  setState((runs[0] as Element).descendants("w:ffData")[0] as Element);
  tx.asOneChange(() => {
    strikeSlots(tx, field);
    const last = runOf((field.at(-1) as Slot).node);
    const holder = last.ancestor("w:ins")?.parent ?? last.ancestor("w:del")?.parent;
    insertRuns(tx, climbTo(tx, pointAfter(last), holder), runs);
  });
  if (passage.end > passage.start) tx.draft(block).expect(passage.start, passage.end, shown);
  tx.touch(block);
}
