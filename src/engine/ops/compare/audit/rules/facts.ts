// An audit reads all XML as facts, which it can compare without knowing what they mean.
import type { Element } from "../../../../../ooxml/element.js";

/**
 * Values by path, such as `paragraph/ind@left`. An element's `w:val` has the element's own path. A key that starts
 * with `~` is never compared: it tells rules about the surroundings.
 */
export type ComparedFacts = ReadonlyMap<string, string>;

export const NO_FACTS: ComparedFacts = new Map();

/** The last step of the namespaces that drawings and properties use, with the usual prefix of each. */
const PREFIXES: Readonly<Record<string, string>> = {
  "2010/wordprocessingShape": "wps",
  "2010/wordprocessingGroup": "wpg",
  "2010/wordprocessingCanvas": "wpc",
  "2010/wordprocessingDrawing": "wp14",
  "2006/picture": "pic",
  "drawingml/picture": "pic",
  "office:office": "o",
  "office:word": "w10",
};

/** A name as paths spell it: WordprocessingML's own have no prefix, and one in no namespace has an empty one. */
export function shortName(name: string): string {
  if (name.startsWith("w:")) return name.slice(2);
  if (!name.includes(":")) return `:${name}`;
  return name.replace(/^\{(.*)\}/, (_, uri: string) => {
    const isOffice =
      /^(urn:schemas-microsoft-com:|http:\/\/(schemas\.(microsoft\.com|openxmlformats\.org)|purl\.oclc\.org)\/)/.test(
        uri,
      );
    const known = isOffice
      ? (PREFIXES[
          uri
            .split(/[/:]/)
            .slice(-2)
            .join(uri.startsWith("urn:") ? ":" : "/")
        ] ?? "ms")
      : undefined;
    return known ?? `{${uri.replaceAll("/", " ")}}`;
  });
}

const SWITCHES: ReadonlyMap<string, string> = new Map([
  ["true", "1"],
  ["on", "1"],
  ["false", "0"],
  ["off", "0"],
]);

/** A path that occurs again keeps all its values, in order. */
export function addFact(facts: Map<string, string>, key: string, value: string): void {
  const known = facts.get(key);
  facts.set(key, known === undefined ? value : `${known}|${value}`);
}

export interface Flattening {
  /** Whether it has dealt with an element itself. */
  readonly takes?: (element: Element, path: string) => boolean;
  /** What an attribute stands for. Undefined leaves it out. */
  readonly meaningOf?: (name: string, value: string, element: Element) => string | undefined;
  /** The path of a child, where its whole ancestry would say too much. */
  readonly pathOf?: (child: Element) => string;
}

/** Adds every attribute, text and element of `element` to `facts`. One that states nothing has the value `1`. */
export function flatten(
  element: Element,
  path: string,
  facts = new Map<string, string>(),
  how: Flattening = {},
): Map<string, string> {
  if (how.takes?.(element, path)) return facts;
  const attributes = Object.entries(element.attributes());
  for (const [name, stated] of attributes) {
    const value = how.meaningOf ? how.meaningOf(name, stated, element) : stated;
    const key =
      name === "w:val"
        ? path
        : `${path}@${name.includes(":") || element.name.startsWith("w:") ? shortName(name) : name}`;
    if (value !== undefined) addFact(facts, key, SWITCHES.get(value) ?? value);
  }
  const text = element.first ? "" : element.text;
  if (text.trim() !== "") addFact(facts, `${path}#text`, text);
  else if (attributes.length === 0 && !element.first) addFact(facts, path, "1");
  for (let child = element.first; child; child = child.next)
    flatten(child, how.pathOf?.(child) ?? `${path}/${shortName(child.name)}`, facts, how);
  return facts;
}

/** A string that is equal for elements with the same names, attributes and text in the same order. */
export function spellingOf(element: Element | undefined): string {
  if (!element) return "";
  const content = element.first ? element.children.map(spellingOf).join("") : JSON.stringify(element.text);
  return `<${element.name}${JSON.stringify(Object.entries(element.attributes()).sort())}${content}>`;
}

/** A key for remembering what was worked out from an element. It is quicker than its spelling, and differs more often. */
export function markupKeyOf(element: Element | undefined): string {
  if (!element?.source || element.dirty) return spellingOf(element);
  const markup = element.parsedMarkup;
  // The same bytes say something else where a prefix is bound anew.
  return `${element.scope?.uri("w")?.length}${element.scope?.parent?.parent ? spellingOf(element) : markup}`;
}

/** A fact as a number, or `otherwise` if it is absent. One that is no number is NaN, which passes no test. */
export const numberIn = (facts: ComparedFacts, key: string, otherwise = 0): number =>
  Number(facts.get(key) ?? otherwise);
