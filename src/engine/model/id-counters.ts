import type { Document } from "./document.js";
import type { IdCounters } from "./ledger.js";

/** As `Change.idCounters`, which is stored. */
export function idCountersOf({ ledger }: Document): string {
  return JSON.stringify(ledger.counters);
}

/** Makes a document give out none of the ids that these counters cover. */
export function skipUsedIds({ ledger }: Document, counters: string | undefined): void {
  if (counters) ledger.skipTo(JSON.parse(counters) as IdCounters);
}
