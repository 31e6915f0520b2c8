/** Tells whether a long text contains a needle of at least `least` characters, mostly without searching it. */
export function containing(text: string, least: number): (needle: string) => boolean {
  const step = Math.ceil(least / 2);
  const pieces = new Set<string>();
  for (let at = 0; at < text.length; at += step) pieces.add(text.slice(at, at + step));
  return (needle) => {
    // Wherever it lies, it covers one of the pieces whole.
    for (let at = 0; at < step; at++) if (pieces.has(needle.slice(at, at + step))) return text.includes(needle);
    return false;
  };
}
