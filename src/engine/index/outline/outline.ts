import { derived } from "../../model/document.js";
import { LONGEST_TITLE } from "../../model/titles.js";
import { divisionLabelOf, introduces, isBlank, typedLabelOf } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { titleCase } from "../../text/labels.js";
import type { Styles } from "../../wml/styles/styles.js";
import type { Clause } from "./clause.js";
import { readClauseLabels } from "./clause-labels.js";
import { assignExtents } from "./extents.js";
import { nestClauses } from "./nesting.js";
import { cellOf, currentOutlineParagraphs, type OutlineParagraph, withNewCues } from "./outline-paragraphs.js";

/** The clauses and schedules of one view of a document. Titles are read when asked for, as wording may change. */
export class Outline {
  readonly clauses: readonly Clause[];
  /** The paragraphs that are entries of a table of contents. */
  readonly contents: ReadonlySet<number>;
  readonly scopes: readonly Clause[];
  readonly #owners: readonly (Clause | undefined)[];
  readonly #byKey: Map<string, Clause[]>;
  readonly #divisions: Map<string, Clause[]>;
  #indexes: Map<string, number> | undefined;

  constructor(
    readonly paragraphs: readonly OutlineParagraph[],
    styles: Styles,
  ) {
    const { labels, contents } = readClauseLabels(paragraphs, styles);
    this.clauses = nestClauses(labels);
    this.contents = new Set(contents);
    this.scopes = this.clauses.filter(({ isScope }) => isScope);
    for (const [at, scope] of this.scopes.filter(({ kind }) => kind === "series").entries()) {
      const heading = this.#headingAbove(scope);
      scope.count = at + 1;
      if (heading?.headingLevel) scope.index = paragraphs.lastIndexOf(heading, scope.index);
    }
    this.#divisions = grouped(this.scopes, ({ word, key }) => (word ? `${word} ${key}` : ""));
    this.#owners = assignExtents(paragraphs, this.clauses);
    this.#byKey = grouped(this.clauses, ({ isScope, key }) => (isScope ? "" : key));
  }

  /** The innermost clause that a paragraph belongs to. */
  ownerOf(index: number): Clause | undefined {
    return this.#owners[index];
  }

  /** The clause that starts at a paragraph. */
  startingAt(index: number): Clause | undefined {
    const owner = this.#owners[index];
    return owner?.index === index ? owner : undefined;
  }

  /** The index of a paragraph, or -1 if this view has none. */
  indexOf(id: string): number {
    if (!this.#indexes) {
      this.#indexes = new Map();
      for (const [index, { record }] of this.paragraphs.entries()) this.#indexes.set(record.id, index);
    }
    return this.#indexes.get(id) ?? -1;
  }

  /** The clauses with this number, in every scope. */
  numbered(key: string): readonly Clause[] {
    return this.#byKey.get(key) ?? [];
  }

  /** The divisions with this word and number, in every scope. */
  divisions(word: string | undefined, key: string): readonly Clause[] {
    return this.#divisions.get(`${word} ${key}`) ?? [];
  }

  /** The full label, which names this clause and no other where the numbering allows. */
  labelOf(clause: Clause): string {
    const { scope, number } = clause;
    if (clause.isScope) return scope ? `${this.labelOf(scope)}, ${this.nameOf(clause)}` : this.nameOf(clause);
    const repeats = ({ key }: Clause): boolean => this.numbered(key)[0]?.scope !== this.numbered(key).at(-1)?.scope;
    // Clauses often run on through the parts of a contract.
    const named = scope?.word === "part" && !repeats(clause) && !this.#startsAgain(scope) ? scope.scope : scope;
    if (!named) return repeats(clause) ? `Clause ${number}` : number;
    return `${this.labelOf(named)}, ${named.kind === "series" ? "clause" : "paragraph"} ${number}`;
  }

  /** `Schedule 2` for a division. A series goes by the heading above it. */
  nameOf(scope: Clause): string {
    const { word = "", number, qualifier = "" } = scope.label.written;
    if (scope.kind === "division") {
      return `${titleCase(/^part /i.test(qualifier) ? word : `${qualifier} ${word}`)} ${number}`.trim();
    }
    const title = this.#headingAbove(scope)?.record.text.trim() ?? "";
    if (/^\p{L}[^,.;:\n\t]{2,60}$/u.test(title)) return title;
    return `List ${scope.count}`;
  }

  #startsAgain(part: Clause): boolean {
    const ones = this.numbered("1");
    return ones.length > 1 && ones.some((one) => one.scope === part);
  }

  #headingAbove({ label }: Clause): OutlineParagraph | undefined {
    const above = this.paragraphs.slice(Math.max(0, label.index - 4), label.index);
    const paragraph = above.findLast(({ record }) => !isBlank(record.text));
    return paragraph && !paragraph.number && !cellOf(paragraph) && !typedLabelOf(paragraph.record.text)
      ? paragraph
      : undefined;
  }

  /** A clause's heading, whether it has a paragraph to itself or runs into the text. Empty if it has none. */
  titleOf(clause: Clause): string {
    if (clause.kind === "series") return this.nameOf(clause);
    const { runInHeading = "", text: whole } = clause.paragraph.record;
    const heading = runInHeading.slice(whole.length - this.textOf(clause).length).trim();
    if (/\p{L}/u.test(heading)) return heading.replace(/(?<!\b[A-Z])[.:]$/, "");
    const text = this.textOf(clause).trim();
    const standsAlone =
      text === "" && (clause.kind === "division" || clause.label.written.word || cellOf(clause.paragraph));
    const below = standsAlone ? this.paragraphs.slice(clause.index + 1, Math.min(clause.index + 3, clause.end)) : [];
    const source =
      below.find((paragraph) => !paragraph.number && !isBlank(paragraph.record.text))?.record.text.trim() ?? text;
    const [title = ""] = source.slice(0, LONGEST_TITLE + 2).split(/(?<!\b[A-Z])\.(?:\s|$)|\n/, 1);
    return title.length > LONGEST_TITLE || introduces(title) ? "" : title.trim().replace(/^\((.*)\)$/, "$1");
  }

  /** The text of a clause's first paragraph, after any typed label. */
  textOf({ paragraph, kind, isTyped }: Clause): string {
    const { text } = paragraph.record;
    if (paragraph.number?.lead) return text.slice(paragraph.number.lead.length);
    return isTyped ? text.slice((kind === "division" ? divisionLabelOf : typedLabelOf)(text)?.textStart) : text;
  }
}

/** It outlasts a change of wording that leaves the cues of each paragraph as they were. */
export const outlineOf = derived(
  "body",
  (document) => new Outline(currentOutlineParagraphs(document), document.styles),
  (outline, changes, { main }) => (withNewCues(changes).some(({ flow }) => flow.part === main) ? undefined : outline),
);
