// Format 1 keeps the latest receipt in its commit's record, and moves it to a file of JSON lines during the next
// commit. That file also notes which receipts were delivered.
import type { Format1Receipt } from "./record.js";

export type ReceiptLine = Format1Receipt | { readonly id: string; readonly commitId: string; readonly forgotten: true };

const MAX_RECEIPTS = 2000;

export function parseReceiptLines(text: string): ReceiptLine[] {
  return text.split("\n").flatMap((json) => {
    try {
      return [JSON.parse(json) as ReceiptLine];
    } catch {
      return []; // A crash cut this line short.
    }
  });
}

/** The receipts that are still wanted, oldest first, given the one in the current record. */
export function keptReceipts(lines: readonly ReceiptLine[], latest: Format1Receipt | undefined): Format1Receipt[] {
  const delivered = new Set(lines.filter((line) => "forgotten" in line).map(({ commitId }) => commitId));
  const kept = new Map<string, Format1Receipt>();
  for (const line of latest ? [...lines, latest] : lines) {
    if ("forgotten" in line || delivered.has(line.commitId)) continue;
    kept.delete(line.id);
    kept.set(line.id, line);
  }
  return [...kept.values()].slice(-MAX_RECEIPTS);
}

/** Whether a commit was answered after the one with this receipt, or after the upload if there is none. */
export function showsLaterCommit(lines: readonly ReceiptLine[], latest: Format1Receipt | undefined): boolean {
  const commitIds = [...new Set(lines.map(({ commitId }) => commitId))];
  if (!latest) return commitIds.length > 0;
  return commitIds.includes(latest.commitId) && commitIds.at(-1) !== latest.commitId;
}
