// Every operation, by surface, store, warmth, size and shape.
import { basename } from "node:path";
import { cached } from "../../src/engine/text/cached.js";
import { memoize } from "../../src/rpc/memoize.js";
import { protocols } from "../clients.js";
import * as documents from "../documents.js";
import { fromFile } from "../from-file.js";
import { options } from "../options.js";
import { atMost, noted, printTable, printTargets, verdict } from "../report.js";
import { stores } from "../servers.js";
import { surfaces as openers, type SurfaceName } from "../surfaces.js";
import { type Column, type Conditions, operations, timeOperations } from "../time-operations.js";

const clauseOperations = ["findTerm", "listTerms", "checkReferences", "fixReferences", "listBlanks", "check", "fill"];

/** These may take twice as long at ten times the size, and the others twelve times. */
const localOperations = ["insert", "delete", "previewPlan", "applyPlan"];

/** REST, the file store and a warm document. Several suites share these columns. */
const baselineOf = memoize((document: documents.BenchDocument) => timeOperations({ document }));
const contracts = new Map<number, documents.BenchDocument>();
const contractOf = (pages: number): documents.BenchDocument =>
  cached(contracts, pages, () => documents.contract(pages));

async function printColumns(title: string, all: Record<string, Conditions>): Promise<void> {
  const isWanted = (heading: string): boolean => new RegExp(options.columns ?? "", "i").test(heading);
  const wanted = Object.fromEntries(Object.entries(all).filter(([heading]) => isWanted(heading)));
  const columns: Column[] = [];
  for (const { document, ...others } of Object.values(wanted)) {
    const isBaseline = Object.keys(others).length === 0;
    columns.push(await (isBaseline ? baselineOf(document) : timeOperations({ document, ...others })));
  }
  const rows = operations.map((name) => [name, ...columns.map((column) => column.ms[name])]);
  printTable(`${title}, in ms`, ["Operation", ...Object.keys(wanted)], rows);
}

/** The baseline, and one condition changed at a time. Every operation must succeed on the baseline. */
export async function conditions(): Promise<void> {
  await printColumns("Every operation: REST, file store, warm and 75 pages, unless the column says otherwise", {
    Baseline: { document: contractOf(75) },
    Connect: { document: contractOf(75), surface: "Connect" },
    gRPC: { document: contractOf(75), surface: "gRPC" },
    Memory: { document: contractOf(75), store: "memory" },
    Redis: { document: contractOf(75), store: "redis" },
    Cold: { document: contractOf(75), isCold: true },
    "5 pages": { document: contractOf(5) },
    "750 pages": { document: contractOf(750) },
  });
  const failed = Object.entries((await baselineOf(contractOf(75))).ms).filter(([, ms]) => typeof ms === "string");
  if (failed.length > 0) throw new Error(`These operations failed: ${failed.map(([name]) => name).join(", ")}.`);
}

/** Every combination of the conditions. */
export async function matrix(): Promise<void> {
  for (const pages of [5, 75, 750]) {
    const document = documents.contract(pages);
    for (const isCold of [false, true]) {
      const columns = stores.flatMap((store) =>
        protocols.map((protocol) => [`${protocol}, ${store}`, { document, surface: protocol, store, isCold }]),
      );
      await printColumns(`${pages} pages, ${isCold ? "cold" : "warm"}`, Object.fromEntries(columns));
    }
  }
}

export async function targets(): Promise<void> {
  const [small, big] = [await baselineOf(contractOf(75)), await baselineOf(contractOf(750))];
  const rows = operations.map((name) => {
    const ms = Number(small.ms[name]);
    const limits: Record<string, number> = { compare: 300, combine: 2 * Number(small.ms.compare) };
    const mostMs = limits[name] ?? (clauseOperations.includes(name) ? 100 : undefined);
    const growth = Number(big.ms[name]) / ms;
    const own = mostMs ? [mostMs, verdict(ms <= mostMs)] : ["", ""];
    const mostGrowth = localOperations.includes(name) ? 2 : 12;
    return [name, ms, ...own, Number(big.ms[name]), growth, mostGrowth, verdict(growth <= mostGrowth)];
  });
  const headings = ["Operation", "ms", "At most", "Verdict", "At 750 pages, ms", "×", "At most", "Verdict"];
  printTable("Each operation against its targets, at 75 pages and at ten times that", headings, rows);
  printTargets("Peak memory over every operation", [
    noted("75 pages, MB", small.peakMb),
    atMost("750 pages, MB", big.peakMb, 12 * small.peakMb),
  ]);
}

export function shapes(): Promise<void> {
  return printColumns("Awkward shapes", {
    "5,000 rows": { document: documents.longTable() },
    "One paragraph": { document: documents.enormousParagraph() },
    "5,000 changes": { document: documents.pendingChanges() },
    "2,000 comments": { document: documents.manyComments() },
    "20 MB of pictures": { document: documents.withPictures() },
  });
}

/** On each of these files or, with none, on a contract of each size in `--pages`. */
export async function surfaces(paths: readonly string[]): Promise<void> {
  const named = paths.map((path) => [basename(path), fromFile(path)] as const);
  const sized = options.pages.split(",").map((pages) => [`${pages} pages`, contractOf(Number(pages))] as const);
  for (const [name, document] of paths.length > 0 ? named : sized) {
    const columns = (Object.keys(openers) as SurfaceName[])
      .filter((surface) => surface !== "Connect")
      .map((surface) => [surface, surface === "REST" ? { document } : { document, surface }]);
    await printColumns(`Every operation through each surface: ${name}`, Object.fromEntries(columns));
  }
}

export function files(paths: readonly string[]): Promise<void> {
  const columns = paths.map((path) => [basename(path), { document: fromFile(path) }]);
  return printColumns("Files", Object.fromEntries(columns));
}
