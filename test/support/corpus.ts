// Real documents, which lie beside the checkout. Tests that need them are skipped when they do not.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "../..");

export const sharedPath = (...segments: string[]): string => join(root, "../shared", ...segments);

export const hasCorpus = existsSync(sharedPath("corpus"));

export type Shelf = "contracts" | "variety" | "revisions" | "compare" | "not-docx";

/** The names of the files on these shelves, such as `contracts/ccs-core-terms.docx`. None without the corpus. */
export function corpusNames(...shelves: Shelf[]): string[] {
  if (!hasCorpus) return [];
  return shelves.flatMap((shelf) => readdirSync(corpusPath(shelf)).map((name) => `${shelf}/${name}`)).sort();
}

export const corpusPath = (name: string): string => sharedPath("corpus", name);

export const readCorpus = (name: string): Uint8Array => new Uint8Array(readFileSync(corpusPath(name)));

/** The project's own sample contract, which is always there. */
export const samplePath = join(root, "samples/services-agreement.docx");

export const readSample = (): Uint8Array => new Uint8Array(readFileSync(samplePath));
