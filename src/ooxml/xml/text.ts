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

export function decodeText(bytes: Buffer, start: number, end: number): string {
  const raw = bytes.toString("utf8", start, end);
  if (!/[&<\r]/.test(raw)) return raw;
  return raw.replace(MARKUP, (found, entity?: string, data?: string) =>
    entity ? (entityValue(entity) ?? found) : (data ?? (found.startsWith("\r") ? "\n" : "")),
  );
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
