import { unescape as percentDecode } from "node:querystring";
import { Field } from "../../../../wml/field-scanner.js";
import type { ComparedFacts } from "../rules/facts.js";

/** The types of field whose results a program may work out afresh as it saves. */
const UPDATED_ON_SAVE =
  /^((PAGE|NOTE|STYLE)?REF|(NUM|SECTION)?PAGES?|(SAVE|PRINT|CREATE)?DATE|TIME|TOC|INDEX|SEQ|LISTNUM|FILENAME|DOCPROPERTY)$/;

/** A field that has begun, and the facts of the thing that stands for its code. */
export interface OpenField {
  readonly field: Field;
  readonly facts: Map<string, string>;
  isInCode: boolean;
}

export const openField = (code?: string): OpenField => ({
  field: new Field(code),
  facts: new Map(),
  isInCode: code === undefined,
});

export const isUpdatedOnSave = ({ field, isInCode }: OpenField): boolean =>
  !isInCode && UPDATED_ON_SAVE.test(field.instruction.type);

/** The types of field whose switches mean the same in any order, but for those that format the result. */
const UNORDERED = /^((PAGE|NOTE|STYLE)?REF|TOC|TC|INDEX|SEQ)$/;

/** Whether a switch, with its argument, leaves the words of a type of field alone. */
const isIdle = (type: string, option: string): boolean =>
  /^\\\* (MERGEFORMAT|ARABIC)$/i.test(option) ||
  (type.endsWith("REF") && option === "\\h") ||
  (type === "TC" && /^\\[^fln]$/.test(option));

/** A date's picture, without the quotes and backslashes around spaces and punctuation. */
const plainPicture = (picture: string): string =>
  picture.replace(/'[^']*'|\\./g, (literal) =>
    /^('[ ,./-]+'|\\[ ,./-])$/.test(literal) ? literal.replace(/['\\]/g, "") : literal,
  );

/** A code without its spacing, its needless quotes, and the switches that leave the result's words alone. */
export function plainCode({ code, instruction: { type } }: Field): string {
  // The first is the type with its arguments, and each other a switch with what follows it.
  const parts = [type];
  for (const token of (code.match(/"[^"]*"|\\.|[^\s"\\]+/g) ?? []).slice(1)) {
    const last = parts.at(-1) as string;
    const word = (last === "\\@" ? plainPicture(token) : token).replace(/^"([^\s\\]+)"$/, "$1");
    if (token.startsWith("\\")) parts.push(token.toLowerCase());
    else parts[parts.length - 1] = `${last} ${word}`;
  }
  const options = parts
    .slice(1)
    .filter((option, at) => !isIdle(type, option) && !(/^\\[a-z]$/.test(option) && option === parts[at]));
  const rankOf = (option: string): number => (/^\\[a-z]/.test(option) ? option.charCodeAt(1) : 255);
  if (UNORDERED.test(type)) options.sort((a, b) => rankOf(a) - rankOf(b));
  return [parts[0], ...options].join(" ");
}

const BOX = "field/ffData/checkBox";

/** A check box shows its default unless it states a tick of its own. */
export function settleTick(facts: Map<string, string>): void {
  if (![...facts.keys()].some((key) => key.startsWith(BOX))) return;
  facts.set(`${BOX}/checked`, facts.get(`${BOX}/checked`) ?? facts.get(`${BOX}/default`) ?? "0");
  facts.delete(`${BOX}/default`);
  facts.delete(BOX);
}

export function linkOf(address = "", anchor = ""): string {
  const [page = "", ...fragment] = percentDecode(address.trim()).split("#");
  const place = anchor || fragment.join("#");
  return page.replace(/^(\w+:\/\/[^/]*)\/$/, "$1") + (place && `#${place}`);
}

/** What the fields around a span add to the facts of its other wrappers. */
export function withFields(wrappers: ComparedFacts, open: readonly OpenField[]): ComparedFacts {
  const facts = new Map(wrappers);
  for (const { field, isInCode } of open) {
    const { type, target, words, switches } = field.instruction;
    if (isInCode) facts.set("field/inCode", "1");
    else if (!field.isLink) facts.set("field/result", facts.get("field/result") ?? type);
    else
      facts.set(
        "link",
        linkOf(target, switches.includes("l") ? (/\\l\s*"?([^"\s]*)/.exec(field.code)?.[1] ?? words.at(-1)) : ""),
      );
  }
  return facts;
}
