import type { Element } from "../../../../../ooxml/element.js";
import { inlineNumbersOf, itemNumberOf } from "../../../../model/traits.js";
import type { ItemNumber } from "../../../../wml/numbering/counter.js";
import { paraIdOf } from "../../../../wml/vocabulary.js";
import { type ComparedFacts, flatten, numberIn, shortName } from "../rules/facts.js";
import type { ContentSpan, ParagraphContent } from "./content.js";
import { InlineReader } from "./inline-reader.js";
import type { ContentPlace } from "./spans.js";
import type { StoryReader } from "./story-reader.js";
import { arrangeShapes, DRAWING } from "./things.js";

/** What a list's level says that is compared as its label's words, their look, and the paragraph's properties. */
const READ_APART = /^(w:(start|numFmt|lvlRestart|pStyle|isLgl|lvlText|pPr|rPr)|mc:AlternateContent)$/;

/** In half points. No exact line is known to be tall enough for a picture. */
const sizeOf = ({ look, thing }: ContentSpan): number =>
  thing?.name === DRAWING ? 2000 : numberIn(look, "run/sz", 20);

/** Reads a paragraph after the `spans` that stood before it. With no element, those are all that it has. */
export function readParagraph(
  reader: StoryReader,
  element: Element | undefined,
  place: ContentPlace,
  spans: ContentSpan[],
): ParagraphContent {
  const { file, formatting, section } = reader;
  const properties = element?.first?.name === "w:pPr" ? element.first : undefined;
  const block = element && file.document.blockAt(element);
  const record = element && block?.paragraphs.find(({ id }) => id === paraIdOf(element));
  const number = block && block.head === record ? itemNumberOf(file.document, block) : undefined;
  const resolved = formatting.paragraph(properties, place.around, number);
  const { read, extras } = new InlineReader(reader, resolved, spans);
  for (let node = properties ? properties.next : element?.first; node; node = node.next) read(node, place);
  if (element) reader.withAttributes(element, extras);
  arrangeShapes(spans);

  const mark = properties?.child("w:rPr");
  const markLook = formatting.run([mark], resolved);
  const label = number?.label ? readLabel(reader, number, mark, resolved, extras) : undefined;
  const inlineNumbers = record && inlineNumbersOf(file.document).get(record);
  const text = spans.map((span) => span.text).join("");
  if (inlineNumbers) extras.set("paragraph/numbersInText", inlineNumbers.map((each) => each?.label).join(" "));
  if (markLook.has("run/vanish") || markLook.has("run/specVanish")) extras.set("paragraph/hiddenMark", "1");
  if (text.includes("\t")) extras.set("~tabs", "1");
  if (resolved.get("paragraph/spacing@lineRule") === "exact")
    extras.set("~size", String(spans.reduce((most, span) => Math.max(most, sizeOf(span)), 0)));

  const key = spans
    .map((span) => (span.thing ? "\ufffc" : span.text))
    .join("")
    .replace(/\s+/g, " ")
    .trim();
  const isBlank = key === "" && !label && ![...resolved.keys()].some((each) => each.startsWith("paragraph/framePr"));
  const facts = extras.size > 0 ? new Map([...resolved, ...extras]) : resolved;
  const paragraph = { kind: "paragraph", key, text, facts, section, block, spans, markLook, label, isBlank } as const;
  if (!isBlank) reader.bookmarks.settle(paragraph);
  const breaks = properties?.childrenNamed("w:sectPr") ?? [];
  if (breaks[0] && reader.sections[section]?.element === breaks[0]) reader.section++;
  file.setAside("runs", "¶");
  return paragraph;
}

function readLabel(
  { formatting, file }: StoryReader,
  number: ItemNumber,
  mark: Element | undefined,
  paragraph: ComparedFacts,
  extras: Map<string, string>,
): ParagraphContent["label"] {
  const level = formatting.level(number.numId, number.level);
  extras.set("paragraph/level", String(number.level + 1));
  for (const each of level?.children ?? [])
    if (!READ_APART.test(each.name)) flatten(each, `label/${shortName(each.name)}`, extras);
  const picture = level?.value("w:lvlPicBulletId");
  if (picture) extras.set("label/lvlPicBulletId", file.pictureBullet(picture));
  const look = formatting.run([mark, level?.child("w:rPr")], paragraph);
  const isSign = number.isBullet && number.label.length <= 2;
  return {
    text: number.label,
    pattern: level?.value("w:lvlText") ?? "",
    look: isSign ? formatting.lookOf("bullet", look) : look,
  };
}
