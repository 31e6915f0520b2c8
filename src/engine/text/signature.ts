/** Word has no place for an email, so a tracked element or comment is signed `Name <email>`. */
const EMAIL = / <([^<>]+@[^<>]+)>$/;

export const nameIn = (signature: string): string => signature.replace(EMAIL, "");

export const emailIn = (signature: string): string | undefined => signature.match(EMAIL)?.[1];

/** Names that a reader would take for one another have one normal form: no email, spacing or letter case. */
export function normalName(signature: string): string {
  return signature
    .normalize("NFKC")
    .replace(/[\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    .replace(/(?!^)<.*/, "")
    .toUpperCase()
    .toLowerCase();
}

/** Who signs everything in a scrubbed copy. */
export const NEUTRAL_AUTHOR = "Author";
