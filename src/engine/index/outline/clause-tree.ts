// Steps three to five of an outline, for a whole document: from its labels to its clauses and their extents.

import type { Clause } from "./clause.js";
import type { ClauseLabel } from "./clause-labels.js";
import { assignExtents } from "./extents.js";
import { nestClauses } from "./nesting.js";
import { cellOf, type OutlineParagraph, type OutlineText } from "./outline-paragraphs.js";
import { slacksOf } from "./roles.js";
import type { NumberSequence, Sequences } from "./sequences.js";
import { paragraphText } from "./wording.js";

/** What the first two steps give. */
export interface LabelledText extends OutlineText {
  readonly labels: readonly ClauseLabel[];
  /** The paragraphs that a contents list names. */
  readonly listed: ReadonlySet<number>;
}

/** Numbers that count on with no doubt, from the paragraph `first` to `last`. */
export interface SteadyRun {
  readonly first: number;
  readonly last: number;
  /** Their sequence. `slack` is how many more members it may safely gain or lose. */
  readonly sequence: { readonly isInner: boolean; readonly slack: number };
}

export interface ClauseTree {
  readonly text: LabelledText;
  readonly clauses: readonly Clause[];
  /** For each paragraph, the `order` of its innermost clause, or -1. */
  readonly owners: Int32Array;
  readonly steadyRuns: readonly SteadyRun[];
}

export function clauseTreeOf(text: LabelledText): ClauseTree {
  const { paragraphs, labels, listed } = text;
  const { clauses, endings, sequences } = nestClauses(text, labels, listed);
  for (const [at, series] of clauses.filter(({ kind }) => kind === "series").entries()) {
    const heading = seriesHeadingOf(paragraphs, series);
    series.count = at + 1;
    if (heading?.headingLevel) series.index = paragraphs.lastIndexOf(heading, series.index);
  }
  const owners = new Int32Array(paragraphs.length).fill(-1);
  assignExtents(text, clauses, endings, owners);
  return { text, clauses, owners, steadyRuns: steadyRunsOf(sequences, listed) };
}

export function seriesHeadingOf(
  paragraphs: readonly OutlineParagraph[],
  { label }: Clause,
): OutlineParagraph | undefined {
  const above = paragraphs.slice(Math.max(0, label.index - 4), label.index);
  const paragraph = above.findLast((each) => !paragraphText.isBlank(each));
  return paragraph && !paragraph.number && !cellOf(paragraph) && !paragraphText.startsWithNumber(paragraph)
    ? paragraph
    : undefined;
}

function steadyRunsOf({ byIndex, forced, isCrowded }: Sequences, listed: ReadonlySet<number>): SteadyRun[] {
  const slacks = [...slacksOf(new Set(byIndex.values()), listed)];
  const sequences = new Map(
    slacks.map(([each, slack]) => [
      each,
      { isInner: each.outer !== undefined, slack: isCrowded ? 0 : Math.max(slack, 0) },
    ]),
  );
  return forced.map(([first, last]) => ({
    first,
    last,
    sequence: sequences.get(byIndex.get(first) as NumberSequence) as SteadyRun["sequence"],
  }));
}
