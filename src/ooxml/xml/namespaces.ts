import { escapeAttribute } from "./text.js";

const TRANSITIONAL = "http://schemas.openxmlformats.org";
const STRICT = "http://purl.oclc.org/ooxml";
const WORD = "http://schemas.microsoft.com/office/word";

/** Our alias for each namespace that we know, with its Transitional URI and, where it differs, its Strict one. */
const URIS: Record<string, readonly [string, string?]> = {
  w: [`${TRANSITIONAL}/wordprocessingml/2006/main`, `${STRICT}/wordprocessingml/main`],
  r: [`${TRANSITIONAL}/officeDocument/2006/relationships`, `${STRICT}/officeDocument/relationships`],
  m: [`${TRANSITIONAL}/officeDocument/2006/math`, `${STRICT}/officeDocument/math`],
  a: [`${TRANSITIONAL}/drawingml/2006/main`, `${STRICT}/drawingml/main`],
  wp: [`${TRANSITIONAL}/drawingml/2006/wordprocessingDrawing`, `${STRICT}/drawingml/wordprocessingDrawing`],
  ep: [`${TRANSITIONAL}/officeDocument/2006/extended-properties`, `${STRICT}/officeDocument/extendedProperties`],
  op: [`${TRANSITIONAL}/officeDocument/2006/custom-properties`, `${STRICT}/officeDocument/customProperties`],
  mc: [`${TRANSITIONAL}/markup-compatibility/2006`],
  ct: [`${TRANSITIONAL}/package/2006/content-types`],
  rel: [`${TRANSITIONAL}/package/2006/relationships`],
  cp: [`${TRANSITIONAL}/package/2006/metadata/core-properties`],
  dc: ["http://purl.org/dc/elements/1.1/"],
  dcterms: ["http://purl.org/dc/terms/"],
  v: ["urn:schemas-microsoft-com:vml"],
  w14: [`${WORD}/2010/wordml`],
  w15: [`${WORD}/2012/wordml`],
  w16cid: [`${WORD}/2016/wordml/cid`],
  w16cex: [`${WORD}/2018/wordml/cex`],
  w16du: [`${WORD}/2023/wordml/word16du`],
  xml: ["http://www.w3.org/XML/1998/namespace"],
  xmlns: ["http://www.w3.org/2000/xmlns/"],
};

const ALIASES = new Map(Object.entries(URIS).flatMap(([alias, uris]) => uris.map((uri) => [uri, alias])));

/** An unknown namespace is its own alias, in braces. */
export function aliasOf(uri: string): string {
  return ALIASES.get(uri) ?? `{${uri}}`;
}

export function uriOf(alias: string, strict: boolean): string {
  const uris = URIS[alias];
  return uris ? (strict && uris[1]) || uris[0] : alias.slice(1, -1);
}

export function isStrictUri(uri: string): boolean {
  return uri.startsWith(STRICT);
}

/** The attribute that binds a prefix, with the space before it. */
export const declarationOf = (prefix: string, uri: string): string =>
  ` xmlns${prefix && ":"}${prefix}="${escapeAttribute(uri)}"`;

const MOST_URIS = 256;
const seenUris = new Map<string, string>();

/** Each part of each document declares the same few dozen namespaces, which then share their strings. */
function sharedUri(uri: string): string {
  const seen = seenUris.get(uri);
  if (seen === undefined && seenUris.size < MOST_URIS && uri.length < 128) seenUris.set(uri, uri);
  return seen ?? uri;
}

/** The prefixes in force at an element. The default namespace has the empty prefix. */
export class Scope {
  readonly #bindings = new Map<string, string>();

  constructor(readonly parent?: Scope) {
    if (!parent) for (const alias of ["xml", "xmlns"]) this.bind(alias, uriOf(alias, false));
  }

  bind(prefix: string, uri: string): void {
    this.#bindings.set(prefix, sharedUri(uri));
  }

  uri(prefix: string): string | undefined {
    return this.#bindings.get(prefix) ?? this.parent?.uri(prefix);
  }

  prefixes(): Set<string> {
    return new Set([...this.#bindings.keys(), ...(this.parent?.prefixes() ?? [])]);
  }

  /** Attributes are not in the default namespace, so they need a real prefix. */
  prefixOf(alias: string, allowDefault: boolean): string | undefined {
    const isBound = (prefix: string): boolean => aliasOf(this.uri(prefix) ?? "") === alias;
    return isBound(alias) ? alias : [...this.prefixes()].find((prefix) => (allowDefault || prefix) && isBound(prefix));
  }
}
