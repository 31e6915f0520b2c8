import { type Element, element } from "../../../../ooxml/element.js";
import { holdsLocalPath, isPublicAddress } from "../../../text/addresses.js";
import { atomKindOf } from "../../../wml/atoms.js";
import { isTextElement, withText } from "../../../wml/characters.js";
import type { Discards } from "../../../wml/discards.js";
import { parseInstruction } from "../../../wml/instruction.js";
import { LOCAL_PATHS } from "./allowed-markup.js";
import type { FieldExtent } from "./field-extents.js";
import type { ScrubReport } from "./report.js";

/** Word would show an error or nothing in these, once what they read is gone. */
const SHOWS_PROPERTY =
  /^(DOCPROPERTY|DOCVARIABLE|INFO|AUTHOR|LASTSAVEDBY|TITLE|SUBJECT|KEYWORDS|COMMENTS|TEMPLATE|REVNUM|EDITTIME|(CREATE|SAVE|PRINT)DATE)$/;
const READS_FILE = /^(INCLUDE(TEXT|PICTURE)?|IMPORT|LINK|DDE(AUTO)?|RD|DATABASE)$/;
const HOLDS_DATA = /^(ADDIN|PRIVATE)$/;

/** What a field's code gives away or depends on, if it may not go out. */
function objectionTo(code: string): string | undefined {
  const { type, target = "" } = parseInstruction(code);
  if (SHOWS_PROPERTY.test(type)) return "fields' links to properties";
  if (HOLDS_DATA.test(type)) return "add-ins' data";
  if (type === "HYPERLINK" || type === "INCLUDEPICTURE")
    return isPublicAddress(target) && !holdsLocalPath(code) ? undefined : LOCAL_PATHS;
  return READS_FILE.test(type) ? LOCAL_PATHS : undefined;
}

/** Turns each field that may not go out into the plain text that it shows. */
export function unlinkFields(fields: readonly FieldExtent[], discards: Discards, report: ScrubReport): void {
  for (const field of fields) {
    const objection = field.codes.map(objectionTo).find(Boolean);
    if (!objection) continue;
    report.removed.add(objection);
    if (field.inCode) turnIntoCode(field);
    for (const node of [...field.characters, ...field.codeNodes])
      if (atomKindOf(node) !== "anchor") discards.discardFromRun(node);
    field.simple?.replaceWith(field.simple.children.filter(({ name }) => name !== "w:fldData"));
  }
}

/** The outer field, such as an `IF` that shows a number on the last page alone, goes on working with the value. */
function turnIntoCode({ resultNodes, characters, inCode }: FieldExtent): void {
  const texts = resultNodes.filter((node) => node.parent && (isTextElement(node) || atomKindOf(node) === "code"));
  const [begin] = characters;
  if (texts.length === 0 && begin) {
    texts.push(element("w:instrText"));
    begin.addBefore(texts[0] as Element);
  }
  const quote = inCode?.isQuoted ? "" : '"';
  texts.forEach((node, i) => {
    const text = (i === 0 ? quote : "") + node.text.replace(/["\\]/g, "\\$&") + (i === texts.length - 1 ? quote : "");
    withText(node.rename(node.ancestor("w:del") ? "w:delInstrText" : "w:instrText"), text);
  });
}
