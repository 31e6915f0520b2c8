// The fields that Word numbers as it lays out the page, and so stores without a result: `AUTONUM`, `AUTONUMLGL`,
// `AUTONUMOUT` and `LISTNUM` (ECMA-376 17.16.5). A `SEQ` has a result once it is updated, and is counted until then.
import type { Element } from "../../../ooxml/element.js";
import { divisionLabelOf, typedLabelOf } from "../../text/cues.js";
import { type Atom, atomsOf } from "../atoms.js";
import { codeOf, fieldsIn } from "../field-scanner.js";
import type { LevelDefinition } from "./levels.js";
import type { List } from "./lists.js";

export interface NumberField {
  readonly code: string;
  /** How many of its paragraph's atoms come before it. */
  readonly at: number;
  /** Whether no words come before it in its paragraph. */
  readonly isLeading: boolean;
  /** The text before it, if that is only the name of a kind of clause, such as `ARTICLE `. */
  readonly lead: string | undefined;
  /** Whether the file stores a result all the same, which is then read as text. */
  readonly hasResult: boolean;
  readonly insertion: boolean;
  readonly deletion: boolean;
}

const NUMBER_FIELD = /^\s*(AUTONUM(LGL|OUT)?|LISTNUM|SEQ)\b/i;

const namesClause = (text: string): boolean =>
  /^\s*\p{L}+\s$/u.test(text) && (typedLabelOf(`${text}1`) ?? divisionLabelOf(`${text}1`)) !== undefined;

/** A paragraph's number fields in order, deleted ones included, if it has any. */
export function numberFieldsIn(paragraph: Element, atoms: readonly Atom[]): NumberField[] | undefined {
  const found: NumberField[] = [];
  const add = (code: string, at: number, own: readonly Atom[]): void => {
    if (!NUMBER_FIELD.test(code)) return;
    const [insertion, deletion] = [!!own[0]?.insertion, !!own[0]?.deletion];
    const before = atoms
      .slice(0, at)
      .map((atom) => (atom.deletion && !deletion ? "" : atom.text))
      .join("");
    const lead = namesClause(before) ? before : undefined;
    const hasResult = own.some(({ text }) => text !== "");
    found.push({ code, at, isLeading: !before.trim(), lead, hasResult, insertion, deletion });
  };
  if (/NUM|SEQ/i.test(atoms.reduce((code, atom) => code + codeOf(atom), "")))
    for (const { field, from, to } of fieldsIn(atoms)) add(field.code, from, atoms.slice(from, to));
  for (let child = paragraph.first; child; child = child.next) {
    const code = child.name === "w:fldSimple" ? (child.attribute("w:instr") ?? "") : "";
    if (!NUMBER_FIELD.test(code)) continue;
    const earlier = paragraph.children.slice(0, paragraph.children.indexOf(child));
    add(code, atoms.filter(({ node }) => earlier.some((each) => each.contains(node))).length, atomsOf(child));
  }
  return found.length > 0 ? found.sort((a, b) => a.at - b.at) : undefined;
}

const FORMATS: Readonly<Record<string, string>> = {
  1: "decimal",
  a: "lowerLetter",
  A: "upperLetter",
  i: "lowerRoman",
  I: "upperRoman",
};

function levelLike(template: string, format: string, index: number): LevelDefinition {
  return { start: 1, format, template, restartBelow: index, isLegal: false, styleId: undefined };
}

/** A list with these labels on the first item of each level. */
function listLike(name: string, samples: string): List {
  const levels = samples.split(" ").map((sample, index) => {
    let level = index - (sample.match(/\w/g) as string[]).length + 1;
    return levelLike(
      sample.replace(/\w/g, () => `%${++level}`),
      FORMATS[sample.replace(/\W/g, "").charAt(0)] as string,
      index,
    );
  });
  return { numId: name, definitionId: name, name, levels, restarts: 0 };
}

export const NUMBER_DEFAULT = listLike("NumberDefault", "1) a) i) (1) (a) (i) 1. a. i.");
const OUTLINE_DEFAULT = listLike("OutlineDefault", "I. A. 1. a) (1) (a) (i) (a) (i)");
const LEGAL_DEFAULT = listLike(
  "LegalDefault",
  Array.from({ length: 9 }, (_, index) => "1.".repeat(index + 1)).join(" "),
);

/** The lists that `LISTNUM` may name in any document. */
export const BUILT_IN_LISTS = [NUMBER_DEFAULT, OUTLINE_DEFAULT, LEGAL_DEFAULT];

const SWITCH_FORMATS = new Map(
  Object.entries({
    arabic: "decimal",
    alphabetic: "Letter",
    roman: "Roman",
    ordinal: "ordinal",
    cardtext: "cardinalText",
    ordtext: "ordinalText",
  }),
);

/** The list that an `AUTONUM`, `AUTONUMLGL` or `AUTONUMOUT` field shows. All three share their counts. A `SEQ` has its own. */
export function autoNumberListOf(type: string, code: string): List {
  const stop = type === "SEQ" || /\\e\b/i.test(code) ? "" : (/\\s\s*"?([^\s"\\])/i.exec(code)?.[1] ?? ".");
  const named = [...code.matchAll(/\\\*\s*(\w+)/g)].map(([, name = ""]) => name).find((name) => !/format$/i.test(name));
  const kind = SWITCH_FORMATS.get(named?.toLowerCase() ?? "arabic") ?? (named as string);
  const format = /^(Letter|Roman)$/.test(kind) ? (/^[a-z]/.test(named ?? "") ? "lower" : "upper") + kind : kind;
  const levels = (type === "AUTONUMOUT" ? OUTLINE_DEFAULT : LEGAL_DEFAULT).levels.map((level, index) => {
    if (type === "AUTONUM" || type === "SEQ") return levelLike(`%${index + 1}${stop}`, format, index);
    return level && type === "AUTONUMLGL" ? { ...level, template: level.template.slice(0, -1) + stop } : level;
  });
  return { numId: "AUTONUM", definitionId: "AUTONUM", levels, restarts: 0 };
}
