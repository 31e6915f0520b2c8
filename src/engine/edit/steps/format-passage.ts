// Turns bold, italics and the like on or off, as tracked changes.

import type { Element } from "../../../ooxml/element.js";
import { blockRanges, type Passage } from "../../model/passage.js";
import { symbolFontsOfRun } from "../../wml/fonts.js";
import { canonical, propertiesOf, setProperty, valued } from "../../wml/properties.js";
import { styleIdOf } from "../../wml/vocabulary.js";
import { claimsOf } from "../transaction/claims.js";
import { runOf, standsAlone } from "../transaction/draft.js";
import { expectFormatting } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { changeProperties } from "./change-properties.js";
import { isolate } from "./split-elements.js";
import { ownInsertion } from "./strike.js";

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
