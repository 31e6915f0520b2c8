const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const MARKUP = /&(#?\w+);|<!\[CDATA\[(.*?)\]\]>|<!--.*?-->|<\?.*?\?>|\r\n?/gs;

/** Matches a character that XML 1.0 cannot hold, a lone surrogate included. */
export const FORBIDDEN_IN_XML = /[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;

/** What `&name;` stands for, or undefined if XML does not allow it. */
export function entityValue(name: string): string | undefined {
  if (!/^#(\d+|x[\da-fA-F]+)$/.test(name)) return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : undefined;
  const code = Number(name.replace("#", "0"));
  const value = code <= 0x10ffff ? String.fromCodePoint(code) : "\0";
  return FORBIDDEN_IN_XML.test(value) ? undefined : value;
}

/** Escaped text as it reads. An entity that XML lacks stays as it is. */
export function unescapeText(text: string): string {
  return text.replace(/&(#?\w+);/g, (found, name: string) => entityValue(name) ?? found);
}

export function decodeText(bytes: Buffer, start: number, end: number): string {
  const raw = bytes.toString("utf8", start, end);
  if (!/[&<\r]/.test(raw)) return raw;
  return raw.replace(MARKUP, (found, entity?: string, data?: string) =>
    entity ? (entityValue(entity) ?? found) : (data ?? (found.startsWith("\r") ? "\n" : "")),
  );
}

const SHORT_VALUE_BYTES = 32;
const shortValues = new Array<string>(1024).fill("");

/** The same for an attribute. Short values, such as a style's id, mostly repeat, and then share one string. */
export function decodeValue(bytes: Buffer, start: number, end: number): string {
  if (end - start > SHORT_VALUE_BYTES) return decodeText(bytes, start, end);
  let hash = 0;
  for (let at = start; at < end; at++) {
    const byte = bytes[at] as number;
    if (byte > 127 || byte < 32 || byte === 38) return decodeText(bytes, start, end);
    hash = (hash * 31 + byte) & 0xffffff;
  }
  const slot = hash & (shortValues.length - 1);
  const known = shortValues[slot] as string;
  let isKnown = known.length === end - start;
  for (let at = start; isKnown && at < end; at++) isKnown = known.charCodeAt(at - start) === bytes[at];
  if (!isKnown) shortValues[slot] = bytes.toString("latin1", start, end);
  return shortValues[slot] as string;
}

function escaped(character: string): string {
  return ESCAPES[character] ?? `&#${character.charCodeAt(0)};`;
}

export function escapeText(text: string): string {
  return text.replace(/[&<>\r]/g, escaped);
}

export function escapeAttribute(value: string): string {
  return value.replace(/[&<>"\t\n\r]/g, escaped);
}
