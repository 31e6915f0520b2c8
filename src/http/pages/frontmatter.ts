import { RE2JS } from "re2js";
import { isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from "yaml";
import { MorphError } from "../../errors/morph-error.js";
import { clipName } from "../../rpc/spelling.js";
import type { RulePart, ToolRule } from "./tool-rules.js";

const OPENING = /^\uFEFF?---[ \t]*\r?\n/;
const CLOSING = /^(---|\.\.\.)[ \t]*\r?$/m;

class Fault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}

/** The tools that a Markdown page declares. `path` names the page in an error. */
export function readTools(path: string, page: string): ToolRule[] {
  const opening = OPENING.exec(page)?.[0];
  if (opening === undefined) return [];
  const rest = page.slice(opening.length);
  const lineCounter = new LineCounter();
  try {
    const end = CLOSING.exec(rest)?.index;
    if (end === undefined) throw new Fault("no later line of --- closes it", -1);
    // In the failsafe schema every value is text, so that `010` and `no` reach a program as they were written.
    const { contents, errors } = parseDocument(rest.slice(0, end), {
      schema: "failsafe",
      lineCounter,
      prettyErrors: false,
    });
    if (errors[0]) throw new Fault(errors[0].message, Math.min(errors[0].pos[0], end - 1));
    const tools = isMap(contents) ? (contents.get("tools", true) as unknown) : undefined;
    if (tools === undefined || (isScalar(tools) && !tools.value)) return [];
    if (!isSeq(tools)) throw faultAt(tools, "tools must be a list");
    return tools.items.map(toRule);
  } catch (fault) {
    if (!(fault instanceof Fault)) throw fault;
    const line = fault.offset < 0 ? 1 : lineCounter.linePos(fault.offset).line + 1;
    throw new MorphError(
      "CAPABILITY_UNAVAILABLE",
      `The frontmatter of ${clipName(path)} is wrong at line ${line}: ${fault.message}.`,
      {
        nextAction: "Ask the server's operator to fix that line. The tools of /morph/README.md still work.",
      },
    );
  }
}

function faultAt(node: unknown, message: string): Fault {
  return new Fault(message, (node as Node).range?.[0] ?? 0);
}

function toRule(node: unknown): ToolRule {
  if (!isSeq(node)) throw faultAt(node, "a tool must be a list, such as [grep, -i, { }]");
  const elements = node.items.map(toElement);
  const isLocked = elements.at(-1) === ";";
  if (isLocked) elements.pop();
  if (typeof elements[0] !== "string" || !elements[0]) throw faultAt(node, "a tool must start with a program's name");
  return { elements, isLocked };
}

function toElement(node: unknown): RulePart {
  if (isScalar(node)) return String(node.value);
  if (isMap(node) && node.items.length === 0) return {};
  const source = isMap(node) && node.items.length === 1 ? node.get("regex") : undefined;
  if (typeof source !== "string") throw faultAt(node, 'an element must be text, { } or { regex: "..." }');
  try {
    return { pattern: RE2JS.compile(source) };
  } catch (error) {
    throw faultAt(node, (error as Error).message);
  }
}
