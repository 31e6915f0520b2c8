import type { Facts } from "./contract.js";
import type { Document } from "./model/document.js";

/** Tells of content that a read cannot show. */
export function unreadableIn(document: Document): string[] {
  if (!document.stories.some((story) => story.hasForeignContent)) return [];
  return [
    "The file embeds content in another format (altChunk), which is kept but cannot be read or edited. Saving it in Word converts that.",
  ];
}

export function factsOf(document: Document): Facts {
  const warnings = unreadableIn(document);
  return { contentType: document.contentType, restrictions: [], warnings };
}
