import type { Counting } from "../../text/labels.js";
import { isWordFor } from "../../text/outline-words.js";
import { firstIndex } from "../../text/sequence.js";
import type { ClauseLabel } from "./clause-labels.js";
import type { OutlineParagraph } from "./outline-paragraphs.js";

/**
 * `numbered` is `4` or `4.2`, `item` is `(a)`, and `division` a schedule, annex or part. A `series` has no label:
 * it is a run of clauses that starts again from 1, as a second set of terms in one file does.
 */
export type ClauseKind = "numbered" | "item" | "division" | "series";

/** A node of the outline. It covers the paragraphs from `index` up to `end`. */
export class Clause {
  /** That of its first paragraph. */
  readonly id: string;
  index: number;
  end = 0;
  /** Its position among the outline's clauses. */
  order = 0;
  /** Its whole number within its scope, such as `4.2(a)`. A division's is the `2` of `Schedule 2`. */
  number: string;
  /** The number as `keyOf` gives it. */
  key: string;
  /** For an item, how its list counts and where it stands in it. A series is counted too. */
  counting: Counting | undefined = undefined;
  count = 0;

  constructor(
    readonly kind: ClauseKind,
    readonly label: ClauseLabel,
    readonly parent: Clause | undefined,
    /** For an item, the one that it lies in if that runs on from its parent's label: the `(a)` of `4.2 (a) The`. */
    readonly runInItem = "",
    /** The same clause in an earlier outline, if it is known to have kept its number. */
    former?: Clause,
  ) {
    this.index = label.index;
    this.id = former?.id ?? label.paragraph.record.id;
    if (former) {
      this.number = former.number;
      this.key = former.key;
      this.counting = former.counting;
      this.count = former.count;
      return;
    }
    const { lead } = this;
    this.number = lead ? `${lead.number}${runInItem}(${label.parts[0]})` : label.written.number;
    this.key = lead ? `${lead.key}${runInItem ? `.${runInItem.slice(1, -1)}` : ""}.${label.parts[0]}` : label.key;
  }

  get paragraph(): OutlineParagraph {
    return this.label.paragraph;
  }

  get isTyped(): boolean {
    return !this.label.paragraph.number;
  }

  /** Whether numbering starts afresh in it. */
  get isScope(): boolean {
    return this.kind === "division" || this.kind === "series";
  }

  /** The innermost division or series around it. Nothing for the body's clauses. */
  get scope(): Clause | undefined {
    return this.parent?.scopeOfText;
  }

  /** The scope that its text lies in, which for a division or a series is itself. */
  get scopeOfText(): Clause | undefined {
    return this.isScope ? this : this.scope;
  }

  /** For an item, the clause whose number leads its own: the `4.2` of `4.2(a)`. */
  get lead(): Clause | undefined {
    return this.kind === "item" && !this.parent?.isScope ? this.parent : undefined;
  }

  /** The clause that its list lies in. Numbered clauses may count on through the parts that group them. */
  get listParent(): Clause | undefined {
    let { parent } = this;
    while (parent?.isPart && this.kind === "numbered") parent = parent.parent;
    return parent;
  }

  /** How many clauses lie around it within its scope. A scope's own is -1. */
  get depth(): number {
    return this.isScope ? -1 : (this.parent?.depth ?? -1) + 1;
  }

  /** The word of a division's name, as `singularOf` gives it. */
  get word(): string | undefined {
    return this.kind === "division" ? this.label.word : undefined;
  }

  /** Whether it is a part or a chapter, which groups clauses and is no attachment. */
  get isPart(): boolean {
    return isWordFor("parts", this.word);
  }

  /** Whether it is a schedule, an exhibit or an annex. */
  get isAttachment(): boolean {
    return this.kind === "division" && !this.isPart;
  }

  /** The outermost attachment that it is or lies in. */
  get attachment(): Clause | undefined {
    return this.scope?.attachment ?? (this.isAttachment ? this : undefined);
  }

  /** Whether nothing but parts lies around it. */
  get isInBody(): boolean {
    const { scope } = this;
    return !scope || (scope.isPart && scope.isInBody);
  }

  contains(index: number): boolean {
    return index >= this.index && index < this.end;
  }
}

/** The text of a label's paragraph, after the label. The steps towards an outline ask `labelWords` instead. */
export const wordsAfter = ({ paragraph, written }: ClauseLabel): string =>
  paragraph.record.text.slice(written.textStart);

/** Whether a label goes on to name what it is attached to, as `Schedule 1 to the Note` does. */
export const namesItsHost = (label: ClauseLabel): boolean => /^to\b/i.test(wordsAfter(label));

const NEAR = 12;

/**
 * Of clauses in order, the first and those nearest to a paragraph. It bounds the work where thousands share a number.
 */
export function around(clauses: readonly Clause[], index: number): readonly Clause[] {
  if (clauses.length <= 2 * NEAR) return clauses;
  const low = firstIndex(clauses.length, (i) => i > 0 && (clauses[i] as Clause).index >= index);
  return [clauses[0] as Clause, ...clauses.slice(Math.max(1, low - NEAR), low + NEAR)];
}
