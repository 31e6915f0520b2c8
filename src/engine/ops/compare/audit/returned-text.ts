import { commonIn, firstIndex, wholeGap } from "../../../text/sequence.js";
import type { TrackedSegment } from "./stream.js";
import { split } from "./tracing.js";

/** A character of a tracked change in the file that came back. */
export interface Character {
  readonly text: string;
  readonly segment: TrackedSegment;
  /** Its offset in the base text, or that of the base character after it. */
  readonly at: number;
  /** Whether its insertion, and its deletion, is one that we sent. */
  isOurInsertion: boolean;
  isOurDeletion: boolean;
}

export const isStruckCharacter = ({ segment }: Character): boolean => segment.deletions.length > 0;

/** A story of the file that came back: its base text, as it reads with every change rejected, and the changes on it. */
export class ReturnedText {
  readonly base: string;
  readonly inserted: Character[] = [];
  /** The deleted characters of the base text. */
  readonly struck: Character[] = [];
  readonly #segments: { segment: TrackedSegment; end: number }[] = [];
  /** The runs that have no text, such as a field's code, by their offset in the base text. */
  readonly #textless = new Map<number, TrackedSegment[]>();
  readonly #insertedText: string;
  /** Our insertions come back in the order that they were sent in. */
  #claimed = 0;

  constructor(segments: readonly TrackedSegment[]) {
    let base = "";
    for (const segment of segments) {
      if (segment.text === "") {
        if (!this.#textless.get(base.length)?.push(segment)) this.#textless.set(base.length, [segment]);
        continue;
      }
      const isInserted = segment.insertions.length > 0;
      for (let i = 0; (isInserted || segment.deletions.length > 0) && i < segment.text.length; i++) {
        const at = base.length + (isInserted ? 0 : i);
        const character = { text: segment.text.charAt(i), segment, at, isOurInsertion: false, isOurDeletion: false };
        (isInserted ? this.inserted : this.struck).push(character);
      }
      if (isInserted) continue;
      base += segment.text;
      this.#segments.push({ segment, end: base.length });
    }
    this.base = base;
    this.#insertedText = this.inserted.map(({ text }) => text).join("");
  }

  textlessAt(offset: number): readonly TrackedSegment[] {
    return this.#textless.get(offset) ?? [];
  }

  segmentAt(offset: number): TrackedSegment | undefined {
    return this.#segments[firstIndex(this.#segments.length, (i) => (this.#segments[i]?.end as number) > offset)]
      ?.segment;
  }

  struckIn(start: number, end: number): Character[] {
    return this.struck.slice(indexAt(this.struck, start), indexAt(this.struck, end));
  }

  /** The insertions at and between two offsets. */
  insertedIn(start: number, end: number): Character[] {
    return this.inserted.slice(indexAt(this.inserted, start), indexAt(this.inserted, end + 1));
  }

  /** A place with the deleted text on both sides of it, as an insertion may stand at either end of that. */
  around(start: number, end: number): [start: number, end: number] {
    let [from, to] = [indexAt(this.struck, start) - 1, indexAt(this.struck, end)];
    for (; this.struck[from]?.at === start - 1; from--) start--;
    for (; this.struck[to]?.at === end; to++) end++;
    return [start, end];
  }

  /** Finds text that we inserted among the insertions of a place: whole, or failing that most of its words. */
  claimInsertion(text: string, start: number, end: number): { characters: Character[]; isWhole: boolean } {
    const from = Math.max(this.#claimed, indexAt(this.inserted, start));
    const offered = this.#insertedText.slice(from, indexAt(this.inserted, end + 1));
    const at = offered.indexOf(text);
    const found = at >= 0 ? Array.from({ length: text.length }, (_, i) => at + i) : sharedOffsets(text, offered);
    const characters = found.map((offset) => this.inserted[from + offset] as Character);
    for (const character of characters) character.isOurInsertion = true;
    this.#claimed = found.length > 0 ? from + (found.at(-1) as number) + 1 : this.#claimed;
    return { characters, isWhole: at >= 0 };
  }

  /** How a stretch of the base text reads with the changes on it accepted. */
  acceptedText(start: number, end: number): string {
    const parts = this.base.slice(start, end).split("");
    for (const { at } of this.struckIn(start, end)) parts[at - start] = "";
    const added = this.insertedIn(start, end).filter((character) => !isStruckCharacter(character));
    for (const { at, text } of added.reverse()) parts[at - start] = text + (parts[at - start] ?? "");
    return parts.join("");
  }
}

const indexAt = (characters: readonly Character[], offset: number): number =>
  firstIndex(characters.length, (i) => (characters[i] as Character).at >= offset);

/** The offsets in `offered` of the words that it shares with `text`, if those are most of `text`. */
function sharedOffsets(text: string, offered: string): number[] {
  const [ours, theirs] = [split(text), split(offered)];
  const shared = new Set(commonIn(ours, theirs, wholeGap(ours, theirs)).map(([, j]) => j));
  const offsets: number[] = [];
  let [at, letters] = [0, 0];
  theirs.forEach((word, j) => {
    for (let i = 0; shared.has(j) && i < word.length; i++) offsets.push(at + i);
    if (shared.has(j)) letters += word.trim().length;
    at += word.length;
  });
  return 2 * letters > text.replace(/\s/g, "").length ? offsets : [];
}
