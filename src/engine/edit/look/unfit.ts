// The formatting that belongs to the text that has it, and that new words beside it must not take on.
import { type Element, element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { promptFlagOf } from "../../wml/controls.js";
import { plainCopy, setProperty, valued } from "../../wml/properties.js";
import { LEAST_SHIFT, readTextEffects } from "../../wml/styles/style-definitions.js";
import type { Styles } from "../../wml/styles/styles.js";
import type { Sample } from "./samples.js";

/** Whether text stands above or below its line. */
export function isRaised(styles: Styles, { properties }: Pick<Sample, "properties">): boolean {
  if (!properties) return false;
  const style = properties.value("w:rStyle");
  const { verticalAlignment = "baseline", position = 0 } = {
    ...(style && styles.runTraits(undefined, style)),
    ...readTextEffects(properties),
  };
  return verticalAlignment !== "baseline" || Math.abs(position) >= LEAST_SHIFT;
}

export function hasPlaceholderStyle(styles: Styles, properties: Element | undefined): boolean {
  const id = properties?.value("w:rStyle");
  return id !== undefined && /placeholder/i.test(styles.characterStyleName(id));
}

/** Whether a run is the prompt of a content control, or styled as one. */
export function isPlaceholder(styles: Styles, run: Element): boolean {
  return hasPlaceholderStyle(styles, run.child("w:rPr")) || promptFlagOf(run.ancestor("w:sdt")) !== undefined;
}

/** Whether a block is the large first letter of the next. */
export function isDropCap(document: Document, block: Block): boolean {
  if (block.text.length > 12) return false;
  const frame = document.elementOf(block.head).child("w:pPr")?.child("w:framePr");
  return (frame?.attribute("w:dropCap") ?? "none") !== "none";
}

/** A copy of a `w:rPr` for new words, which are shown and stand on the line whatever it says. */
export function ordinaryCopy(styles: Styles, { properties, styleId }: Sample): Element {
  const copy = properties ? plainCopy(properties) : element("w:rPr");
  const drop = (...names: string[]): void => {
    for (const name of names) copy.child(name)?.remove();
  };
  const isHidden = (): boolean => styles.shownFormat(styleId, copy).hidden;
  if (hasPlaceholderStyle(styles, copy)) drop("w:rStyle", "w:color");
  if (isRaised(styles, { properties: copy })) drop("w:vertAlign", "w:position");
  if (isHidden()) drop("w:vanish", "w:specVanish");
  if (isHidden() || isRaised(styles, { properties: copy })) drop("w:rStyle");
  if (isHidden()) setProperty(copy, valued("w:vanish", 0));
  return copy;
}

/** The formatting that sets a prompt off from the text around it. */
const PROMPT_PROPERTIES = ["w:i", "w:iCs", "w:color", "w:shd", "w:caps", "w:spacing"];

/** Turns the `w:rPr` of a blank's prompt into that of its answer. `prose` is the text around it, if there is any. */
export function endPrompt(styles: Styles, properties: Element, prose: Pick<Sample, "properties"> | undefined): void {
  const isSetOff =
    properties.child("w:highlight") ?? properties.child("w:shd") ?? hasPlaceholderStyle(styles, properties);
  properties.child("w:highlight")?.remove();
  if (hasPlaceholderStyle(styles, properties)) properties.child("w:rStyle")?.remove();
  for (const name of prose ? PROMPT_PROPERTIES : isSetOff ? ["w:i", "w:iCs", "w:shd"] : []) {
    const property = prose?.properties?.child(name);
    if (property) setProperty(properties, property.clone());
    else properties.child(name)?.remove();
  }
}
