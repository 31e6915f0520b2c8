import { type Element, element } from "../../../ooxml/element.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import { requireEditable } from "../../wml/controls.js";
import { symbolFontsOfRun } from "../../wml/fonts.js";
import {
  canonical,
  changeIn,
  currentProperties,
  formerProperties,
  plainCopy,
  propertiesOf,
  setProperty,
  valued,
} from "../../wml/properties.js";
import { runsOn } from "../../wml/separators.js";
import { blockBeside, PARAGRAPH_ID, paragraphMarkOf, sectionBreakOf, styleIdOf } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import { runOf, standsAlone } from "../transaction/draft.js";
import { expectFormatting } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { formattedByOther, formattingInTheWay, othersFormatting, warnOfKept } from "./others-formatting.js";
import { splitParagraphAt, trackParagraphMark } from "./paragraph-marks.js";
import { isolate } from "./split-elements.js";
import { ownInsertion } from "./strike.js";

/**
 * Changes the properties of a run, paragraph, row, cell or table, and records what they were. A second change keeps
 * the first record's snapshot, and returning to the snapshot removes the author's own record. Properties hold one
 * record only, so another's is refused.
 */
export function changeProperties(tx: Transaction, holder: Element, change: (holder: Element) => void): boolean {
  const record = changeIn(holder);
  // Numbering that is itself a pending insertion says so in the snapshot too, as in Word.
  const former = formerProperties(holder).map((each) => (each.child("w:ins") ? each.clone() : plainCopy(each)));
  const was = canonical(currentProperties(holder));
  const kept = othersFormatting(tx, holder) ? holder.children.map((child) => child.clone()) : undefined;
  change(holder);
  const now = canonical(currentProperties(holder));
  if (now === was) return false;
  if (record && kept) {
    // A comparison carries on after a refusal.
    for (const child of holder.children) child.remove();
    holder.append(kept);
    throw formattedByOther(tx, record);
  }
  requireEditable(holder);
  const isOwn = !record || tx.isOwn(record);
  if (isOwn && now === canonical(former)) {
    record?.remove();
    for (const property of former) if (property.child("w:ins")) setProperty(holder, property);
  } else if (record && isOwn) tx.amend(record);
  else setProperty(holder, tx.trackedElement(`${holder.name}Change`, [tx.renumber(element(holder.name, {}, former))]));
  return true;
}

/** Gives a paragraph other properties as a tracked change. Its paragraph mark and its section stay. */
export function setParagraphProperties(tx: Transaction, paragraph: Element, model: Element | undefined): void {
  if (hasPropertiesOf(paragraph, model)) return;
  changeProperties(tx, propertiesOf(paragraph), (properties) => copyProperties(model, properties));
}

const plainProperties = (model: Element | undefined): Element[] =>
  currentProperties(model).map((property) => plainCopy(property));

export const hasPropertiesOf = (paragraph: Element, model: Element | undefined): boolean =>
  canonical(plainProperties(model)) === canonical(currentProperties(paragraph.child("w:pPr")));

function copyProperties(model: Element | undefined, properties: Element): void {
  const wanted = plainProperties(model);
  for (const property of currentProperties(properties)) property.remove();
  for (const property of wanted) setProperty(properties, property);
}

/**
 * Makes the paragraph that ends a join look as `first` does. If another author has formatted either, it gets a new mark,
 * with a copy of any record of `first`, and its old mark is struck with its own record.
 */
export function inheritProperties(tx: Transaction, paragraph: Element, first: Element): void {
  const model = first.child("w:pPr");
  const record = formattingInTheWay(tx, paragraph, first);
  if (!record || runsOn(paragraph)) {
    setParagraphProperties(tx, paragraph, model);
    return;
  }
  const mustStay = !blockBeside(paragraph, "next") || sectionBreakOf(paragraph) !== undefined;
  if (mustStay) {
    splitParagraphAt(tx, { parent: paragraph, before: undefined });
    warnOfKept(tx, "An empty paragraph", record);
  }
  const properties = propertiesOf(mustStay ? paragraph : replaceParagraphMark(tx, paragraph));
  properties.child("w:pPrChange")?.remove();
  copyProperties(model, properties);
  const inherited = othersFormatting(tx, model);
  if (inherited) setProperty(properties, tx.renumber(inherited.clone()));
}

/** The new mark comes second, so that nothing can later be inserted between the two. Returns its empty paragraph. */
function replaceParagraphMark(tx: Transaction, paragraph: Element): Element {
  const look = plainProperties(paragraphMarkOf(paragraph));
  // It is part of the joined block, so the receipt does not report it as a new one.
  const added = element("w:p", { [PARAGRAPH_ID]: tx.newParagraphId() }, [
    element("w:pPr", {}, [element("w:rPr", {}, look)]),
  ]);
  trackParagraphMark(tx, paragraph, "w:del").addAfter(trackParagraphMark(tx, added, "w:ins"));
  return added;
}

