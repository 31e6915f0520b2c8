import type { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../ooxml/element.js";
import { propertiesInView } from "./properties.js";
import type { TextFormat } from "./styles/style-definitions.js";
import { isOn } from "./styles/style-definitions.js";
import type { Styles } from "./styles/styles.js";

/** Whether a view hides a run, or a paragraph's mark, by its own formatting or by a character or paragraph style. */
export function isHidden(styles: Styles, runOrParagraph: Element, mode: ReviewMode): boolean {
  const isMark = runOrParagraph.name === "w:p";
  const owner = isMark ? runOrParagraph.child("w:pPr") : runOrParagraph;
  const own = owner && propertiesInView(owner, "w:rPr", mode);
  return hidesText(own, () => {
    const paragraph = isMark ? runOrParagraph : runOrParagraph.ancestor("w:p");
    // Properties come first. Searching a long paragraph that has none, for each of its runs, would cost its square.
    const paragraphStyle =
      paragraph?.first?.name !== "w:pPr" ? undefined : propertiesInView(paragraph, "w:pPr", mode)?.value("w:pStyle");
    return styles.textFormat(paragraphStyle, own?.value("w:rStyle"));
  });
}

/** Whether a `w:rPr` hides its text. What its styles give is asked for only if it does not say. */
export function hidesText(properties: Element | undefined, inherited: () => TextFormat | undefined): boolean {
  const stated = properties?.child("w:vanish");
  return stated ? isOn(stated) : (inherited()?.hidden ?? false);
}
