// The bytes of a paragraph or row, for telling without a parse that two are the same.
import type { Element } from "../../../ooxml/element.js";

const RUN = '<w:r(?: w:rsid\\w+="\\w*")*>';
const PROPERTIES = "<w:rPr>(?:<w:[^<>]*/>)*</w:rPr>";
const TEXT = '<w:t(?: xml:space="preserve")?>';
/** Word renumbers bookmarks as it saves, and a comparison does not read them. */
const MARKER = '<w:(?:proofErr|bookmarkStart|bookmarkEnd)(?: w:\\w+="[^"<]*")*/>';
const PAGE_BREAK = "<w:lastRenderedPageBreak/>";

/** What Word changes as it saves, though nobody edited the text. Each pattern starts with a literal, for speed. */
const INCIDENTAL = new RegExp(
  [
    // The cut between two runs of text that have the same properties.
    `</w:t></w:r>(?<=${RUN}(${PROPERTIES}|)(?:${PAGE_BREAK})?${TEXT}[^<]*</w:t></w:r>)` +
      `(?:${MARKER})*${RUN}\\1(?:${PAGE_BREAK})?${TEXT}`,
    MARKER,
    PAGE_BREAK,
    ' w(?<=<w:[pr] w)(?::rsid\\w+|14:paraId)="\\w*"(?: (?:w:rsid\\w+|w14:paraId|w14:textId)="\\w*")*',
    ' xml:space="preserve"(?<=<w:t xml:space="preserve")',
  ].join("|"),
  "g",
);

/** Where those patterns could mislead: space that a reader drops, and text that may look like tags. */
const IRREGULAR = /<w:t>(?:[ \t\r\n]|[^<]*[ \t\r\n]<)|<[!?]/;

/** The bytes between the tags of an element that is unedited, and no table. */
export function contentMarkupOf(element: Element | undefined): string | undefined {
  if (!element?.source || element.dirty || element.name === "w:tbl") return undefined;
  return element.source.bytes.toString("latin1", element.tagEnd, element.tail);
}

/** Markup without what is incidental. Where two are equal, they have the same words in the same formatting. */
export const plainMarkupOf = (markup: string): string =>
  IRREGULAR.test(markup) ? `\0${markup}` : markup.replace(INCIDENTAL, "");
