import type { Element } from "../../ooxml/element.js";
import { isOn, isTrue } from "../wml/styles/style-definitions.js";
import type { Facts } from "./call-context.js";
import type { Document } from "./document.js";
import { unseenContentIn } from "./unseen-content.js";

/** Tells of content that a read cannot show. */
export function unreadableIn(document: Document): string[] {
  if (!document.stories.some((story) => story.hasForeignContent)) return [];
  return [
    "The file embeds content in another format (altChunk), which is kept but cannot be read or edited. Saving it in Word converts that.",
  ];
}

export function factsOf(document: Document): Facts {
  const warnings = [...unreadableIn(document), ...unseenContentIn(document)];
  const settings = document.readSettings();
  const restrictions = restrictionsIn(settings);
  if (restrictions.length > 0) {
    warnings.push(
      `The file restricts editing (${restrictions.join(", ")}). Morph edits it all the same, and keeps the restriction.`,
    );
  }
  const privacy = settings?.child("w:removePersonalInformation");
  if (privacy && isOn(privacy)) {
    warnings.push(
      'The file asks Word to remove personal information, so Word will sign every change "Author" when it next saves.',
    );
  }
  return { contentType: document.contentType, restrictions, warnings };
}

function restrictionsIn(settings: Element | undefined): string[] {
  const protection = settings?.child("w:documentProtection");
  const isEnforced = isTrue(protection?.attribute("w:enforcement"));
  const edit = isEnforced ? protection?.attribute("w:edit") : undefined;
  return [
    ...(edit && edit !== "none" ? [edit] : []),
    ...(settings?.child("w:writeProtection") ? ["writeProtection"] : []),
  ];
}
