// The `EQ` field (ECMA-376 17.16.5), in the linear form of other equations.
import { operand, root, scripts } from "./equations.js";

const TOKEN = /\\\*\s*(?:"[^"]*"|[^\s\\]+)\s*|\\([lrbfv]c)\s*\\(.)|\\([a-z]+)\s*(?:-?\d+\s*)?|\\?(.)/gis;
/** Far more than anyone types, and a bound on the work that one field can ask for. */
const DEEPEST = 20;

/** A command with its options, such as `s` and `up`, and the arguments read so far. */
interface Call {
  readonly switches: ReadonlyMap<string, string>;
  readonly values: string[];
}

const CLOSING: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

function formOf({ switches, values }: Call): string {
  const [first = "", second = "", third = ""] = values;
  const [command] = switches.keys();
  const both = switches.get("bc");
  switch (command) {
    case undefined:
      return `(${values.join(",")})`;
    case "f":
      return `${operand(first)}/${operand(second)}`;
    case "r":
      return values.length > 1 ? root(first, second) : root("", first);
    case "s":
      return switches.has("do") ? scripts(first, "") : scripts(second, first);
    case "i": {
      const sign = switches.has("su") ? "∑" : switches.has("pr") ? "∏" : (switches.get("fc") ?? switches.get("vc"));
      return `${sign ?? "∫"}${scripts(first, second)} ${operand(third)}`;
    }
    case "b":
      return `${switches.get("lc") ?? both ?? "("}${values.join(",")}${switches.get("rc") ?? CLOSING[both ?? "("] ?? both}`;
    case "o":
      // Word writes ruby as raised text struck over its base.
      return (values.length > 1 && first.startsWith("^") ? values.slice(1) : values).join("");
    default:
      return values.join(", ");
  }
}

/** `formula` is the field's code after `EQ`. */
export function equationFieldText(formula: string): string {
  const calls: Call[] = [{ switches: new Map(), values: [""] }];
  let switches = new Map<string, string>();
  const write = (text: string): void => {
    const { values } = calls.at(-1) as Call;
    values.push(`${values.pop()}${text}`);
  };
  const close = (): void => {
    const { switches: own, values } = calls.pop() as Call;
    write(formOf({ switches: own, values: values.map((value) => value.trim()) }));
  };
  for (const [token, bracket, sign, name, character] of formula.matchAll(TOKEN)) {
    const option = bracket ?? name;
    if (option) switches.set(option.toLowerCase(), sign ?? "");
    else if (token === "(" && calls.length < DEEPEST) {
      calls.push({ switches, values: [""] });
      switches = new Map();
    } else if (token === ")" && calls.length > 1) close();
    else if ((token === "," || token === ";") && calls.at(-1)?.switches.size) calls.at(-1)?.values.push("");
    else write(character ?? "");
  }
  while (calls.length > 1) close();
  return (calls[0] as Call).values.join("").trim();
}
