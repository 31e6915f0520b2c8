// A second opinion on the files that Morph writes. It is written from the schema, and imports nothing from src.
// Each fault is a sentence behind its kind, such as "ids: paraId 0000000A is used again".
import { decide, type Verdict } from "./decide.js";
import { fieldFaults } from "./faults/fields.js";
import { flowFaults } from "./faults/flows.js";
import { idFaults } from "./faults/ids.js";
import { orderFaults } from "./faults/order.js";
import { partFaults } from "./faults/parts.js";
import { placementFaults } from "./faults/placement.js";
import { rangeFaults } from "./faults/ranges.js";
import { tableFaults } from "./faults/tables.js";
import { losses, lostPropertyChanges } from "./losses.js";
import { openPackage, type Package } from "./package.js";
import { firstDifference, read } from "./read.js";

type Checks = Record<string, (pkg: Package) => Iterable<string>>;

/** These must hold as the file stands, and also once its revisions are accepted or rejected. */
const IN_EVERY_STATE: Checks = { fields: fieldFaults, flows: flowFaults, tables: tableFaults };
const AS_IT_STANDS: Checks = {
  parts: partFaults,
  ids: idFaults,
  ranges: rangeFaults,
  placement: placementFaults,
  order: orderFaults,
  ...IN_EVERY_STATE,
};

const labelled = (kind: string, faults: Iterable<string>) => [...faults].map((fault) => `${kind}: ${fault}`);
const run = (checks: Checks, pkg: Package) =>
  Object.entries(checks).flatMap(([kind, check]) => labelled(kind, check(pkg)));

/** The faults that are left when each old one has excused one like it. */
function without(faults: string[], old: string[]): string[] {
  const excuses = [...old];
  return faults.filter((fault) => !excuses.includes(fault) || !excuses.splice(excuses.indexOf(fault), 1));
}

function statesOf(pkg: Package): string[][] {
  const decided = (["accept", "reject"] as const).map((verdict) => run(IN_EVERY_STATE, decide(pkg, verdict)));
  return [run(AS_IT_STANDS, pkg), ...decided];
}

/** The faults of a file's structure. With `before`, only those that it had in none of its states. */
export function structureFaults(file: Uint8Array, before?: Uint8Array): string[] {
  const old = before ? statesOf(openPackage(before)) : [];
  const [standing, accepted, rejected] = statesOf(openPackage(file)).map((faults) =>
    old.map((each) => without(faults, each)).reduce((a, b) => without(a, without(a, b)), faults),
  );
  return [
    ...standing,
    ...without(accepted, standing).map((fault) => `${fault}, once accepted`),
    ...without(rejected, standing).map((fault) => `${fault}, once rejected`),
  ];
}

/**
 * Why `after` is not a sound redline of `before`, or nothing if it is. With an author, rejecting that author's
 * revisions alone must also leave everyone else's as they were.
 */
export function redlineFaults(before: Uint8Array, after: Uint8Array, author?: string): string[] {
  const [old, now] = [before, after].map(openPackage);
  const rejecting = (whose?: string) =>
    firstDifference(read(decide(old, "reject", whose)), read(decide(now, "reject", whose)));
  const untracked = rejecting();
  const others = author === undefined ? [] : [...rejecting(author), ...lostPropertyChanges(old, now, author)];
  return [
    ...labelled("untracked", untracked),
    ...labelled("others' changes", untracked.length > 0 ? [] : others),
    ...labelled("lost", losses(old, now)),
    ...structureFaults(after, before),
  ];
}

export interface View {
  /** By default, revisions are accepted. */
  readonly verdict?: Verdict;
  /** Decides only this author's revisions. */
  readonly author?: string;
  /** Without it, properties and the edges of content controls are not read. */
  readonly formatting?: boolean;
}

/** A file's lines once its revisions are decided. */
export const readingOf = (file: Uint8Array, { verdict = "accept", author, formatting = true }: View = {}): string[] =>
  read(decide(openPackage(file), verdict, author), formatting);

/** The first difference between two files once their revisions are decided, or nothing if they read the same. */
export const differences = (expected: Uint8Array, actual: Uint8Array, view?: View): string[] =>
  firstDifference(readingOf(expected, view), readingOf(actual, view));
