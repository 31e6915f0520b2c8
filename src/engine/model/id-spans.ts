import { firstIndex } from "../text/sequence.js";

type Span<T> = readonly [first: number, value: T];

/** A value for each id. A span is the ids from its first up to the next span's first, and they share a value. */
export class IdSpans<T> {
  #spans: Span<T>[] = [];
  /** The spans in a stored format. */
  text = "";

  /** `spell` gives what is stored of a span after the distance from the one before. */
  constructor(private readonly spell: (first: number, value: T, before: T | undefined) => string) {}

  get lastStart(): number {
    return this.#spans.at(-1)?.[0] ?? 0;
  }

  get last(): T | undefined {
    return this.#spans.at(-1)?.[1];
  }

  /** Undefined for an id before the first span. */
  of(id: number): T | undefined {
    const spans = this.#spans;
    return spans[firstIndex(spans.length, (i) => (spans[i] as Span<T>)[0] > id) - 1]?.[1];
  }

  /** `first` is the highest so far. */
  add(first: number, value: T): void {
    this.text += `${first - this.lastStart}${this.spell(first, value, this.last)},`;
    this.#spans.push([first, value]);
  }

  /** Empties it, and gives what `read` said at the start of each span, at each of these ids, and just after each. */
  takeCutAt<U>(ids: Iterable<number>, read: (id: number) => U): Span<U>[] {
    const starts = new Set([...this.#spans.map(([first]) => first), ...[...ids].flatMap((id) => [id, id + 1])]);
    const spans = [...starts].sort((a, b) => a - b).map((id): Span<U> => [id, read(id)]);
    [this.#spans, this.text] = [[], ""];
    return spans;
  }
}
