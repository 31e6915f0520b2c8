// Which `REF` fields show a typed reference exactly as it is written, also after Word has updated them.
import type { Clause } from "../../index/outline/clause.js";
import type { Site } from "../../index/references/reference.js";
import type { Span } from "../../text/patterns.js";

/** The text of a block that one field shows. */
export interface FieldSpan extends Span {
  readonly clause: Clause;
  readonly switches: string;
}

/** What Word shows for a clause's own number, if a list gives it one. It drops the last full stop. */
function labelOf({ paragraph: { number } }: Clause): string | undefined {
  return number && !number.field && !number.isUncertain ? number.label.trim().replace(/\.$/, "") : undefined;
}

/** The clauses whose labels make up a number: `4.2`, `(a)` and `(i)`. */
function chainTo(clause: Clause): Clause[] {
  return clause.lead ? [...chainTo(clause.lead), clause] : [clause];
}

/** Whether Word's "full context" of the last clause is these labels and no more. */
function isFullContext(chain: readonly Clause[]): boolean {
  const [first] = chain as [Clause];
  return chain.every(
    ({ paragraph: { number } }, at) =>
      number?.numId === first.paragraph.number?.numId && number?.level === first.label.parts.length - 1 + at,
  );
}

/** The fields for a reference, or none if Word would write it otherwise. `isFree` says whether text may become one. */
export function fieldSpansOf(
  { block: { text }, start, label }: Site,
  clause: Clause,
  isFree: (span: FieldSpan) => boolean,
): FieldSpan[] {
  const whole = chainTo(clause);
  // A reference may give only its last brackets, or go on to an item that runs within the clause's text.
  const endings = whole.map((_, from) => whole.slice(from));
  const numbersOf = (chain: readonly Clause[]): string[] => chain.map((each) => each.label.written.number);
  const chain = endings.find((each) => label.startsWith(numbersOf(each).join("")));
  const rest = chain && label.slice(numbersOf(chain).join("").length);
  if (!chain || !/^(\(|$)/.test(rest ?? "")) return [];
  let end = start;
  const spans = chain.flatMap((each): FieldSpan | [] => {
    const [shown, { number, word }] = [labelOf(each), each.label.written];
    end += number.length;
    const span = { start: end - number.length, end, clause: each, switches: each.kind === "item" ? "\\n" : "\\r" };
    if (shown === number) return span;
    if (!word || !shown?.endsWith(number)) return [];
    // A label such as "Article 4" comes with its word, unless a switch leaves that out.
    const withWord = { ...span, start: end - shown.length };
    const isSame = text.slice(Math.max(0, withWord.start), end) === shown && isFree(withWord);
    return isSame ? withWord : { ...span, switches: `${span.switches} \\t` };
  });
  if (spans.length < chain.length || !spans.every(isFree)) return [];
  const [first] = spans as [FieldSpan];
  const isOneField = spans.length > 1 && first.switches === "\\r" && isFullContext(chain);
  return isOneField ? [{ start: first.start, end, clause, switches: "\\w" }] : spans;
}
