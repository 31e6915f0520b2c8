// Properties as facts, in one spelling, and how one layer of them lies over another.

import type { Element } from "../../../../../ooxml/element.js";
import { isRsid } from "../../../../wml/vocabulary.js";
import { type ComparedFacts, flatten, shortName } from "../rules/facts.js";
import { BLACK, mixed, type Theme, WHITE } from "./theme.js";

/** The children of properties that are read apart: styles and lists by what they give, and a mark or section as such. */
const READ_APART =
  /^(run\/rStyle|paragraph\/(pStyle|rPr|sectPr|numPr\/(ilvl|numId))|table\/tblStyle|section\/(head|foot)erReference)$/;

/** The properties whose attributes are inherited one by one. */
const INHERITED_IN_PARTS = /^(run\/(rFonts|lang)|paragraph\/(ind|spacing|framePr))$/;

const TWIPS: Readonly<Record<string, number>> = { pt: 20, in: 1440, cm: 566.9, mm: 56.69, pc: 240, pi: 240 };

/** A measure with its unit, or with decimals, as the whole number that it stands for. */
function plainValue(name: string, value: string, { name: owner }: Element): string {
  const [, amount, unit] = /^(-?\d+(?:\.\d+)?)(pt|in|cm|mm|pc|pi|%)?$/.exec(value) ?? [];
  if (amount === undefined || (!unit && !amount.includes("."))) return value;
  const perUnit = unit === "%" ? (name === "w:w" ? 50 : 1) : (TWIPS[unit ?? ""] ?? 1);
  return String(Math.round((Number(amount) * perUnit) / (unit && /^w:(sz|szCs|position|kern)$/.test(owner) ? 10 : 1)));
}

/** What one `w:rPr`, `w:pPr` or the like states, under `scope`. */
export function statedIn(holder: Element | undefined, scope: string, theme: Theme): Map<string, string> {
  const facts = new Map<string, string>();
  if (!holder) return facts;
  const takes = (element: Element, path: string): boolean => {
    if (path !== "paragraph/tabs/tab") return READ_APART.test(path);
    const { "w:pos": position = "", ...others } = element.attributes();
    facts.set(
      `paragraph/tabs/${plainValue("", position, element)}`,
      others["w:val"] === "clear"
        ? "0"
        : Object.values(others)
            .filter((each) => each !== "none")
            .sort()
            .join(" "),
    );
    return true;
  };
  for (const [name, value] of Object.entries(holder.attributes()))
    if (!isRsid(name)) facts.set(`${scope}@${shortName(name)}`, value);
  for (const child of holder.children)
    flatten(child, `${scope}/${shortName(child.name)}`, facts, { takes, meaningOf: plainValue });
  for (const [key, value] of facts) {
    const values = new Set(value.split("|"));
    if (values.size === 1) facts.set(key, [...values].join());
  }
  respell(facts, scope, theme);
  return facts;
}

function respell(facts: Map<string, string>, scope: string, theme: Theme): void {
  const take = (key: string): string | undefined => {
    const value = facts.get(`${scope}/${key}`);
    facts.delete(`${scope}/${key}`);
    return value;
  };
  const put = (key: string, value: string | undefined): void =>
    void (value !== undefined && facts.set(`${scope}/${key}`, value));
  const names = new Set([...facts.keys()].map((key) => key.slice(scope.length + 1).replace(/[@/].*/, "")));
  if (names.has("color"))
    put(
      "color",
      theme.shown(take("color"), take("color@themeColor"), take("color@themeTint"), take("color@themeShade")),
    );
  if (names.has("shd")) {
    const fill = theme.shown(
      take("shd@fill"),
      take("shd@themeFill"),
      take("shd@themeFillTint"),
      take("shd@themeFillShade"),
    );
    const ink = theme.shown(take("shd@color"), take("shd@themeColor"), take("shd@themeTint"), take("shd@themeShade"));
    put("shd", shadingOf(take("shd") ?? "clear", ink, fill));
  }
  for (const script of names.has("rFonts") ? ["ascii", "hAnsi", "eastAsia", "cs"] : []) {
    const themed = take(`rFonts@${script}${script === "cs" ? "theme" : "Theme"}`);
    put(`rFonts@${script}`, themed && (theme.font(themed) ?? themed));
  }
  const hanging = take("ind@hanging");
  put("ind@firstLine", hanging && String(-Number(hanging)));
  put("ind@left", take("ind@start"));
  put("ind@right", take("ind@end"));
  put(
    "jc",
    take("jc")
      ?.replace(/^start$/, "left")
      .replace(/^end$/, "right"),
  );
  if (facts.has("paragraph/spacing@line")) put("spacing@lineRule", take("spacing@lineRule") ?? "auto");
  if (facts.get("cell/vMerge") === "1") put("vMerge", "continue");
  if (facts.get("paragraph/numPr") === "1") take("numPr");
}

