/** Word has no place for an email, so a tracked element or comment is signed `Name <email>`. */
const EMAIL = / <([^<>]+@[^<>]+)>$/;

export const nameIn = (signature: string): string => signature.replace(EMAIL, "");

export const emailIn = (signature: string): string | undefined => signature.match(EMAIL)?.[1];

/** Who signs everything in a scrubbed copy. */
export const NEUTRAL_AUTHOR = "Author";
