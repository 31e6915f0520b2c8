import { SpanKind } from "../../../../gen/morph/v1/view_pb.js";
import { escapeAttribute, escapeText } from "../../../ooxml/xml/text.js";
import type { Discussions } from "../../index/comments/discussions.js";
import { type Markup, markupOf } from "../../index/view/markup.js";
import type { ViewParagraph } from "../../index/view/view-types.js";

const VOID = new Set(["br", "col"]);
const ENDS_LINE = /^(p|h\d|tr|table|section)$/;

function serialise(markup: Markup): string {
  if (typeof markup === "string") return escapeText(markup);
  const { name, attributes, children } = markup;
  let html = `<${name}`;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) html += ` ${key}="${escapeAttribute(String(value))}"`;
  }
  if (VOID.has(name)) return `${html}>`;
  return `${html}>${children.map(serialise).join("")}</${name}>${ENDS_LINE.test(name) ? "\n" : ""}`;
}

/** A fragment of HTML, with the threads that are attached in it at its end. */
export function htmlOf(paragraphs: readonly ViewParagraph[], discussions: Discussions): string {
  const comments = paragraphs
    .flatMap(({ spans }) => spans.filter(({ kind }) => kind === SpanKind.COMMENT))
    .map(({ text: id }): Markup => ({ name: "p", attributes: { id: `comment-${id}` }, children: [discussions(id)] }));
  const markup = markupOf(paragraphs);
  if (comments.length > 0)
    markup.push({ name: "section", attributes: { "aria-label": "Comments" }, children: comments });
  return markup.map(serialise).join("");
}
