import type { Document } from "./document.js";

/** How far a session has counted its ids. They belong to the session and not to a revision, so they only grow. */
interface IdCounters {
  readonly nextId: number;
  readonly paragraphIds: number;
}

/** As `Change.idCounters`, which is stored. */
export function idCountersOf({ ledger }: Document): string {
  const { nextId, paragraphIds } = ledger.state;
  return JSON.stringify({ nextId, paragraphIds } satisfies IdCounters);
}

/** Makes a document give out none of the ids that these counters cover. */
export function skipUsedIds({ ledger }: Document, counters: string): void {
  const { nextId, paragraphIds } = JSON.parse(counters) as IdCounters;
  ledger.skipTo(nextId, paragraphIds);
}
