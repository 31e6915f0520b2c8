// Makes new paragraphs from a template.

import { type Element, element } from "../../../ooxml/element.js";
import { cellNamingsIn } from "../../index/terms/namings.js";
import type { Block } from "../../model/records.js";
import { isBlank, typedLabelOf } from "../../text/cues.js";
import { isRightToLeft } from "../../text/direction.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import { headingLengthIn, mayBeHeading } from "../../text/run-in-headings.js";
import { setProperty, valued } from "../../wml/properties.js";
import { endInSeparator } from "../../wml/separators.js";
import { integerOf, isOn } from "../../wml/styles/style-definitions.js";
import { endsInBlankLine, paragraphLookOf, type TextLook } from "../look/paragraph-look.js";
import { namesIn, PhraseAccents } from "../look/phrase-accents.js";
import { expectNewText } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { insertRuns } from "./insert-runs.js";
import { type NewText, plainOf, sliceOf, splitAtBreaks, withAccents } from "./new-text.js";
import type { ParagraphTemplate } from "./paragraph-templates.js";
import { runLike } from "./paragraph-templates.js";
import { inQuoteStyle } from "./quote-style.js";
import { fieldRuns, newRuns } from "./runs.js";

/**
 * A new paragraph for each of the text's, with its content tracked and its paragraph mark not yet. Where the template
 * has a run-in heading, there are two for each, with a separator between them.
 */
export function newParagraphs(tx: Transaction, text: NewText, template: ParagraphTemplate): Element[] {
  const { run, runIn, numberField, model } = template;
  const isSpaced = model !== undefined && endsInBlankLine(tx, model);
  return splitAtBreaks(inQuoteStyle(tx.document, text)).flatMap((typed) => {
    const paragraph = directed(tx, indented(template, plainOf(typed)), plainOf(typed));
    const content = model ? withQuotedEntry(tx, model.block, typed) : typed;
    const plain = plainOf(content);
    if (!runIn) {
      const { base, spans } = lookOf(tx, template, plain);
      const own = base ? runLike(tx, base) : (run?.clone() ?? element("w:rPr"));
      for (const property of template.inheritedRun ?? [])
        if (!own.child(property.name)) setProperty(own, property.clone());
      const ending = isSpaced && !isBlank(plain) && !/\n\s*$/.test(plain.slice(-9)) ? [{ text: "\n" }] : [];
      return newParagraph(tx, [...withAccents(content, spans), ...ending], paragraph, own, numberField);
    }
    const length = headingLengthIn(plain, runIn.heading);
    const isUncut = length === plain.length || length === (typedLabelOf(plain)?.textStart ?? 0);
    if (isUncut && mayBeHeading(plain) && !/[.,;:]\s*$/.test(plain))
      return newParagraph(tx, content, paragraph, runIn.run, numberField);
    const heading = newParagraph(tx, sliceOf(content, 0, length), paragraph, runIn.run, numberField);
    endInSeparator(heading);
    const spans = model ? new PhraseAccents(tx, model.block).spansIn(plain, length) : [];
    const body = sliceOf(withAccents(content, spans), length, plain.length);
    return [heading, newParagraph(tx, body, directed(tx, runIn.paragraph, plain), run)];
  });
}

function lookOf(tx: Transaction, { model, termsNear }: ParagraphTemplate, text: string): TextLook {
  if (model && !isBlank(text)) return paragraphLookOf(tx, model, text);
  return { base: undefined, spans: termsNear ? new PhraseAccents(tx, termsNear).spansIn(text, 0) : [] };
}

/** In twips: Word's usual distance between tab stops. */
const TAB_WIDTH = 720;

/** Where the model indents its first line with tabs and the text brings none, a `w:pPr` that indents it as far. */
function indented({ paragraph, model }: ParagraphTemplate, text: string): Element {
  const tabs = /^\t{1,3}(?=\S)/.exec(model?.block.text ?? "")?.[0].length;
  const indent = paragraph.child("w:ind");
  const isSet = ["w:firstLine", "w:hanging"].some((name) => integerOf(indent?.attribute(name)));
  if (!model || !tabs || isSet || !/^\S/.test(text) || paragraph.child("w:numPr") || typedLabelOf(model.block.text))
    return paragraph;
  const copy = paragraph.clone();
  const stated = copy.child("w:ind") ?? setProperty(copy, element("w:ind"));
  stated.set("w:hanging", undefined).set("w:firstLine", String(tabs * TAB_WIDTH));
  return copy;
}

/** A `w:pPr` for a paragraph that runs the way its text does. */
function directed({ document }: Transaction, properties: Element, text: string): Element {
  const stated = properties.child("w:bidi");
  const inherited = document.styles.paragraphStyle(properties.value("w:pStyle")).rightToLeft ?? false;
  const wanted = isRightToLeft(text);
  if (wanted === undefined || wanted === (stated ? isOn(stated) : inherited)) return properties;
  const turned = properties.clone();
  setProperty(turned, valued("w:bidi", wanted ? undefined : 0));
  return turned;
}

/** Puts the term that opens a definition in quotation marks, if all the definitions around it have theirs so. */
function withQuotedEntry(tx: Transaction, near: Block, text: NewText): NewText {
  const plain = plainOf(text);
  const isTermCell = near.cell?.column === 0 && cellNamingsIn(near.text, false).length === 1;
  const [name] = isTermCell ? cellNamingsIn(plain, true) : namesIn(plain).filter(({ kind }) => kind === "entry");
  if (!name || quotedNamesIn(plain).some(({ outer }) => outer.start <= name.start)) return text;
  const entries = isTermCell
    ? quotedNamesIn(near.text).map((quoted) => ({ name: quoted, text: near.text }))
    : new PhraseAccents(tx, near).entries();
  const [model] = entries;
  if (!model || entries.some(({ name: { outer, start } }) => outer.start === start)) return text;
  const { start, end, outer } = model.name;
  return [
    ...sliceOf(text, 0, name.start),
    { text: model.text.slice(outer.start, start) },
    ...sliceOf(text, name.start, name.end),
    { text: model.text.slice(end, outer.end).replace(/^[,.:]/, "") },
    ...sliceOf(text, name.end, plain.length),
  ];
}

function newParagraph(
  tx: Transaction,
  text: NewText,
  properties: Element,
  run: Element | undefined,
  numberField?: ParagraphTemplate["numberField"],
): Element {
  const content = numberField ? [{ text: numberField.gap }, ...text] : text;
  const lead = numberField?.lead ? [{ text: numberField.lead }] : [];
  const number = numberField ? [...newRuns(tx, lead, run), ...fieldRuns(run, numberField.code, [])] : [];
  const paragraph = tx.newParagraph([properties.clone()]);
  insertRuns(tx, { parent: paragraph, before: undefined }, [...number, ...newRuns(tx, content, run)]);
  expectNewText(tx, [paragraph], plainOf([...lead, ...content]));
  return paragraph;
}
