import { escapeRegExp } from "../../engine/text/escape-regexp.js";
import { MorphError } from "../../errors/morph-error.js";
import { isFixed, type ToolRule } from "./tool-rules.js";

const VARIABLE = /\$(?:\$|([A-Z_][A-Z\d_]*)|\{([A-Z_][A-Z\d_]*)\})/g;

export interface Expansion {
  readonly command: string[];
  /** Puts the variables' names back where their values appear. `isCut` says that the text may end within one. */
  mask(text: string, isCut: boolean): string;
}

/** Expands `$NAME` and `${NAME}` in the page's own elements, and never in the agent's. `$$` is a dollar sign. */
export function expand(rule: ToolRule, command: readonly string[], env: NodeJS.ProcessEnv): Expansion {
  const names = new Map<string, string>();
  const lookUp = (_: string, bare?: string, braced?: string): string => {
    const name = bare ?? braced;
    if (name === undefined) return "$";
    const value = env[name];
    if (value === undefined) {
      throw new MorphError("CAPABILITY_UNAVAILABLE", `The tool needs $${name}, which is not set on the server.`, {
        nextAction: "Ask the server's operator to set it.",
      });
    }
    if (value.trim()) names.set(value.trim(), `$${name}`);
    return value;
  };
  return {
    command: command.map((argument, index) => (isFixed(rule, index) ? argument.replace(VARIABLE, lookUp) : argument)),
    mask(text, isCut) {
      const values = [...names.keys()].sort((a, b) => b.length - a.length);
      if (values[0] === undefined) return text;
      const anyValue = new RegExp(values.map(escapeRegExp).join("|"), "g");
      const masked = text.replace(anyValue, (value) => names.get(value) as string);
      return isCut ? masked.slice(0, -values[0].length) : masked;
    },
  };
}
