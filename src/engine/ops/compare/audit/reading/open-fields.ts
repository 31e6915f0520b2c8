import { Field } from "../../../../wml/field-scanner.js";
import type { OpenField } from "../../../../wml/field-stack.js";
import { plainLink } from "../../../../wml/plain-spelling.js";
import type { ComparedFacts } from "../rules/facts.js";

/** The types of field whose results a program may work out afresh as it saves. */
const UPDATED_ON_SAVE =
  /^((PAGE|NOTE|STYLE)?REF|(NUM|SECTION)?PAGES?|(SAVE|PRINT|CREATE)?DATE|TIME|TOC|INDEX|SEQ|LISTNUM|FILENAME|DOCPROPERTY)$/;

/** A field that has begun, and the facts of the thing that stands for its code. */
export interface AuditedField extends OpenField {
  readonly field: Field;
  readonly facts: Map<string, string>;
}

export const openField = (code?: string): AuditedField => ({
  field: new Field(code),
  facts: new Map(),
  isInCode: code === undefined,
  isSimple: code !== undefined,
});

export const isUpdatedOnSave = ({ field, isInCode }: AuditedField): boolean =>
  !isInCode && UPDATED_ON_SAVE.test(field.instruction.type);

const BOX = "field/ffData/checkBox";

/** A check box shows its default unless it states a tick of its own. */
export function settleTick(facts: Map<string, string>): void {
  if (![...facts.keys()].some((key) => key.startsWith(BOX))) return;
  facts.set(`${BOX}/checked`, facts.get(`${BOX}/checked`) ?? facts.get(`${BOX}/default`) ?? "0");
  facts.delete(`${BOX}/default`);
  facts.delete(BOX);
}

/** What the fields around a span add to the facts of its other wrappers. */
export function withFields(wrappers: ComparedFacts, open: readonly AuditedField[]): ComparedFacts {
  const facts = new Map(wrappers);
  for (const { field, isInCode } of open) {
    const { type, target, words, switches } = field.instruction;
    if (isInCode) facts.set("field/inCode", "1");
    else if (!field.isLink) facts.set("field/result", facts.get("field/result") ?? type);
    else
      facts.set(
        "link",
        plainLink(target, switches.includes("l") ? (/\\l\s*"?([^"\s]*)/.exec(field.code)?.[1] ?? words.at(-1)) : ""),
      );
  }
  return facts;
}
