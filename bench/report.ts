// Markdown tables, ready for docs/performance.md.
export type Cell = string | number;

function figure(cell: Cell): string {
  if (typeof cell === "string") return cell;
  if (Number.isNaN(cell)) return "–";
  return cell.toLocaleString("en", { maximumFractionDigits: Math.abs(cell) < 10 ? 1 : 0 });
}

export function printTable(title: string, headings: readonly string[], rows: readonly Cell[][]): void {
  const lines = [headings, headings.map(() => "---"), ...rows].map((row) => `| ${row.map(figure).join(" | ")} |`);
  console.log(`\n### ${title}\n\n${lines.join("\n")}`);
}

export function verdict(isMet: boolean): string {
  return isMet ? "met" : "**missed**";
}

/** Prints rows made by `atMost`, `atLeast` and `noted`. */
export function printTargets(title: string, rows: readonly Cell[][]): void {
  printTable(title, ["Measure", "Result", "Target", "Verdict"], rows);
}

export function atMost(measure: string, result: number, target: number): Cell[] {
  return [measure, result, `at most ${figure(target)}`, verdict(result <= target)];
}

export function atLeast(measure: string, result: number, target: number): Cell[] {
  return [measure, result, `at least ${figure(target)}`, verdict(result >= target)];
}

/** A figure that has no target of its own. */
export function noted(measure: string, result: Cell): Cell[] {
  return [measure, result, "", ""];
}
