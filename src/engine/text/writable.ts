import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import { FORBIDDEN_IN_XML } from "../../ooxml/xml/text.js";
import { ENGINE_LIMITS } from "./limits.js";

export function requireWritable(text: string): void {
  if (text.length > ENGINE_LIMITS.newText) {
    throw limitExceeded(
      `The new text is longer than ${ENGINE_LIMITS.newText} characters.`,
      "newText",
      ENGINE_LIMITS.newText,
    );
  }
  const forbidden = FORBIDDEN_IN_XML.exec(text);
  if (!forbidden) return;
  const code = forbidden[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  throw new MorphError(
    "VALIDATION",
    `The text has U+${code} at offset ${forbidden.index}, which a Word file cannot hold.`,
    {
      nextAction:
        "Remove that character and send again. Use \\n for a line break and a blank line for a new paragraph.",
    },
  );
}