export interface TextFormatChanges {
  readonly bold?: boolean | undefined;
  readonly italic?: boolean | undefined;
  readonly underline?: boolean | undefined;
  readonly strike?: boolean | undefined;
  /** A colour that Word names, or false for none. */
  readonly highlight?: string | false | undefined;
  /** Run properties to state as they are, such as a colour. */
  readonly stated?: readonly Element[] | undefined;
}

/** Those that a run lacks. A symbol keeps its font, as it would be a letter in any other. */
function unstatedIn(run: Element, { stated = [] }: TextFormatChanges): Element[] {
  return stated.filter((wanted) => {
    const own = run.child("w:rPr")?.child(wanted.name);
    if (wanted.name === "w:rFonts" && symbolFontsOfRun(run)) return false;
    return !own || canonical([own]) !== canonical([wanted]);
  });
}

/** For each text format: its elements, the value that turns it on, and the value that overrides a style. */
const TEXT_FORMATS = {
  bold: [["w:b", "w:bCs"], undefined, "0"],
  italic: [["w:i", "w:iCs"], undefined, "0"],
  strike: [["w:strike"], undefined, "0"],
  underline: [["w:u"], "single", "none"],
  highlight: [["w:highlight"], "yellow", "none"],
} as const;

function showsFormats(tx: Transaction, run: Element, styleId: string | undefined, changes: TextFormatChanges): boolean {
  if (unstatedIn(run, changes).length > 0) return false;
  const properties = run.child("w:rPr");
  const shown = tx.document.styles.shownFormat(styleId, properties);
  return (Object.keys(TEXT_FORMATS) as (keyof typeof TEXT_FORMATS)[]).every((format) => {
    const wanted = changes[format];
    if (typeof wanted === "string") return properties?.value("w:highlight") === wanted;
    return wanted === undefined || Boolean(shown[format]) === wanted;
  });
}

/** Turns text formats on or off over a passage. Text that already has the format is left alone. */
export function formatPassage(tx: Transaction, passage: Passage, changes: TextFormatChanges): void {
  if (Object.values(changes).every((change) => change === undefined)) return;
  for (const { block, start, end } of blockRanges(passage)) {
    claimsOf(tx).text({ blocks: [block], start, end });
    const draft = tx.draft(block);
    const styled = [...draft.separators, draft.last];
    const styleIdAt = (run: Element): string | undefined => {
      const at = draft.paragraphs.findIndex((paragraph) => paragraph.contains(run));
      return styleIdOf(styled.find((each) => draft.paragraphs.indexOf(each) >= at));
    };
    const edits = (run: Element): [name: string, property: Element | undefined][] => {
      const properties = run.child("w:rPr");
      const inherited = tx.document.styles.textFormat(styleIdAt(run), properties?.value("w:rStyle"));
      const shown = tx.document.styles.shownFormat(styleIdAt(run), properties);
      return (Object.keys(TEXT_FORMATS) as (keyof typeof TEXT_FORMATS)[]).flatMap((format) => {
        const [wanted, [names, on, off]] = [changes[format], TEXT_FORMATS[format]];
        const isComplexScriptStale =
          properties?.child("w:rtl") && names.some((name) => Boolean(properties.child(name)) !== wanted);
        const isShown =
          typeof wanted === "string" ? properties?.value("w:highlight") === wanted : shown[format] === wanted;
        if (wanted === undefined || (isShown && !(names.length > 1 && isComplexScriptStale))) return [];
        const value = typeof wanted === "string" ? wanted : wanted ? on : off;
        return names.map((name): [string, Element | undefined] => [
          name,
          wanted === inherited[format] ? undefined : valued(name, value),
        ]);
      });
    };
    const shown = draft.between(start, end).filter((slot) => slot.text !== "");
    const text = shown.filter(({ node }) => !standsAlone(node));
    if (text.length < shown.length) tx.warn(`An equation or a symbol field in block ${block.id} keeps its formatting.`);
    expectFormatting(tx, () => text.every(({ node }) => showsFormats(tx, runOf(node), styleIdAt(node), changes)));
    const slots = text.filter(({ node }) => edits(runOf(node)).length + unstatedIn(runOf(node), changes).length > 0);
    for (const run of isolate(tx, slots)) {
      const [wanted, unstated] = [edits(run), unstatedIn(run, changes)];
      const apply = (properties: Element): void => {
        for (const [name, property] of wanted)
          property ? setProperty(properties, property) : properties.child(name)?.remove();
        for (const property of unstated) setProperty(properties, property.clone());
      };
      const own = ownInsertion(tx, run);
      if (own) tx.amend(own);
      if (own && !run.child("w:rPr")?.child("w:rPrChange")) apply(propertiesOf(run, "w:rPr"));
      else changeProperties(tx, propertiesOf(run, "w:rPr"), apply);
      tx.touch(block);
    }
  }
}
