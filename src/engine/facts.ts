import type { Facts } from "./contract.js";
import type { Document } from "./model/document.js";

export function factsOf(document: Document): Facts {
  const warnings: string[] = [];
  if (document.stories.some((story) => story.hasForeignContent)) {
    warnings.push(
      "The file embeds content in another format (altChunk), which is kept but cannot be read or edited. Saving it in Word converts that.",
    );
  }
  return { contentType: document.contentType, restrictions: [], warnings };
}
