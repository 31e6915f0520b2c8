import { unescape as percentDecode } from "node:querystring";
import { Field } from "../../../../wml/field-scanner.js";
import type { Facts } from "../rules/facts.js";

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

/** A code without its spacing, its needless quotes, and the switches that leave the result's words alone. */
export function plainCode({ code, instruction: { type } }: Field): string {
  const tokens = code.match(/"[^"]*"|\\.|[^\s"\\]+/g) ?? [];
  const plain = [
    type,
    ...tokens
      .slice(1)
      .map((token) => (token.startsWith("\\") ? token.toLowerCase() : token.replace(/^"([^\s\\]+)"$/, "$1"))),
  ].join(" ");
  const spoken = plain.replace(/ \\\* (MERGEFORMAT|ARABIC)\b/gi, "").replace(/REF$/.test(type) ? / \\h\b/g : /$^/, "");
  return spoken.replace(/( \\[a-z])\1+\b/g, "$1");
}

export function linkOf(address = "", anchor = ""): string {
  const [page = "", ...fragment] = percentDecode(address.trim()).split("#");
  const place = anchor || fragment.join("#");
  return page.replace(/^(\w+:\/\/[^/]*)\/$/, "$1") + (place && `#${place}`);
}

/** What the fields around a span add to the facts of its other wrappers. */
export function withFields(wrappers: Facts, open: readonly OpenField[]): Facts {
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
