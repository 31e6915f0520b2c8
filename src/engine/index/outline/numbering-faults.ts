import { NumberingFaultKind } from "../../../../gen/morph/v1/references_pb.js";
import { countOf, follows } from "../../text/labels.js";
import { around, type Clause } from "./clause.js";
import type { Outline } from "./outline.js";

export interface NumberingFault {
  readonly kind: NumberingFaultKind;
  readonly clause: Clause;
  /** The clause whose number it repeats, or after which numbers are missing. */
  readonly other: Clause | undefined;
}

/** The numbers that repeat or skip. A list of items may start again, as each definition's does. */
export function numberingFaultsOf(outline: Outline): NumberingFault[] {
  const faults: NumberingFault[] = [];
  const latest = new Map<Clause | string | number | undefined, Clause>();

  for (const clause of outline.clauses) {
    if (clause.kind === "series") continue;
    const { kind, scope, key, word } = clause;
    const list =
      kind === "item" ? (clause.parent ?? kind) : kind === "numbered" ? scope?.index : `${scope?.index} ${word}`;
    const previous = latest.get(list);
    const namesakes = kind === "item" ? [] : kind === "numbered" ? outline.numbered(key) : outline.divisions(word, key);
    const first = around(namesakes, clause.index).find((each) => each.scope === scope && each.kind === kind);
    const twin = first === clause ? undefined : first;
    latest.set(list, clause);
    const repeats = clause.kind === "item" && clause.isTyped && clause.count > 1 && clause.key === previous?.key;
    if (twin || repeats) faults.push({ kind: NumberingFaultKind.DUPLICATE, clause, other: twin ?? previous });
    else if (skips(previous, clause)) faults.push({ kind: NumberingFaultKind.GAP, clause, other: previous });
  }
  return faults;
}

function skips(previous: Clause | undefined, clause: Clause): boolean {
  if (clause.kind === "item") return clause.isTyped && clause.count > (previous?.count ?? 0) + 1;
  if (!previous || countOf(clause.key, "decimal") === 0) return false;
  return !follows(previous.label.parts, clause.label.parts);
}
