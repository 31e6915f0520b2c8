import { ChangeStatus } from "../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../ooxml/element.js";
import type { Piece } from "../../../wml/pieces.js";
import { canonical, comparedIn, currentProperties } from "../../../wml/properties.js";
import { isOn } from "../../../wml/styles/style-definitions.js";
import { paragraphMarkOf } from "../../../wml/vocabulary.js";

const TOGGLES = /^w:(b|i|bCs|iCs|d?strike|caps|smallCaps|vanish|u|highlight|keepNext|keepLines|pageBreakBefore)$/;

const OWNERS: Record<string, string> = { "w:tblGrid": "w:tbl", "w:tblPrEx": "w:tr", "w:sectPr": "w:body" };

/** A record of old properties, or of numbering that was added. */
export const isFormatting = ({ name, parent }: Element): boolean =>
  name.endsWith("Change") || parent?.name === "w:numPr";

/** The properties of the same kind as those that a record is in, around a piece of another file. */
export function counterpartOf({ parent: holder }: Element, { node, paragraph }: Piece): Element | undefined {
  const name = holder?.name ?? "";
  if (name === "w:rPr")
    return holder?.parent?.name === "w:pPr" ? paragraph && paragraphMarkOf(paragraph) : node.child(name);
  if (name === "w:pPr") return paragraph?.child(name);
  if (holder?.parent?.name === "w:pPr") return paragraph?.child("w:pPr")?.child(name);
  return node.ancestor(OWNERS[name] ?? name.replace(/Pr$/, ""))?.child(name);
}

function valueIn(holder: Element | undefined, name: string): string {
  const stated = currentProperties(holder).filter((property) => property.name === name);
  if (TOGGLES.test(name)) return String(stated.some(isOn));
  return stated[0]?.attribute("w:val") ?? canonical(stated);
}

/**
 * Whether the properties that a record changed now have their new values or their old ones. Only those properties are
 * looked at, as programs restate the others. Undefined if it changed none and is gone.
 */
export function statusOfFormatting(record: Element, holder: Element | undefined): ChangeStatus | undefined {
  const [was, sent] = [record.first, record.parent];
  const names = [...new Set([...comparedIn(was), ...comparedIn(sent)].map(({ name }) => name))];
  const changed = names.filter((name) => valueIn(was, name) !== valueIn(sent, name));
  if (changed.length === 0) return holder?.child(record.name) && ChangeStatus.PENDING;
  const likeness = (model: Element | undefined): number =>
    changed.filter((name) => valueIn(model, name) === valueIn(holder, name)).length;
  const lead = likeness(sent) - likeness(was);
  if (holder?.child(record.name)) return lead > 0 ? ChangeStatus.PENDING : ChangeStatus.MODIFIED;
  return lead === 0 ? ChangeStatus.MODIFIED : lead > 0 ? ChangeStatus.ACCEPTED : ChangeStatus.REJECTED;
}
