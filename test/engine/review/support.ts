import { strFromU8 } from "fflate";
import { unzip } from "../../support/docx.js";
import type { TestDocument } from "../../support/engine.js";

/** Each pending change as `author: before > after`. */
export const summaryOf = (document: TestDocument, filters = {}) =>
  document.run("listChanges", filters).items.map((each) => `${each.author}: ${each.before} > ${each.after}`);

export const changeIds = (document: TestDocument): string[] => document.run("listChanges").items.map(({ id }) => id);

/** A copy with every change decided, or only those with these ids. */
export function decided(document: TestDocument, verdict: "accept" | "reject", ...ids: string[]) {
  const copy = document.fork();
  if (ids.length > 0) copy.run(`${verdict}ById`, { ids });
  else copy.run(`${verdict}All`);
  return copy;
}

const REVISION =
  /<(?!a:)\w+:(ins|del|delText|delInstrText|move(From|To)\w*|cell(Ins|Del|Merge)|\w+(Pr|PrEx|Grid|numbering)Change|numberingChange|customXml\w+Range\w+)[\s/>]/g;

/** The tags of the revisions in any part of a file. */
export const revisionTags = (file: Uint8Array) =>
  Object.entries(unzip(file)).flatMap(([name, content]) =>
    name.endsWith(".xml") ? (strFromU8(content).match(REVISION) ?? []).map((tag) => `${name} ${tag}`) : [],
  );
