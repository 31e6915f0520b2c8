import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import type { ZipEntry } from "../../../../../ooxml/zip/entry.js";
import type { InternalKeys } from "../../../../index/comments/internal-comments.js";
import type { Document } from "../../../../model/document.js";
import { AuditedFile, checksumOf } from "../reading/audited-file.js";
import { StoryReader } from "../reading/story-reader.js";
import { compareParts, forgedParts } from "./part-comparison.js";
import type { DifferenceReport } from "./report.js";
import { StoryComparison } from "./story-comparison.js";

const contentsOf = (entries: readonly ZipEntry[]): string =>
  entries
    .map((entry) => `${entry.name} ${checksumOf(entry)}`)
    .sort()
    .join();

/** Compares all that two packages hold, and subtracts what the rules cover. Neither may have pending changes. */
export function compareEverything(
  expected: Document,
  returned: Document,
  report: DifferenceReport,
  internalKeys: InternalKeys,
): void {
  const [was, now] = [expected.pkg.entries(), returned.pkg.entries()];
  for (const name of forgedParts(was, now))
    report.untracked(DifferenceKind.PART, { after: name }, "This part differs, though its checksum was made to match.");
  if (contentsOf(was) === contentsOf(now)) return;
  const [ours, theirs] = [new AuditedFile(expected), new AuditedFile(returned, report.cited)];
  new StoryComparison([new StoryReader(ours), new StoryReader(theirs)], report, internalKeys).compare();
  compareParts([ours, theirs], report);
  for (const rule of new Set([...ours.asides.keys(), ...theirs.asides.keys()]))
    if (ours.asides.get(rule) !== theirs.asides.get(rule)) report.restated.add(rule);
}
