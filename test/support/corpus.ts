// Real documents, which lie beside the checkout. Only `*.corpus.test.ts` files may read them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");

/** Whether this is `npm run test:corpus`. */
export const hasCorpus = process.env.TEST_CORPUS === "true";

export type Shelf = "contracts" | "variety" | "revisions" | "compare" | "not-docx" | "drafters" | "filings";

/** The names of the files on these shelves, such as `contracts/ccs-core-terms.docx`. */
export function corpusNames(...shelves: Shelf[]): string[] {
  return shelves.flatMap((shelf) => readdirSync(corpusPath(shelf)).map((name) => `${shelf}/${name}`)).sort();
}

export function sharedPath(...segments: string[]): string {
  if (!hasCorpus) throw new Error("Only a *.corpus.test.ts file, run by `npm run test:corpus`, may read ../shared.");
  return join(root, "../shared", ...segments);
}

export const corpusPath = (name: string): string => sharedPath("corpus", name);

export const readCorpus = (name: string): Uint8Array => new Uint8Array(readFileSync(corpusPath(name)));

/** The project's own sample contract, which is always there. */
export const samplePath = join(root, "samples/services-agreement.docx");

export const readSample = (): Uint8Array => new Uint8Array(readFileSync(samplePath));
