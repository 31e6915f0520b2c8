import type { Document } from "./document.js";
import { type IdCounters, Ledger } from "./ledger.js";
import { ledgerStateOf } from "./snapshot.js";

/** As `Change.idCounters`, which is stored. */
export function idCountersOf({ ledger }: Document): string {
  return JSON.stringify(ledger.counters);
}

/** Makes a document give out none of the ids that these counters cover. */
export function skipUsedIds({ ledger }: Document, counters: string | undefined): void {
  if (counters) ledger.skipTo(JSON.parse(counters) as IdCounters);
}

/** The counters that cover the ids of all these `Saved.state`s. */
export function idCountersCovering(states: readonly (string | undefined)[]): string {
  const ledger = new Ledger();
  for (const state of states) if (state) ledger.skipTo(ledgerStateOf(state));
  return JSON.stringify(ledger.counters);
}
