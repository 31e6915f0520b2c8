import { type Element, element } from "../../../ooxml/element.js";
import { isSymbolFont } from "../../text/bullets.js";
import { byDirection, isRightToLeft } from "../../text/direction.js";
import { atomsOf } from "../../wml/atoms.js";
import { CHARACTERS, withText } from "../../wml/characters.js";
import { fontStylesOf, symbolFontsOf } from "../../wml/fonts.js";
import { newPageBreak } from "../../wml/page-breaks.js";
import { plainCopy, setProperty, valued } from "../../wml/properties.js";
import { isOn, readTextFormat } from "../../wml/styles/style-definitions.js";
import { applyAccent } from "../look/accents.js";
import { expectFormatting } from "../transaction/expectations.js";
import type { Transaction } from "../transaction/transaction.js";
import { type NewText, plainOf, type Stretch } from "./new-text.js";

const ELEMENTS = new Map([...CHARACTERS].map(([name, character]) => [character, name]));
const SPECIAL = new RegExp(`([${[...ELEMENTS.keys()].join("")}])`);

export function newRun(runProperties: Element | undefined, content: readonly Element[]): Element {
  return element("w:r", {}, [runProperties?.first ? runProperties.clone() : undefined, ...content]);
}

/** The runs of a complex field around its result. */
export function fieldRuns(
  runProperties: Element | undefined,
  instruction: string,
  result: readonly Element[],
): Element[] {
  const character = (type: string): Element => newRun(runProperties, [element("w:fldChar", { "w:fldCharType": type })]);
  const code = element("w:instrText", { "xml:space": "preserve" }).setText(instruction);
  return [character("begin"), newRun(runProperties, [code]), character("separate"), ...result, character("end")];
}

/** The four runs around the result of the complex field that a simple one stands for. Only those can be tracked. */
export function complexFormOf(simple: Element): Element[] {
  // Word gives an updated result the look of the code.
  const look = atomsOf(simple)[0]?.run.child("w:rPr");
  return fieldRuns(look && plainCopy(look), simple.attribute("w:instr") ?? "", []);
}

/** Turns a simple field into a complex one, and returns the new runs. */
export function expandSimpleField(simple: Element): Element[] {
  const runs = complexFormOf(simple);
  simple.replaceWith([...runs.slice(0, -1), ...simple.children, ...runs.slice(-1)]);
  return runs;
}

/** A `w:rPr` for new text, which would read as other characters in a symbol font. */
export function inTextFont(
  { document }: Transaction,
  runProperties: Element | undefined,
  paragraphStyleId?: string,
): Element | undefined {
  const styles = fontStylesOf(document.main.root);
  if (!symbolFontsOf(runProperties, styles, paragraphStyleId)) return runProperties;
  const properties = runProperties?.clone() ?? element("w:rPr");
  properties.child("w:rFonts")?.remove();
  if (!symbolFontsOf(properties, styles, paragraphStyleId)) return properties;
  const usual = styles?.runTraits().asciiFont;
  const font = usual && !isSymbolFont(usual) ? usual : "Times New Roman";
  setProperty(properties, element("w:rFonts", { "w:ascii": font, "w:hAnsi": font }));
  return properties;
}

/** Runs for one paragraph's worth of new text. `runProperties` is the `w:rPr` that they take. */
export function newRuns(tx: Transaction, text: NewText, runProperties: Element | undefined): Element[] {
  const runs: Element[] = [];
  let linked: Element[] = [];
  const isLineRightToLeft = isRightToLeft(plainOf(text)) ?? isOn(runProperties?.child("w:rtl"));
  text.forEach((stretch, i) => {
    const properties = emphasised(tx, inTextFont(tx, accented(runProperties, stretch)), stretch);
    for (const piece of byDirection(stretch.text, isLineRightToLeft)) {
      const content = piece.text.split(SPECIAL).filter(Boolean);
      const run = newRun(
        directed(properties, piece.isRightToLeft),
        content.map((part) => {
          if (stretch.isPageBreak) return newPageBreak();
          const name = ELEMENTS.get(part);
          return name ? element(name) : withText(element("w:t"), part);
        }),
      );
      for (const name of ["bold", "italic", "underline"] as const)
        if (stretch[name]) expectFormatting(tx, () => readTextFormat(run.child("w:rPr"))[name] === true);
      (stretch.link ? linked : runs).push(run);
    }
    if (!stretch.link || text[i + 1]?.link === stretch.link) return;
    // A `w:hyperlink` cannot be tracked; a field can.
    runs.push(...fieldRuns(runProperties, ` HYPERLINK "${stretch.link}" `, linked));
    linked = [];
  });
  return runs;
}

/** A caller's own emphasis takes the place of an accent, unless it is a part of that accent. */
function accented(
  runProperties: Element | undefined,
  { accent, bold, italic, underline }: Stretch,
): Element | undefined {
  const asked = Object.entries({ "w:b": bold, "w:i": italic, "w:u": underline });
  if (!accent || asked.some(([name, isAsked]) => isAsked && !isOn(accent.get(name)))) return runProperties;
  const properties = runProperties?.clone() ?? element("w:rPr");
  applyAccent(properties, accent);
  return properties;
}

/** Word takes the weight, slant and size of right-to-left text from properties of their own. */
function directed(runProperties: Element | undefined, isRtl: boolean): Element | undefined {
  if (isOn(runProperties?.child("w:rtl")) === isRtl) return runProperties;
  const properties = runProperties?.clone() ?? element("w:rPr");
  for (const name of ["w:b", "w:i", "w:sz"]) {
    const [from, to] = isRtl ? [name, `${name}Cs`] : [`${name}Cs`, name];
    if (properties.child(from) && !properties.child(to)) setProperty(properties, valued(to, properties.value(from)));
  }
  if (isRtl) setProperty(properties, valued("w:rtl"));
  else for (const name of ["w:rtl", "w:cs"]) properties.child(name)?.remove();
  return properties;
}

function emphasised(tx: Transaction, runProperties: Element | undefined, stretch: Stretch): Element | undefined {
  const { bold, italic, underline, link, stated = [] } = stretch;
  if (!bold && !italic && !underline && !link && stated.length === 0) return runProperties;
  const properties = runProperties?.clone() ?? element("w:rPr");
  for (const property of stated) setProperty(properties, property.clone());
  const style = link && tx.document.styles.find("Hyperlink", "character");
  const linkProperties = style
    ? [valued("w:rStyle", style.id)]
    : [valued("w:color", "0563C1"), valued("w:u", "single")];
  const names = [...(bold ? ["w:b", "w:bCs"] : []), ...(italic ? ["w:i", "w:iCs"] : [])];
  for (const property of [...names.map((name) => valued(name)), ...(link ? linkProperties : [])])
    setProperty(properties, property);
  if (underline) setProperty(properties, valued("w:u", "single"));
  return properties;
}
