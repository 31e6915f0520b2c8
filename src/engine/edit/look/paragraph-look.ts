// Learns the look of a new paragraph's label, heading and body from the same parts of its siblings.

import { element } from "../../../ooxml/element.js";
import { outlineOf } from "../../index/outline/outline.js";
import type { Document } from "../../model/document.js";
import type { Block } from "../../model/records.js";
import { isBlank, typedLabelOf } from "../../text/cues.js";
import { isInCapitals } from "../../text/letter-case.js";
import { type ParagraphParts, paragraphPartsOf } from "../../text/paragraph-parts.js";
import { isPageBreak } from "../../wml/page-breaks.js";
import { valued } from "../../wml/properties.js";
import type { FeatureState } from "../transaction/feature-state.js";
import type { Transaction } from "../transaction/transaction.js";
import { type Accent, type AccentedSpan, accentOf, applyAccent, isStriking, usualAccent } from "./accents.js";
import { PhraseAccents } from "./phrase-accents.js";
import { blocksAround, type Example, exampleOf, firstFound, type Sample } from "./samples.js";
import { isDropCap } from "./unfit.js";

/** How many blocks vote on a look, and among how many they are sought. */
const SIBLINGS = 7;
const MOST_KIN = 40;

/** The block that new text is modelled on. */
export interface Model {
  readonly block: Block;
  /** Whether it decides the look of every part that it has. Otherwise its siblings may outvote it. */
  readonly isExact: boolean;
}

/** How a paragraph's text looks: most of it as `base`, and the spans set apart from that. */
export interface TextLook {
  readonly base: Sample | undefined;
  readonly spans: readonly AccentedSpan[];
}

/** Equal for blocks of one style and rank. A table's first row is most often a header, and like no other. */
function rankOf(document: Document, block: Block): string {
  const item = document.numbering.levelOf(block.head);
  const clause = item ? undefined : outlineOf(document).startingAt(block.index);
  const { id } = document.styles.paragraphStyle(block.head.styleId);
  const { cell } = block;
  const place = cell && [cell.row.table.id, cell.column, cell.row.index === 0];
  return [id, item?.level, item?.isBullet, clause?.depth, place].join();
}

/** The nearest blocks of a block's rank: those under the same clause or in the same cell, and all of them. */
interface Kin {
  readonly siblings: readonly Block[];
  readonly all: readonly Block[];
}

const kinByBlock: FeatureState<Map<Block, Kin>> = { initial: () => new Map(), endsAtFlush: true };

function kinOf(tx: Transaction, model: Block): Kin {
  const { document } = tx;
  const known = tx.get(kinByBlock).get(model);
  if (known) return known;
  const rank = rankOf(document, model);
  const all = firstFound(
    blocksAround(document, model),
    MOST_KIN,
    (block) => !isBlank(block.text) && rankOf(document, block) === rank && block,
  );
  const outline = outlineOf(document);
  const parentOf = ({ index }: Block): unknown => {
    const clause = outline.startingAt(index);
    const owner = outline.ownerOf(index);
    // Unnumbered paragraphs belong together throughout a schedule, or the body.
    return clause ? clause.parent : owner?.scopeOfText;
  };
  const kin = {
    all,
    siblings: all.filter((block) => block.flow === model.flow && parentOf(block) === parentOf(model)),
  };
  tx.get(kinByBlock).set(model, kin);
  return kin;
}

/** What the model's nearest siblings show of one part of their text or, if none has it, others of their rank. */
function samplesOf<T>(tx: Transaction, model: Model, read: (example: Example) => T | undefined | false): T[] {
  const own = model.isExact && read(exampleOf(tx, model.block));
  if (own) return [own];
  const { siblings, all } = kinOf(tx, model.block);
  const among = (blocks: readonly Block[]): T[] =>
    firstFound(blocks, SIBLINGS, (block) => !isDropCap(tx.document, block) && read(exampleOf(tx, block)));
  const found = among(siblings);
  return found.length > 0 || (model.isExact && model.block.cell) ? found : among(all);
}

/** The nearest sample, with each property on which most of them differ from it. */
function usualSample({ styles }: Document, samples: readonly Sample[]): Sample | undefined {
  const [nearest] = samples;
  return nearest && withAccent(nearest, usualAccent(samples.map((sample) => accentOf(styles, sample, nearest))));
}

function withAccent(sample: Sample, accent: Accent): Sample {
  if (accent.size === 0) return sample;
  const properties = sample.properties?.clone() ?? element("w:rPr");
  applyAccent(properties, accent);
  return { properties, styleId: sample.styleId };
}

/** So that a long paste studies its model's siblings once. */
const bodySamples: FeatureState<Map<string, Sample | undefined>> = { initial: () => new Map(), endsAtFlush: true };

/** How the running text of a model's siblings looks. A disclaimer in capitals is like others, and unlike the rest. */
function bodySampleOf(tx: Transaction, model: Model, isCapitals: boolean): Sample | undefined {
  const [known, key] = [tx.get(bodySamples), `${model.block.id} ${model.isExact} ${isCapitals}`];
  if (!known.has(key)) known.set(key, readBodySample(tx, model, isCapitals));
  return known.get(key);
}

function readBodySample(tx: Transaction, model: Model, isCapitals: boolean): Sample | undefined {
  const isAlike = ({ block, parts }: Example): boolean =>
    (model.isExact && block === model.block) || isInCapitals(block.text.slice(parts.bodyStart)) === isCapitals;
  const alike = samplesOf(tx, model, (example) => isAlike(example) && example.body);
  return usualSample(tx.document, alike.length > 0 ? alike : samplesOf(tx, model, ({ body }) => body));
}

