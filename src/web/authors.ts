const COLOURS = 8;

interface Badge {
  readonly colour: number;
  readonly initials: string;
}

const badges = new Map<string, Badge>();
const takers = new Map<string, number>();

export const nameOf = (author: string): string => author.trim() || "Unknown author";

function badgeOf(author: string): Badge {
  const words = nameOf(author).match(/[\p{L}\p{N}][\p{L}\p{N}'’]*/gu) ?? ["?"];
  const letters = words
    .slice(0, 2)
    .map(([letter = ""]) => letter.toUpperCase())
    .join("");
  const count = (takers.get(letters) ?? 0) + 1;
  takers.set(letters, count);
  return { colour: badges.size % COLOURS, initials: count > 1 ? letters + count : letters };
}

/** The attributes that mark something as an author's: a colour, and initials that nobody else on the page has. */
export function markedBy(author: string): { "data-colour": number; "data-initials": string } {
  const badge = badges.get(author) ?? badgeOf(author);
  badges.set(author, badge);
  return { "data-colour": badge.colour, "data-initials": badge.initials };
}
