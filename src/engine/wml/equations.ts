// An equation (ECMA-376 22.1) as one line of text, in which two equations read alike only if they say the same.
import type { Element } from "../../ooxml/element.js";
import { textOf } from "./characters.js";
import { isOn, isTrue } from "./styles/style-definitions.js";
import { chosenIn, isInsertionOrDeletion, isProperties } from "./vocabulary.js";

const SIMPLE = /^([\p{L}\p{M}]+|\p{N}+([.,]\p{N}+)*|.)$/su;

function isBracketed(text: string): boolean {
  let depth = 0;
  for (const [at, character] of text.split("").entries()) {
    depth += Number(character === "(") - Number(character === ")");
    if (depth <= 0) return at > 0 && at === text.length - 1;
  }
  return false;
}

/** In brackets, unless it is one name or number or has them already. */
export const operand = (text: string): string => (SIMPLE.test(text) || isBracketed(text) ? text : `(${text})`);

export const scripts = (below: string, above: string): string =>
  (below && `_${operand(below)}`) + (above && `^${operand(above)}`);

export const root = (degree: string, radicand: string): string =>
  degree ? `root(${degree}, ${radicand})` : `√${operand(radicand)}`;

/** One structure of an equation, such as a fraction. */
interface Structure {
  /** The text of its first argument of this name. */
  text(name: string): string;
  /** The texts of all its arguments of this name. */
  all(name: string): string[];
  /** The value of one of its properties. It is empty if the property has none. */
  property(name: string): string | undefined;
  isOn(name: string): boolean;
}

const STRIKES = ["m:strikeH", "m:strikeV", "m:strikeBLTR", "m:strikeTLBR"];

const withScripts = ({ text }: Structure): string =>
  (text("m:e") && operand(text("m:e"))) + scripts(text("m:sub"), text("m:sup"));

const FORMS: ReadonlyMap<string, (structure: Structure) => string> = new Map(
  Object.entries<(structure: Structure) => string>({
    "m:acc": ({ text, property }) => operand(text("m:e")) + (property("m:chr") ?? "\u0302"),
    "m:bar": ({ text, property }) => `${property("m:pos") === "top" ? "overline" : "underline"}(${text("m:e")})`,
    "m:box": ({ text }) => text("m:e"),
    "m:borderBox": ({ text, isOn }) => `${STRIKES.some(isOn) ? "struck" : "boxed"}(${text("m:e")})`,
    "m:d": ({ all, property }) =>
      (property("m:begChr") ?? "(") + all("m:e").join(property("m:sepChr") ?? "|") + (property("m:endChr") ?? ")"),
    "m:eqArr": ({ all }) => all("m:e").join("; "),
    "m:f": ({ text, property }) =>
      operand(text("m:num")) + (property("m:type") === "noBar" ? "¦" : "/") + operand(text("m:den")),
    "m:func": ({ text }) => text("m:fName") + (isBracketed(text("m:e")) ? text("m:e") : `(${text("m:e")})`),
    "m:groupChr": ({ text, property }) => `${property("m:chr") ?? "⏟"}(${text("m:e")})`,
    "m:limLow": ({ text }) => operand(text("m:e")) + scripts(text("m:lim"), ""),
    "m:limUpp": ({ text }) => operand(text("m:e")) + scripts("", text("m:lim")),
    "m:m": ({ all }) => `matrix(${all("m:mr").join("; ")})`,
    "m:mr": ({ all }) => all("m:e").join(", "),
    "m:nary": ({ text, property, isOn }) => {
      const limits = scripts(isOn("m:subHide") ? "" : text("m:sub"), isOn("m:supHide") ? "" : text("m:sup"));
      return `${property("m:chr") || "∫"}${limits} ${operand(text("m:e"))}`;
    },
    "m:oMathPara": ({ all }) => all("m:oMath").join("\n"),
    "m:phant": ({ text, property, isOn }) =>
      property("m:show") === undefined || isOn("m:show") ? text("m:e") : `phantom(${text("m:e")})`,
    "m:rad": ({ text, isOn }) => root(isOn("m:degHide") ? "" : text("m:deg"), text("m:e")),
    "m:sPre": ({ text }) => `(${scripts(text("m:sub"), text("m:sup"))})${operand(text("m:e"))}`,
    "m:sSub": withScripts,
    "m:sSubSup": withScripts,
    "m:sSup": withScripts,
  }),
);

/** The structures whose first or last operand would run into a letter or digit beside them. */
const OPEN_ENDED = /^m:(f|func|bar|borderBox|m|phant|limLow|limUpp|nary|rad|sPre|sSub|sSubSup|sSup)$/;

/** `isGone` names the tracked elements whose content the view leaves out. */
export function linearForm(node: Element, isGone: (tracked: Element) => boolean): string {
  if (isGone(node) || isProperties(node) || node.name === "w:rt") return "";
  if (node.name === "mc:AlternateContent") return sequenceOf(chosenIn(node) ?? node, isGone);
  if (isOn(node.child("w:rPr")?.child("w:vanish"))) return sequenceOf(node, isGone).replace(/.+/s, "hidden($&)");
  const form = FORMS.get(node.name);
  if (!form) return textOf(node) ?? sequenceOf(node, isGone);
  const properties = node.child(`${node.name}Pr`);
  const texts = new Map<string, string[]>();
  for (const argument of argumentsOf(node, isGone)) {
    const text = linearForm(argument, isGone);
    if (!texts.get(argument.name)?.push(text)) texts.set(argument.name, [text]);
  }
  const isTracked = properties?.child("m:ctrlPr")?.descendants(isGone).length;
  if (isTracked && [...texts.values()].flat().join("") === "") return "";
  const property = (name: string): string | undefined => {
    const stated = properties?.child(name);
    return stated && (stated.attribute("m:val") ?? "");
  };
  return form({
    text: (name) => texts.get(name)?.[0] ?? "",
    all: (name) => texts.get(name) ?? [],
    property,
    isOn: (name) => property(name) === "" || isTrue(property(name)),
  });
}

/** An element's children of the math namespace, through tracked elements and other wrappers. */
function argumentsOf(parent: Element, isGone: (tracked: Element) => boolean): Element[] {
  return parent.children.flatMap((child) => {
    const isWrapper = isInsertionOrDeletion(child);
    return isGone(child) ? [] : isWrapper ? argumentsOf(child, isGone) : child;
  });
}

function sequenceOf(parent: Element, isGone: (tracked: Element) => boolean): string {
  const items = argumentsOf(parent, isGone)
    .map((child) => ({ name: child.name, text: linearForm(child, isGone) }))
    .filter(({ text }) => text !== "");
  return items
    .map(({ name, text }, at) => {
      const [previous, next] = [items[at - 1], items[at + 1]];
      const [before, after] = [previous?.text.slice(-2) ?? "", next?.text ?? ""];
      if (name === "m:f")
        return /[\p{L}\p{N})\]/÷]$/u.test(before) || /^[\p{L}\p{N}([√/÷!%]/u.test(after) ? `(${text})` : text;
      const isApart = previous?.name !== "m:f" && (OPEN_ENDED.test(name) || OPEN_ENDED.test(previous?.name ?? ""));
      return isApart && /[\p{L}\p{N}]$/u.test(before) && /^[\p{L}\p{N}]/u.test(text) ? ` ${text}` : text;
    })
    .join("");
}
