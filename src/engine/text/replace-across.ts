/** Texts that read as one, with what `find` finds in the whole replaced. A replacement goes where its match starts. */
export function replaceAcross(
  texts: readonly string[],
  find: (whole: string) => Iterable<RegExpExecArray>,
  replacement: string,
): string[] {
  const whole = texts.join("");
  const units = whole.split("");
  for (const { 0: found, index } of find(whole)) units.fill("", index, index + found.length)[index] = replacement;
  let end = 0;
  return texts.map(({ length }) => {
    end += length;
    return units.slice(end - length, end).join("");
  });
}