/** The one colour that a pattern of ink over a fill comes to. */
function shadingOf(pattern: string, ink: string, fill: string): string {
  if (pattern === "nil") return "auto";
  if (pattern === "clear") return fill;
  const share = pattern === "solid" ? 100 : Number(/^pct(\d+)$/.exec(pattern)?.[1] ?? 50);
  return mixed(ink === "auto" ? BLACK : ink, fill === "auto" ? WHITE : fill, share / 100);
}

const propertyOf = (key: string): string => key.replace(/@.*/, "");

/** Layers of properties, the weakest first, as one. */
export function overlaid(layers: readonly ComparedFacts[]): Map<string, string> {
  const facts = new Map<string, string>();
  for (const layer of layers.filter(({ size }) => size > 0)) {
    const replaced = new Set([...layer.keys()].map(propertyOf).filter((name) => !INHERITED_IN_PARTS.test(name)));
    for (const key of facts.keys()) if (replaced.has(propertyOf(key))) facts.delete(key);
    for (const [key, value] of layer) facts.set(key, value);
  }
  return facts;
}

/** What a property is where nothing states it, if that is not `0`. */
const DEFAULTS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    "run/color": "auto",
    "run/u": "none",
    "run/highlight": "none",
    "run/effect": "none",
    "run/em": "none",
    "run/vertAlign": "baseline",
    "run/w": "100",
    "run/sz": "20",
    "paragraph/jc": "left",
    "paragraph/spacing@line": "240",
    "paragraph/spacing@lineRule": "auto",
    "paragraph/outlineLvl": "9",
    "paragraph/textAlignment": "auto",
    "table/jc": "left",
    "table/tblpPr@horzAnchor": "text",
    "row/jc": "left",
    "row/trHeight@hRule": "atLeast",
    "cell/vAlign": "top",
    "section/type": "nextPage",
    "section/pgSz@orient": "portrait",
    "section/pgNumType@fmt": "decimal",
    "section/footnotePr/numFmt": "decimal",
    "section/endnotePr/numFmt": "lowerRoman",
    "section/footnotePr/numStart": "1",
    "section/endnotePr/numStart": "1",
    "section/footnotePr/numRestart": "continuous",
    "section/endnotePr/numRestart": "continuous",
    "section/cols@num": "1",
    ...Object.fromEntries(["run", "paragraph", "table", "cell"].map((scope) => [`${scope}/shd`, "auto"])),
    ...Object.fromEntries(["paragraph", "cell", "section"].map((scope) => [`${scope}/textDirection`, "lrTb"])),
    ...Object.fromEntries(
      [
        "widowControl",
        "kinsoku",
        "wordWrap",
        "overflowPunct",
        "autoSpaceDE",
        "autoSpaceDN",
        "adjustRightInd",
        "snapToGrid",
      ].map((name) => [`paragraph/${name}`, "1"]),
    ),
  }),
);

/** The switches, and the attributes that are 0 where nothing states them. */
const USUALLY_ZERO =
  /^[^@~]*$|\/(ind|spacing|pgMar|tblLook|tblpPr|framePr)@\w+$|(bdr|Bdr\/\w+|Borders\/\w+)@(sz|space|shadow|frame)$|(?<!pgSz)@w$|@(sep|charSpace|w14:val|w15:val)$/;

/** Takes out what only spells a default. A border of no kind is no border, whatever its other attributes. */
export function withoutDefaults(facts: Map<string, string>): Map<string, string> {
  const absent = new Set(
    [...facts].flatMap(([key, value]) =>
      /(bdr|Bdr\/\w+|Borders\/\w+|\/u)$/.test(key) && /^(nil|none)$/.test(value) ? key : [],
    ),
  );
  for (const [key, value] of facts) {
    const usual = DEFAULTS.get(key) ?? (USUALLY_ZERO.test(key) ? "0" : undefined);
    if (value === usual || (absent.size > 0 && absent.has(propertyOf(key)))) facts.delete(key);
  }
  return facts;
}
