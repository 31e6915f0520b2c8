// Sets a clause's heading as its new siblings have theirs: on a line of its own, below the label, or run into the text.

import { type NewText, plainOf } from "../../edit/steps/new-text.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { isBlank } from "../../text/cues.js";
import { isInCapitals } from "../../text/letter-case.js";
import { paragraphPartsOf } from "../../text/paragraph-parts.js";
import { valued } from "../../wml/properties.js";
import { type NewBlock, newBlock } from "./new-block.js";

/** The words stay as they were typed, and only show in capitals. */
export function inCapitalsLike(model: string, heading: NewText): NewText {
  if (!isInCapitals(model) || isInCapitals(plainOf(heading))) return heading;
  return heading.map((stretch) => ({ ...stretch, stated: [...(stretch.stated ?? []), valued("w:caps")] }));
}

/** Whether a clause's or a schedule's first paragraph holds only its label, such as `ARTICLE IV`. */
function isOnlyLabel(document: Document, { index, cell }: Block): boolean {
  const outline = outlineOf(document);
  const clause = cell ? undefined : outline.startingAt(index);
  return clause?.label.word !== undefined && isBlank(outline.textOf(clause));
}

/** The title that stands below such a label. */
export function titleBelow(document: Document, block: Block): Block | undefined {
  if (!isOnlyLabel(document, block)) return undefined;
  const outline = outlineOf(document);
  const title = outline.titleOf(outline.startingAt(block.index) as Clause);
  const below = document.blocks.slice(block.index + 1, block.index + 3).find(({ text }) => !isBlank(text));
  return title !== "" && below && !below.cell && below.text.includes(title) ? below : undefined;
}

/** The clause with its first paragraph as `text`, ready to be written beside `model`. */
export function headedLike(document: Document, model: Block | undefined, clause: NewBlock): NewBlock {
  const { heading, text, children } = clause;
  const shaped = (first: NewText, rest: NewBlock[]): NewBlock => ({
    ...clause,
    heading: undefined,
    text: first,
    children: rest,
  });
  const body = text.length > 0 ? [newBlock("text", text)] : [];
  if (model && isOnlyLabel(document, model)) {
    const { hasBody, bodyStart, headingEnd } = paragraphPartsOf(plainOf(text));
    const own = heading ?? (hasBody || bodyStart > headingEnd ? undefined : text);
    const title = own ? [newBlock("title", inCapitalsLike(titleBelow(document, model)?.text ?? "", own))] : [];
    return shaped([], [...title, ...(own === text ? [] : body), ...children]);
  }
  if (!heading) return clause;
  const modelText = model?.text ?? "";
  const parts = paragraphPartsOf(modelText);
  const title = parts.hasHeading
    ? inCapitalsLike(modelText.slice(parts.headingStart, parts.headingEnd), heading)
    : heading;
  const stop = parts.hasHeading ? modelText.slice(parts.headingEnd, parts.bodyStart) : "";
  const rest = [...body, ...children];
  if (parts.hasHeading && !parts.hasBody && !stop.includes(":")) return shaped([...title, { text: stop.trim() }], rest);
  const [first] = rest;
  const joint = /^\s*[.–—。-]/.test(stop) || stop.startsWith(":") ? stop.trimEnd() : ".";
  if (first?.kind !== "text") return shaped([...title, { text: joint.endsWith(".") ? "." : "" }], rest);
  const space = /^\s*/.exec(modelText.slice(parts.hasHeading ? parts.headingEnd + joint.length : 0))?.[0] || " ";
  return shaped([...title, { text: joint + (parts.hasHeading ? space : " ") }, ...first.text], rest.slice(1));
}
