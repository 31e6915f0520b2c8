import type { Element } from "../../../ooxml/element.js";
import { accentOf, applyAccent } from "../../edit/look/accents.js";
import { exampleOf } from "../../edit/look/samples.js";
import { setIndents } from "../../edit/steps/indents.js";
import type { BlockPlace } from "../../edit/steps/insert-blocks.js";
import { newParagraphs } from "../../edit/steps/new-paragraphs.js";
import type { NewText } from "../../edit/steps/new-text.js";
import { type ParagraphTemplate, templateOf } from "../../edit/steps/paragraph-templates.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { blocksOf } from "../../index/locate/nodes.js";
import type { Clause } from "../../index/outline/clause.js";
import { outlineOf } from "../../index/outline/outline.js";
import { readOwnProperties } from "../../model/indexer.js";
import type { Block } from "../../model/records.js";
import { titleKindOf } from "../../model/titles.js";
import { headingLevelIn } from "../../model/traits.js";
import { gapAfter, isBlank } from "../../text/cues.js";
import { isInCapitals, titleCase } from "../../text/letter-case.js";
import { setPageBreakBefore } from "../../wml/page-breaks.js";
import { setProperty, valued } from "../../wml/properties.js";
import { inCapitalsLike, titleBelow } from "./headings.js";
import { plainTextTemplate, withoutNumber } from "./plain-text.js";

interface Name {
  /** In lower case. */
  readonly word: string;
  readonly number: string;
}

/** The one or two paragraphs that name a new schedule as `model` is named. It may be of another kind, or absent. */
export function titleParagraphs(
  tx: Transaction,
  name: Name,
  title: NewText,
  model: Clause | undefined,
  place: BlockPlace,
): Element[] {
  const { document } = tx;
  if (!model) return firstTitle(tx, name, title, blocksOf(document, place.beside)[0] as Block);
  const block = document.blocks[model.index] as Block;
  const { text } = block;
  const own = outlineOf(document).textOf(model);
  const isAutomatic = !model.isTyped && model.word === name.word;
  const like = templateOf(tx, block, true);
  const template = { ...(model.isTyped || isAutomatic ? like : withoutNumber(document, like)), model: undefined };
  const label = isAutomatic ? "" : labelLike(model, text, name);
  const below = titleBelow(document, block);
  if (title.length === 0 || isBlank(own)) {
    const second = below ? templateOf(tx, below, true) : withoutNumber(document, template);
    setPageBreakBefore(document.styles, second.paragraph, false);
    const first = newParagraphs(tx, label ? [{ text: label }] : [], template);
    return title.length === 0
      ? first
      : [...first, ...newParagraphs(tx, inCapitalsLike(below?.text ?? text, title), second)];
  }
  const [, lead = "", bracket = ""] = /^([\s.:–—-]*)([(（]?)/.exec(own) ?? [];
  const gap = (model.isTyped ? gapAfter(model.label.written, text).replace(/^["”]/, "") : "") + lead;
  const words = [{ text: bracket }, ...inCapitalsLike(own, title), { text: bracket && (bracket === "(" ? ")" : "）") }];
  // The label and the title may differ in their look.
  const example = exampleOf(tx, block);
  const ofTitle = example.sampleIn(text.length - own.length, text.length);
  const accent = accentOf(document.styles, example.sampleIn(0, text.length - own.length), ofTitle);
  const run = template.run?.clone();
  if (run) applyAccent(run, accentOf(document.styles, ofTitle, { properties: run, styleId: ofTitle?.styleId }));
  const named = { text: label + (gap || (label && " ")), stated: [...accent.values()].flatMap((each) => each ?? []) };
  return newParagraphs(tx, [named, ...words], { ...template, run });
}

/** Such as `SCHEDULE 2`, with the capitals and the qualifier that the model has. */
function labelLike(model: Clause, text: string, { word, number }: Name): string {
  const { start, word: written = word, number: modelNumber } = model.label.written;
  const cased = isInCapitals(written) ? word.toUpperCase() : titleCase(word);
  if (!model.isTyped || model.word !== word || modelNumber === "") return spaced(cased, number);
  const quote = /^["”]/.exec(text.slice(start + modelNumber.length))?.[0] ?? "";
  return text.slice(0, start).replace(/^[\n[]+/, "") + number + quote;
}

const spaced = (word: string, number: string): string => (/\p{Lo}/u.test(word) ? word + number : `${word} ${number}`);

/** With no schedule to go by, it looks like the title of a main clause, centred and in no list. */
function firstTitle(tx: Transaction, { word, number }: Name, title: NewText, near: Block): Element[] {
  const { document } = tx;
  const headings = outlineOf(document).clauses.filter(({ kind, depth }) => kind === "numbered" && depth === 0);
  const heading = headings
    .map(({ index }) => document.blocks[index] as Block)
    .findLast((block) => !block.cell && titleKindOf(document, block) !== undefined);
  const like: ParagraphTemplate = heading ? templateOf(tx, heading) : plainTextTemplate(tx, near);
  const { paragraph, run, inheritedRun } = withoutNumber(document, like);
  setIndents(document, paragraph, 0, 0);
  for (const property of [valued("w:keepNext"), valued("w:jc", "center")]) setProperty(paragraph, property);
  if (!headingLevelIn(document, readOwnProperties(paragraph))) setProperty(paragraph, valued("w:outlineLvl", 0));
  const isCapitals = heading !== undefined && isInCapitals(heading.text);
  const label = spaced(isCapitals ? word.toUpperCase() : titleCase(word), number);
  const gap = title.length === 0 ? "" : /\p{Lo}/u.test(word) ? "　" : " – ";
  const text = [{ text: label + gap }, ...(isCapitals ? inCapitalsLike(heading.text, title) : title)];
  return newParagraphs(tx, heading ? text : text.map((stretch) => ({ ...stretch, bold: true })), {
    paragraph,
    run,
    inheritedRun,
  });
}
