import type { RE2JS } from "re2js";

/** One place in a declared command: fixed text, or an argument of the agent's, which a pattern may limit. */
export type RulePart = string | { readonly pattern?: RE2JS };

/** A command that a page declares. */
export interface ToolRule {
  readonly elements: readonly RulePart[];
  /** Whether it ends with `;`, and so takes no further arguments. */
  readonly isLocked: boolean;
}

export function matches({ elements, isLocked }: ToolRule, command: readonly string[]): boolean {
  if (command.length < elements.length || (isLocked && command.length > elements.length)) return false;
  return elements.every((element, index) => {
    const argument = command[index] as string;
    return typeof element === "string" ? element === argument : (element.pattern?.matcher(argument).find() ?? true);
  });
}

/** Whether the argument at this place is the page's own text, and not the agent's. */
export function isFixed({ elements }: ToolRule, index: number): boolean {
  return typeof elements[index] === "string";
}

/** The rule as frontmatter writes it. */
export function formOf({ elements, isLocked }: ToolRule): string {
  const written = elements.map((element) => {
    if (typeof element === "string") return /^[\w$./=-]+$/.test(element) ? element : JSON.stringify(element);
    return element.pattern ? `{ regex: ${JSON.stringify(element.pattern.pattern())} }` : "{ }";
  });
  return `[${[...written, ...(isLocked ? [";"] : [])].join(", ")}]`;
}
