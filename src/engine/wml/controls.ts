import { MorphError } from "../../errors/morph-error.js";
import type { Element } from "../../ooxml/element.js";

/** Refuses an edit inside a content control that is locked, or that Word would refill from stored data. */
export function requireEditable(place: Element): void {
  for (let control = place.ancestor("w:sdt"); control; control = control.ancestor("w:sdt")) {
    const properties = control.child("w:sdtPr");
    const name = properties?.value("w:alias") ?? properties?.value("w:tag");
    const refuse = (cause: string): never => {
      throw new MorphError(
        "CAPABILITY_UNAVAILABLE",
        `The text lies in a content control${name ? ` ("${name.slice(0, 80)}")` : ""} ${cause}.`,
        {
          nextAction: "Edit the text around it, or propose the wording in a comment with /document/comments.",
        },
      );
    };
    if (/^(sdtC|c)ontentLocked$/.test(properties?.value("w:lock") ?? "")) refuse("that is locked");
    if (properties?.child("w:dataBinding")) refuse("that Word refills from stored data, which would undo the edit");
  }
}

/** As in Word, text that is typed into a control ends its placeholder. Returns whether it showed one. */
export function endPlaceholder(place: Element): boolean {
  const flag = (place.name === "w:sdtContent" ? place.parent : place.ancestor("w:sdt"))
    ?.child("w:sdtPr")
    ?.child("w:showingPlcHdr");
  flag?.remove();
  return flag !== undefined;
}
