/** Tells whether a long text contains a needle of at least `least` characters, mostly without searching it. */
export function containing(text: string, least: number): (needle: string) => boolean {
  const step = Math.ceil(least / 2);
  const pieces = new Set<string>();
  for (let at = 0; at < text.length; at += step) pieces.add(text.slice(at, at + step));
  const isMadeOfPieces = (needle: string, from: number): boolean => {
    for (let at = from; at + step <= needle.length; at += step)
      if (!pieces.has(needle.slice(at, at + step))) return false;
    return true;
  };
  return (needle) => {
    // Wherever it lies, one of its first characters starts a piece.
    for (let from = 0; from < step; from++) if (isMadeOfPieces(needle, from)) return text.includes(needle);
    return false;
  };
}
