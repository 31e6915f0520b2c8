import { ReviewMode } from "../../gen/morph/v1/content_pb.js";
import { ErrorCode } from "../../gen/morph/v1/errors_pb.js";
import { escapeRegExp } from "../engine/text/escape-regexp.js";
import { reviews } from "./api.js";
import { button, form, h } from "./dom.js";
import { describeFailure } from "./failures.js";
import type { LiveReview } from "./live-review.js";
import type { Paper } from "./paper.js";
import { ParagraphText, type Reading } from "./paragraph-text.js";

const PAUSE_MS = 150;
const MOST_MATCHES = 2000;
const MOST_CLAUSES = 4;
/** What may be a clause's address: it has a number, or ends in a letter or a numeral by itself. */
const ADDRESS = /^.{0,60}(?:\p{N}.{0,20}|\s(?:[A-Z]|[IVXL]+))$/iu;
/** A keyboard's signs find the printer's. */
const ALIKE: Record<string, string> = { '"': '["“”„«»]', "'": "['‘’]", "-": "\\p{Pd}", " ": "\\s+" };

const patternOf = (query: string): RegExp =>
  new RegExp(
    escapeRegExp(query)
      .replace(/\s+/g, " ")
      .replace(/["' -]/g, (sign) => ALIKE[sign] as string),
    "giu",
  );

/** Finds words in the final and the original text, and clauses by their numbers. */
export class FindBar {
  readonly #input = h("input", {
    type: "search",
    placeholder: "Find words or a clause",
    "aria-label": "Find words or a clause",
    input: () => this.#later(),
    keydown: (event) => this.#onKey(event as KeyboardEvent),
  });
  readonly #count = h("span", { class: "count", role: "status" });
  readonly #clauses = h("span", { class: "clauses" });
  readonly element = form(
    { class: "find", role: "search" },
    () => this.#enter(),
    this.#input,
    this.#clauses,
    this.#count,
    button("↑", () => this.#step(-1), { "aria-label": "Previous match" }),
    button("↓", () => this.#step(1), { "aria-label": "Next match" }),
  );
  readonly #texts = new WeakMap<HTMLElement, ParagraphText[]>();
  #matches: Range[] = [];
  #at = -1;
  #query = "";
  #clausesFound: Promise<void> = Promise.resolve();
  #hasJumped = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly live: LiveReview,
    private readonly paper: Paper,
  ) {}

  focus(): void {
    this.#input.focus();
    this.#input.select();
  }

  /** Finds the same words in the text as it is now. */
  show(): void {
    const pattern = this.#query && patternOf(this.#query);
    this.#matches = [];
    for (const paragraph of pattern ? this.paper.paragraphs : []) {
      if (this.#matches.length < MOST_MATCHES) this.#matches.push(...this.#matchesIn(paragraph, pattern as RegExp));
    }
    this.#at = Math.min(this.#at, this.#matches.length - 1);
    CSS.highlights.set("found", new Highlight(...this.#matches));
    this.#showCurrent();
  }

  #matchesIn(paragraph: HTMLElement, pattern: RegExp): Range[] {
    const readings: Reading[] = paragraph.querySelector("ins, del") ? ["final", "original"] : ["final"];
    const texts = this.#texts.get(paragraph) ?? readings.map((reading) => new ParagraphText(paragraph, reading));
    this.#texts.set(paragraph, texts);
    const byStart = (a: Range, b: Range): number => a.compareBoundaryPoints(Range.START_TO_START, b);
    return texts
      .flatMap((each) =>
        [...each.text.matchAll(pattern)].map(({ index, 0: found }) => each.rangeOf(index, index + found.length)),
      )
      .sort(byStart)
      .filter((range, at, all) => at === 0 || byStart(all[at - 1] as Range, range) !== 0);
  }

  #showCurrent(): void {
    const [current, { length }] = [this.#matches[this.#at], this.#matches];
    CSS.highlights.set("current", new Highlight(...(current ? [current] : [])));
    const none = this.live.shown.reviewMode === ReviewMode.REDLINE ? "No match" : "No match in this view";
    const total = `${length}${length >= MOST_MATCHES ? "+" : ""}`;
    this.#count.textContent = !this.#query
      ? ""
      : length === 0
        ? none
        : current
          ? `${this.#at + 1} of ${total}`
          : `${total} found`;
  }

  #later(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#search(), PAUSE_MS);
  }

  #search(): void {
    const query = this.#input.value.trim();
    if (query === this.#query) return;
    [this.#query, this.#at, this.#hasJumped] = [query, -1, false];
    this.show();
    this.#clauses.replaceChildren();
    if (ADDRESS.test(query)) this.#clausesFound = this.#findClauses(query);
  }

  async #findClauses(clause: string): Promise<void> {
    const found = await reviews.getOutline({ ...this.live.reading, clause }).then(
      ({ entries }) => entries.map(({ nodeId, clause }) => ({ blockId: nodeId, clause })),
      (thrown) => {
        const { code, detail } = describeFailure(thrown);
        return code === ErrorCode.AMBIGUOUS_MATCH ? (detail?.candidates ?? []) : [];
      },
    );
    const links = found
      .slice(0, MOST_CLAUSES)
      .map((each) => button(`Go to ${each.clause}`, () => this.paper.goTo(each.blockId, "start")));
    if (clause === this.#query) this.#clauses.replaceChildren(...links);
  }

  /** The first Enter goes to the clause, if there is one, and each other to the next match. */
  async #enter(): Promise<void> {
    this.#search();
    await this.#clausesFound;
    const clause = this.#hasJumped ? null : this.#clauses.querySelector("button");
    this.#hasJumped = true;
    if (clause) clause.click();
    else this.#step(1);
  }

  #step(by: 1 | -1): void {
    this.#search();
    const { length } = this.#matches;
    if (length === 0) return;
    this.#at = (Math.max(this.#at, by < 0 ? 0 : -1) + by + length) % length;
    this.#showCurrent();
    this.#matches[this.#at]?.startContainer.parentElement?.scrollIntoView({ block: "center" });
  }

  /** Esc selects the match, so that she can edit it or comment on it without a mouse. */
  #onKey(event: KeyboardEvent): void {
    const match = this.#matches[this.#at];
    if (event.key === "Enter" && event.shiftKey) this.#step(-1);
    else if (event.key === "Escape" && match) {
      this.paper.element.focus({ preventScroll: true });
      getSelection()?.setBaseAndExtent(match.startContainer, match.startOffset, match.endContainer, match.endOffset);
    } else return;
    event.preventDefault();
  }
}
