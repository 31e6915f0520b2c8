// The blanks that Word knows as such: content controls and form fields.

import { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { Draft, endOf, type Slot } from "../../edit/transaction/draft.js";
import type { BlankPlace } from "../../index/blanks/blank.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { hasTick } from "../../text/boxes.js";
import { isBlank } from "../../text/cues.js";
import { promptFlagOf, signOf, titleOfControl } from "../../wml/controls.js";
import { entriesOf, isTicked } from "../../wml/field-display.js";
import { fieldsIn } from "../../wml/field-scanner.js";

/** Controls that hold other things than an answer. */
const HOLDERS = [
  "w:docPartObj",
  "w:docPartList",
  "w:group",
  "w:picture",
  "w:citation",
  "w:bibliography",
  "w15:repeatingSection",
];

export function controlsIn(document: Document, block: Block): BlankPlace[] {
  const { first } = block;
  // A control around the paragraph does not show in its index record.
  const mayBeWrapped = first.unit.name !== "w:p" || first.unit.parent?.name === "w:sdtContent";
  if (!mayBeWrapped && !block.paragraphs.some(({ hasControls }) => hasControls)) return [];
  const paragraphs = block.paragraphs.map((paragraph) => document.elementOf(paragraph));
  const around = soleControl(paragraphs[0] as Element);
  const inline = block.paragraphs.some(({ hasControls }) => hasControls)
    ? paragraphs.flatMap((each) => each.descendants("w:sdt"))
    : undefined;
  if (!around && !inline) return [];
  const { slots } = new Draft(block, paragraphs);
  const controls = [
    around ?? [],
    inline?.filter((control) => paragraphs.includes(control.ancestor("w:p") as Element)) ?? [],
  ].flat();
  return [...controls.flatMap((control) => controlSpot(block, control, slots) ?? []), ...formFields(block, slots)];
}

/** The control that holds this paragraph, or its cell, and nothing else. */
function soleControl(paragraph: Element): Element | undefined {
  const holder = paragraph.parent?.name === "w:tc" ? paragraph.parent.parent : paragraph.parent;
  return holder?.name === "w:sdtContent" && holder.descendants("w:p").length === 1 ? holder.parent : undefined;
}

function controlSpot(block: Block, control: Element, slots: readonly Slot[]): BlankPlace | undefined {
  const properties = control.child("w:sdtPr");
  if (HOLDERS.some((name) => properties?.child(name))) return undefined;
  const own = slots.filter(({ node }) => control.contains(node));
  const text = own.map((slot) => slot.text).join("");
  const isStruck = control.previous?.name === "w:customXmlDelRangeStart" || control.descendants("w:del").length > 0;
  if (own.length === 0 && (block.text !== "" || isStruck)) return undefined;
  const passage = { blocks: [block], start: own[0]?.start ?? 0, end: own.length > 0 ? endOf(own.at(-1) as Slot) : 0 };
  const title = titleOfControl(control);
  const box = properties?.child("w14:checkbox");
  if (box)
    return {
      kind: BlankKind.CHECKBOX,
      passage,
      control,
      title,
      isChecked: hasTick(text) || text === signOf(box, true),
    };
  if (!promptFlagOf(control) && (!isBlank(text) || own.some(({ kind }) => kind !== "text"))) return undefined;
  const choices = properties
    ?.descendants("w:listItem")
    .flatMap((item) =>
      item.attribute("w:value") === "" ? [] : (item.attribute("w:displayText") ?? item.attribute("w:value") ?? []),
    );
  return { kind: BlankKind.CONTROL, passage, control, title, choices };
}

function formFields(block: Block, slots: readonly Slot[]): BlankPlace[] {
  return fieldsIn(slots).flatMap(({ from, to }): BlankPlace[] => {
    const { node: control, start } = slots[from] as Slot;
    const data = control.child("w:ffData");
    const passage = { blocks: [block], start, end: (slots[to] as Slot).start };
    const [box, title] = [data?.child("w:checkBox"), data?.value("w:name") || undefined];
    if (box) return [{ kind: BlankKind.CHECKBOX, passage, control, title, isChecked: isTicked(box) }];
    const [list, isEmpty] = [data?.child("w:ddList"), isBlank(block.text.slice(passage.start, passage.end))];
    // A list shows an entry even before anyone has chosen one.
    if (list && (isEmpty || !list.child("w:result")))
      return [
        { kind: BlankKind.CONTROL, passage, control, title, choices: entriesOf(list).filter((each) => each.trim()) },
      ];
    return isEmpty && data?.child("w:textInput") ? [{ kind: BlankKind.CONTROL, passage, control, title }] : [];
  });
}
