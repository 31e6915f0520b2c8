import { cellsAround } from "../../model/records.js";
import { grouped } from "../../text/grouped.js";
import { firstIndex } from "../../text/sequence.js";
import type { Definition } from "./term-definitions.js";
import { isTermCell } from "./term-definitions.js";
import type { Use } from "./uses.js";

/** How much of its block a definition takes. */
export interface DefinitionReach {
  readonly isWhole: (definition: Definition) => boolean;
  /** Whether any other takes the words that lead up to its name, too. */
  readonly takesLead: boolean;
}

/** Tests whether a term's words lie outside its own definitions. A row that the term heads defines it throughout. */
export function outsideTest(
  own: readonly Definition[],
  { isWhole, takesLead }: DefinitionReach,
): (use: Use) => boolean {
  const whole = new Set(own.filter(isWhole).map(({ block }) => block));
  const byBlock = grouped(own, ({ block }) => block);
  const rows = new Set(own.flatMap(({ block, isEntry }) => (isEntry && isTermCell(block) ? block.cell?.row : [])));
  return ({ block, start }) => {
    if (whole.has(block) || (rows.size > 0 && cellsAround(block.flow).some(({ row }) => rows.has(row)))) return false;
    const names = byBlock.get(block) ?? [];
    const next = names[firstIndex(names.length, (at) => (names[at] as Definition).start >= start)];
    return !next || (!takesLead && next.start > start);
  };
}
