import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import type { InternalKeys } from "../../../../index/comments/internal-comments.js";
import type { Document } from "../../../../model/document.js";
import { AuditedFile, checksumOf } from "../reading/audited-file.js";
import { StoryReader } from "../reading/story-reader.js";
import { Judge } from "../rules/judge.js";
import { compareParts, forgedParts } from "./part-comparison.js";
import { type Findings, Report } from "./report.js";
import { StoryComparison } from "./story-comparison.js";

/**
 * Compares all that two packages hold, and subtracts what the rules cover. Neither may have pending changes. Clauses
 * are numbered as they are in `original`.
 */
export function compareEverything(
  expected: Document,
  returned: Document,
  original: Document,
  internalKeys: InternalKeys,
): Findings {
  const [ours, theirs] = [new AuditedFile(expected), new AuditedFile(returned)];
  const report = new Report(new Judge(theirs.cited));
  for (const name of forgedParts(ours.entries.values(), theirs.entries.values()))
    report.untracked(DifferenceKind.PART, { after: name }, "This part differs, though its checksum was made to match.");
  const contentOf = ({ entries }: AuditedFile): string =>
    [...entries]
      .map(([key, entry]) => key + checksumOf(entry))
      .sort()
      .join();
  if (contentOf(ours) !== contentOf(theirs)) {
    new StoryComparison([new StoryReader(ours), new StoryReader(theirs)], report, internalKeys).compare();
    compareParts([ours, theirs], report);
    for (const rule of new Set([...ours.asides.keys(), ...theirs.asides.keys()]))
      if (ours.asides.get(rule) !== theirs.asides.get(rule)) report.restated.add(rule);
  }
  return report.findings(original);
}
