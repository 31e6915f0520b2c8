import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { escapeAttribute, escapeText } from "../../../ooxml/xml/text.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { nameIn } from "../../text/signature.js";
import { sliceWhole } from "../../text/whole-words.js";
import { atomsOf } from "../../wml/atoms.js";
import { authorOf } from "../../wml/tracked-elements.js";
import { textFormatOf } from "./appearance.js";
import { FORMAT_TAGS } from "./markup.js";
import { runsOf } from "./view-types.js";

/** Text of one look. `tags` are the names of its HTML elements. */
interface Piece {
  readonly tags: readonly string[];
  readonly text: string;
}

/** Text that one author inserted or deleted, or that nobody changed. */
interface Stretch {
  readonly tag: "ins" | "del" | "";
  readonly author: string;
  readonly pieces: readonly Piece[];
}

/** The marks that have an element of their own. */
const EMPHASIS = new Map([...FORMAT_TAGS].flatMap(([mark, [name, className]]) => (className ? [] : [[mark, name]])));
const CONTEXT = 300;
const SHOWN_CHARACTERS = 4000;

function stretchesOf(document: Document, block: Block, hasEmphasis: boolean): Stretch[] {
  const atoms = block.paragraphs.flatMap((paragraph) => {
    if (!hasEmphasis && !paragraph.hasTrackedChanges)
      return { tag: "" as const, author: "", isInserted: false, tags: [], text: paragraph.text };
    return atomsOf(document.elementOf(paragraph)).map(({ text, deletion, insertion, run }) => {
      const tracked = deletion ?? insertion;
      const marks = hasEmphasis && text ? textFormatOf(document, block.styledBy(paragraph), run, ReviewMode.FINAL) : [];
      return {
        tag: deletion ? ("del" as const) : insertion ? ("ins" as const) : ("" as const),
        author: tracked ? nameIn(authorOf(tracked)) : "",
        isInserted: Boolean(insertion),
        tags: marks.flatMap((mark) => EMPHASIS.get(mark) ?? []),
        text,
      };
    });
  });
  // A struck insertion stands apart from what it replaced, or 30 and 45 would read as 3045.
  const written = atoms.filter(({ text }) => text !== "");
  return runsOf(written, ({ tag, isInserted, author }) => `${tag} ${isInserted} ${author}`).map(([, run]) => ({
    tag: run[0].tag,
    author: run[0].author,
    pieces: runsOf(run, ({ tags }) => tags.join()).map(([, same]) => ({
      tags: same[0].tags,
      text: same.map(({ text }) => text).join(""),
    })),
  }));
}

function htmlOf({ tag, pieces }: Stretch): string {
  const inner = pieces
    .map(({ tags, text }) => tags.reduceRight((html, name) => `<${name}>${html}</${name}>`, escapeText(text)))
    .join("");
  return tag ? `<${tag}>${inner}</${tag}>` : inner;
}

/** A block as escaped HTML, with pending changes in `<ins>` and `<del>`. */
export function redlineOf(document: Document, block: Block): string {
  return stretchesOf(document, block, false).map(htmlOf).join("");
}

/** The same for a receipt: shortened, with its emphasis, and with the author of each change that is not the caller's. */
export function shortRedlineOf(document: Document, block: Block, caller: string): string {
  let html = "";
  for (const stretch of stretchesOf(document, block, true)) {
    if (html.length > SHOWN_CHARACTERS) return `${html} …`;
    const { tag, author, pieces } = stretch;
    const part = htmlOf({ ...stretch, pieces: shortened(pieces) });
    html += tag && author !== nameIn(caller) ? `<span data-author="${escapeAttribute(author)}">${part}</span>` : part;
  }
  return html;
}

function shortened(pieces: readonly Piece[]): readonly Piece[] {
  const length = pieces.reduce((sum, { text }) => sum + text.length, 0);
  if (length <= 2 * CONTEXT) return pieces;
  const between = (start: number, end: number): Piece[] => {
    let at = 0;
    return pieces.flatMap(({ tags, text }) => {
      const part = sliceWhole(text, Math.max(0, start - at), Math.max(0, end - at));
      at += text.length;
      return part ? { tags, text: part } : [];
    });
  };
  return [...between(0, CONTEXT), { tags: [], text: " … " }, ...between(length - CONTEXT, length)];
}