/** The look of a paragraph with this text. `base` is absent if no sibling has any ordinary text. */
export function paragraphLookOf(tx: Transaction, model: Model, text: string): TextLook {
  const { document } = tx;
  const parts = paragraphPartsOf(text);
  const { headingStart, headingEnd, bodyStart, hasBody } = parts;
  const headed = parts.hasHeading ? headedLike(tx, model, parts) : [];
  const heading = usualSample(
    document,
    headed.flatMap((example) => example.heading ?? []),
  );
  const isTitle = heading !== undefined && !hasBody;
  const base = isTitle
    ? heading
    : (bodySampleOf(tx, model, isInCapitals(text.slice(bodyStart))) ?? bodyUnderTitles(tx, model, text));
  const span = (start: number, end: number, samples: readonly (Sample | undefined)[]): AccentedSpan => ({
    start,
    end,
    accent: usualAccent(samples.flatMap((sample) => (sample ? [accentOf(document.styles, sample, base)] : []))),
  });
  const labelOf = (example: Example): Sample | false | undefined =>
    typedLabelOf(example.block.text) && example.sampleIn(0, example.parts.headingStart);
  const label = span(0, headingStart, typedLabelOf(text) ? samplesOf(tx, model, labelOf) : []);
  const leadIn = withTypedCapitals(headed, text, parts, span(headingStart, headingEnd, [heading]));
  const stops = headed.map((example) => example.sampleIn(example.parts.headingEnd, example.parts.bodyStart));
  const isSetApart = isTitle || isStriking(leadIn.accent);
  const spans = [
    label,
    ...(isSetApart ? [leadIn, span(headingEnd, bodyStart, stops)] : []),
    ...(isTitle ? [] : new PhraseAccents(tx, model.block).spansIn(text, isSetApart ? bodyStart : headingStart)),
  ];
  return { base, spans: spans.filter(({ start, end, accent }) => start < end && accent.size > 0) };
}

/** Where the siblings' headings are typed in capitals, a new one stays as it was typed and shows in capitals. */
function withTypedCapitals(
  headed: readonly Example[],
  text: string,
  { isTitleCase }: ParagraphParts,
  leadIn: AccentedSpan,
): AccentedSpan {
  const typed = headed.filter(({ block, parts }) =>
    isInCapitals(block.text.slice(parts.headingStart, parts.headingEnd)),
  );
  const isHabit = typed.length > 1 && 3 * typed.length > 2 * headed.length;
  if (!isHabit || !isTitleCase || isInCapitals(text.slice(leadIn.start, leadIn.end))) return leadIn;
  return { ...leadIn, accent: new Map([...leadIn.accent, ["w:caps", valued("w:caps")]]) };
}

/** Whether a model's siblings are set apart by a line break at their ends, as some drafters space paragraphs. */
export function endsInBlankLine(tx: Transaction, { block }: Model): boolean {
  const isSpaced = (each: Block): boolean =>
    /\S\s*\n *$/.test(each.text.slice(-20)) && !tx.draft(each).slots.some(({ node }) => isPageBreak(node));
  if (
    block.cell ||
    firstFound(blocksAround(tx.document, block), SIBLINGS, (each) => each).every((each) => !isSpaced(each))
  )
    return false;
  const kin = kinOf(tx, block).all.slice(0, SIBLINGS);
  return kin.length > 2 && 3 * kin.filter(isSpaced).length > 2 * kin.length;
}

/** A heading in sentence case may have this many more words than the siblings' have. Any longer is a sentence. */
const SPARE_WORDS = 2;

/** The siblings whose heading is most like a new one: in the same case, and with text after it or without. */
function headedLike(tx: Transaction, model: Model, parts: ParagraphParts): Example[] {
  const { hasBody, isTitleCase, headingWords } = parts;
  const { document } = tx;
  const { block } = model;
  const isClause = Boolean(document.numbering.levelOf(block.head) ?? outlineOf(document).startingAt(block.index));
  // A short line among unnumbered prose is no title, though titles may have the same style.
  if (!hasBody && !isClause && exampleOf(tx, block).parts.hasBody) return [];
  const find = (test: (parts: ParagraphParts) => boolean): Example[] =>
    samplesOf(tx, model, (example) => example.parts.hasHeading && test(example.parts) && example.heading && example);
  const alike = find((other) => other.hasBody === hasBody && (!hasBody || other.isTitleCase === isTitleCase));
  const longest = Math.max(1, ...alike.map((example) => example.parts.headingWords));
  const mayBeSentence = !isTitleCase && (parts.bodyStart > parts.headingEnd || alike.length === 0);
  if (mayBeSentence && (headingWords > longest + SPARE_WORDS || (!hasBody && alike.length === 0))) return [];
  return alike.length > 0 ? alike : find((other) => isClause || other.hasBody === hasBody);
}

/** Where all the siblings are titles, a sentence looks like the nearest running text, and anything else like them. */
function bodyUnderTitles(tx: Transaction, model: Model, text: string): Sample | undefined {
  const { document } = tx;
  const title = exampleOf(tx, model.block).heading;
  const { cell } = model.block;
  if (!title || (cell && model.isExact) || !/[.;:。]\W*$/.test(text.slice(-6))) return title;
  const [prose] = firstFound(
    blocksAround(document, model.block),
    1,
    (block) => (cell || !block.cell) && !isDropCap(document, block) && exampleOf(tx, block).body,
  );
  const accent = new Map(accentOf(document.styles, prose, title));
  // A cell's text is coloured to show on its shading.
  if (cell) accent.delete("w:color");
  return withAccent(title, accent);
}
