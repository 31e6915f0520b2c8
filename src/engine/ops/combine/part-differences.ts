import { DifferenceKind } from "../../../../gen/morph/v1/compare_pb.js";
import type { Document } from "../../model/document.js";
import { clipText } from "../../model/passage.js";
import { AuditedFile } from "../compare/audit/reading/audited-file.js";
import { compareParts } from "../compare/audit/untracked/part-comparison.js";
import { DifferenceReport } from "../compare/audit/untracked/report.js";
import { Definitions } from "../compare/definitions.js";
import type { Difference } from "../compare/differences.js";
import { frameDifferences } from "../compare/indirect-differences.js";
import { styleDifferences } from "../compare/style-differences.js";

/** What the copy changed outside its stories: styles, the theme, the background and other parts. */
export function partDifferences(base: Document, copy: Document, isOtherProgram: boolean): Difference[] {
  const report = new DifferenceReport();
  const differs = (kind: string): boolean => {
    const [was, now] = [base, copy].map((each) => each.partName(kind));
    return was !== undefined && now !== undefined && base.pkg.checksum(was) !== copy.pkg.checksum(now);
  };
  const background = (document: Document): boolean => document.main.root.child("w:background") !== undefined;
  const found =
    background(base) || background(copy) ? frameDifferences(base, copy).filter(({ blockId }) => !blockId) : [];
  if (isOtherProgram) {
    const description =
      "The copy was saved by a program that restates formatting, so untracked changes to spacing, blank lines, fonts, tables, pages, styles and fields' codes were not brought in. /document/audit lists them.";
    return [...found, { kind: DifferenceKind.FORMATTING, description }];
  }
  compareParts([new AuditedFile(base), new AuditedFile(copy)], report);
  if (differs("theme"))
    found.push({ kind: DifferenceKind.STYLE, description: "The theme's fonts or colours may differ." });
  if (differs("styles") || differs("numbering")) {
    const [ours, theirs] = [new Definitions(base), new Definitions(copy)];
    const styleIds = new Map([...theirs.styles.keys()].map((id) => [id, id]));
    found.push(...styleDifferences({ ours, theirs, styleIds }));
    const used = new Map(base.blocks.map((block) => [block.head.numId, block]));
    for (const [id, { text }] of used) {
      if (!id || !theirs.list(id) || ours.labelsOf(id) === theirs.labelsOf(id)) continue;
      found.push({
        kind: DifferenceKind.STYLE,
        before: clipText(text, 80),
        description: "This paragraph's list is defined differently.",
      });
    }
  }
  return [...found, ...report.findings(base).differences];
}
