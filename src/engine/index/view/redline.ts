import { escapeText } from "../../../ooxml/xml/text.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { atomsOf } from "../../wml/atoms.js";

/** A block as escaped HTML, with pending changes in `<ins>` and `<del>`. `context` shortens each long stretch. */
export function redlineOf(document: Document, block: Block, context = Number.POSITIVE_INFINITY): string {
  const stretches: { tag: string; isInserted: boolean; text: string }[] = [];
  for (const paragraph of block.paragraphs) {
    const atoms = paragraph.hasTrackedChanges
      ? atomsOf(document.elementOf(paragraph))
      : [{ ...paragraph, deletion: undefined, insertion: undefined }];
    for (const { text, deletion, insertion } of atoms) {
      const tag = deletion ? "del" : insertion ? "ins" : "";
      const last = stretches.at(-1);
      // A struck insertion stands apart from what it replaced, or 30 and 45 would read as 3045.
      const isInserted = Boolean(insertion);
      if (last?.tag === tag && last.isInserted === isInserted) last.text += text;
      else if (text) stretches.push({ tag, isInserted, text });
    }
  }
  return stretches
    .map(({ tag, text }) => {
      const shown = escapeText(
        text.length > 2 * context
          ? `${text.slice(0, context)} … ${text.slice(-context)}`.replace(/\p{Cs}/gu, "")
          : text,
      );
      return tag ? `<${tag}>${shown}</${tag}>` : shown;
    })
    .join("");
}
