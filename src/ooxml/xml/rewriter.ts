import type { Element } from "../element.js";
import { declarationOf, Scope, uriOf } from "./namespaces.js";
import { escapeAttribute, escapeText } from "./text.js";

export const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n';

/** The attributes whose values are lists of prefixes, or of names with prefixes. */
const NAMES_PREFIXES = /^(mc:\w+|Requires)$/;

type Spelling = readonly [qualified: string, prefix: string, uri: string];

/**
 * Writes a parsed part from its tree alone, copying no bytes. XML comments, processing instructions, text between
 * elements and unused namespaces are left behind.
 */
export function rewriteXml(root: Element): Buffer {
  return Buffer.from(PROLOG + new Rewriter(root).write(root, root.scope as Scope, root.scope as Scope));
}

class Rewriter {
  readonly #usedPrefixes = new Set<string>();
  readonly #spellings = new Map<Scope, Map<string, Spelling>>();

  constructor(readonly root: Element) {}

  /** `parsed` holds the prefixes that the file had around the element, and `written` those that the output has. */
  write(element: Element, parsed: Scope, written: Scope): string {
    const scope = element.scope ?? parsed;
    let inner = written;
    let rest = "";
    const use = ([qualified, prefix, uri]: Spelling): string => {
      if ((inner.uri(prefix) ?? "") === uri) this.#usedPrefixes.add(prefix);
      else {
        if (inner === written) inner = new Scope(written);
        inner.bind(prefix, uri);
        rest += declarationOf(prefix, uri);
      }
      return qualified;
    };
    const tag = use(this.#spell(element.name, scope, true));
    for (const [name, value] of Object.entries(element.attributes())) {
      if (element === this.root && name === "mc:Ignorable") continue;
      if (NAMES_PREFIXES.test(name)) for (const prefix of prefixesIn(value)) use(["", prefix, scope.uri(prefix) ?? ""]);
      const qualified = name.includes(":") ? use(this.#spell(name, scope, false)) : name;
      rest += ` ${qualified}="${escapeAttribute(value)}"`;
    }
    let content = element.first ? "" : escapeText(element.text);
    for (let child = element.first; child; child = child.next) content += this.write(child, scope, inner);
    if (element === this.root) rest = this.#rootDeclarations(scope) + rest;
    return content === "" ? `<${tag}${rest}/>` : `<${tag}${rest}>${content}</${tag}>`;
  }

  #rootDeclarations(scope: Scope): string {
    const used = this.#usedPrefixes;
    const ignorable = prefixesIn(this.root.attribute("mc:Ignorable") ?? "").filter((prefix) => used.has(prefix));
    const [name, prefix] = this.#spell("mc:Ignorable", scope, false);
    if (ignorable.length > 0) used.add(prefix);
    const bound = [...scope.prefixes()].filter((each) => used.has(each) && each !== "xml");
    const declarations = bound.map((each) => declarationOf(each, scope.uri(each) as string)).join("");
    return ignorable.length > 0 ? `${declarations} ${name}="${ignorable.join(" ")}"` : declarations;
  }

  #spell(name: string, scope: Scope, isElement: boolean): Spelling {
    const known = this.#spellings.get(scope) ?? new Map<string, Spelling>();
    const key = isElement ? name : `@${name}`;
    if (!known.has(key)) this.#spellings.set(scope, known.set(key, spell(name, scope, isElement)));
    return known.get(key) as Spelling;
  }
}

function spell(name: string, scope: Scope, isElement: boolean): Spelling {
  const colon = name.lastIndexOf(":");
  if (colon < 0) return [name, "", ""];
  const alias = name.slice(0, colon);
  const prefix = scope.prefixOf(alias, isElement) ?? alias;
  return [
    prefix ? prefix + name.slice(colon) : name.slice(colon + 1),
    prefix,
    scope.uri(prefix) ?? uriOf(alias, false),
  ];
}

const prefixesIn = (value: string): string[] => value.match(/(?<!\S)[^\s:]+/g) ?? [];
