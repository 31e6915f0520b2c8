/**
 * The day that a text names, as `2027-03-01`, if it surely names one. `format` is Word's picture of it, such as
 * `dd/MM/yyyy`, which gives the order of its numbers, and `locale` the language of a month's name.
 */
export function dayWritten(text: string, format: string, locale: string): string | undefined {
  const numbers = text.normalize("NFKC").match(/\d+/g) ?? [];
  const named = monthNamed(text, locale);
  const year = numbers.find((each) => each.length === 4);
  const rest = numbers.filter((each) => each.length <= 2).map(Number);
  if (!year || numbers.length !== (named ? 2 : 3) || rest.length !== numbers.length - 1) return undefined;
  const isMonthFirst = numbers[0] === year || /^[^d]*M/.test(format.replace(/d{3,}/g, ""));
  const [month = 0, day = 0] = named ? [named, ...rest] : isMonthFirst ? rest : rest.reverse();
  const date = new Date(Date.UTC(Number(year), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.toISOString().slice(0, 10) : undefined;
}

/** From 1. A name may be cut short to three letters or more, where only one month starts so. */
function monthNamed(text: string, locale: string): number | undefined {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  if (words.length === 0) return undefined;
  const language = /^[a-z]{2,3}(?![a-z])/i.exec(locale)?.[0] ?? "en";
  const [month, rival] = monthNamesIn(language).flatMap((name, at) =>
    words.some((word) => name.startsWith(word)) ? at + 1 : [],
  );
  return rival ? undefined : month;
}

/** In order, and in lower case. */
export function monthNamesIn(language: string): string[] {
  const { format } = new Intl.DateTimeFormat([language, "en"], { month: "long", timeZone: "UTC" });
  return Array.from({ length: 12 }, (_, month) => format(Date.UTC(2000, month)).toLowerCase());
}
