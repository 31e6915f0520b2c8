// One spelling for the field codes and links that programs write in several ways.

import { unescape as percentDecode } from "node:querystring";
import { parseInstruction } from "./instruction.js";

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
export function plainCode(code: string): string {
  const { type } = parseInstruction(code);
  // The first is the type with its arguments, and each other a switch with what follows it.
  const tokens = code.match(/"[^"]*"|\\.|[^\s"\\]+/g) ?? [];
  // A piece of a code may start with a switch or an argument.
  const isWhole = tokens[0]?.toUpperCase() === type;
  const parts = [isWhole ? type : ""];
  for (const token of tokens.slice(Number(isWhole))) {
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

/** The signs that part an address mean something else once they are escaped, so they stay so. */
const unescaped = (address: string): string =>
  address
    .split(/(%(?:2[36BF]|3[DF]))/i)
    .map((part, at) => (at % 2 ? part.toUpperCase() : percentDecode(part)))
    .join("");

/** Programs escape an address, add a slash to a bare host, and keep a fragment in either place. */
export function plainLink(address = "", anchor = ""): string {
  const [page = "", ...fragment] = unescaped(address.trim()).split("#");
  const place = [...new Set([fragment.join("#"), anchor])].filter(Boolean).join("#");
  return page.replace(/^(\w+:\/\/[^/]*)\/$/, "$1") + (place && `#${place}`);
}
