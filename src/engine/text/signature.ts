/** Word has no place for an email, so a tracked element or comment is signed `Name <email>`. */
const EMAIL = / <([^<>]+@[^<>]+)>$/;

export const nameIn = (signature: string): string => signature.replace(EMAIL, "");

export const emailIn = (signature: string): string | undefined => signature.match(EMAIL)?.[1];

/** For a Latin letter, the Cyrillic, Greek and other characters that look like it in one case or the other. */
const LOOKALIKES = {
  a: "аαɑ",
  b: "вβ",
  c: "с",
  d: "ԁ",
  e: "еε",
  g: "ɡ",
  h: "нһη",
  j: "јϳ",
  k: "кκ",
  l: "iіιӏ1|",
  m: "мμ",
  n: "ν",
  o: "оοօ0",
  p: "рρ",
  q: "ԛ",
  s: "ѕ",
  t: "тτ",
  u: "ս",
  v: "ѵ",
  w: "ԝ",
  x: "хχ",
  y: "уүυ",
  z: "ζ",
  "'": "‘’ʼ`",
  "-": "‐‑‒–—−",
};
const PLAIN = new Map(
  Object.entries(LOOKALIKES).flatMap(([plain, others]) => [...others].map((other) => [other, plain])),
);

/**
 * Names that a reader would take for one another have one normal form: no email, spacing, letter case or look-alike
 * letters. A normal form is its own normal form, so stored ones can be brought up to date.
 */
export function normalName(signature: string): string {
  return signature
    .normalize("NFKC")
    .replace(/[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .replace(/(?!^)<.*/, "")
    .toUpperCase()
    .toLowerCase()
    .normalize("NFD")
    .replace(/./gu, (character) => PLAIN.get(character) ?? character);
}

/** Who signs everything in a scrubbed copy. */
export const NEUTRAL_AUTHOR = "Author";

/** Who signed something and when. Word keeps a date to the minute. */
export const stampOf = ({ author, date }: { readonly author: string; readonly date?: string | undefined }): string =>
  `${author} ${date?.slice(0, 16)}`;
