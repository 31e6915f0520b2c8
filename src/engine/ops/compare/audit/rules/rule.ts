import type { ComparedFacts } from "./facts.js";

/** One fact that differs, among the others of the same text, paragraph, table, picture or part. */
export interface FactChange {
  readonly key: string;
  readonly was: string | undefined;
  readonly now: string | undefined;
  readonly before: ComparedFacts;
  readonly after: ComparedFacts;
  /** Whether it is the look of something whose look says nothing: space, a label, a computed result or a comment. */
  readonly isMinor: boolean;
  /** In lower case, the words of the returned file's field codes, link anchors and data bindings, and in angle brackets what else it refers to. */
  readonly cited: ReadonlySet<string>;
}

/** A rule with no `covers` is applied by name, where the files are read or their structures are compared. */
export interface Rule {
  /** One sentence for the answer and the docs. */
  readonly says: string;
  readonly covers?: readonly Coverage[];
}

/** The keys of facts, and what must hold besides. */
export type Coverage = readonly [keys: RegExp, when?: (change: FactChange) => boolean];

/** Matches whole keys. Spaces separate alternatives, `{a b}` is a choice within one, and `a*` takes all below `a` too. */
export function keys(patterns: string): RegExp {
  const source = patterns
    .trim()
    .replace(/\{([^}]*)\}/g, (_, choices: string) => `(?:${choices.trim().replace(/\s+/g, "|")})`);
  return new RegExp(`^(?:${source.replace(/\s+/g, "|").replaceAll("*", "(?:[@/#].*)?")})$`);
}
