import { MorphError } from "../../../../errors/morph-error.js";
import { Package } from "../../../../ooxml/package.js";
import type { ZipEntry } from "../../../../ooxml/zip/entry.js";
import { readZip } from "../../../../ooxml/zip/reader.js";
import { writeZip } from "../../../../ooxml/zip/writer.js";
import { resolveAll } from "../../../edit/resolve/resolve.js";
import { removeComments } from "../../../edit/steps/comment-parts.js";
import { changesOf } from "../../../index/changes/changes.js";
import { commentsOf } from "../../../index/comments/threads.js";
import { Document } from "../../../model/document.js";
import { editable } from "../../../model/other-file.js";
import { Discards } from "../../../wml/discards.js";
import type { Verdict } from "../../../wml/tracked-elements.js";
import { PROPERTY_KINDS } from "./allowed-parts.js";
import { fieldExtentsIn } from "./field-extents.js";
import { unlinkFields } from "./fields.js";
import { removeHiddenText } from "./hidden-text.js";
import { authorsIn, namesInText, scrubMentions } from "./names.js";
import { type PartsContext, readIfXml, scrubParts } from "./parts.js";
import { ScrubReport } from "./report.js";
import { removeUncited, removeUnshownHeaders } from "./unshown.js";

/** Embedded files beyond these bounds are named and left as they are. The bytes are those of all of them, inflated. */
const EMBEDDED_LIMITS = { depth: 3, bytes: 64 * 1024 * 1024 };

export interface ScrubOptions {
  /** Names to take out of comments, besides those that the file still has. */
  readonly authors?: readonly string[];
  /** What the export did with pending changes, which is done in embedded documents too. */
  readonly verdict?: Verdict | undefined;
}

interface Job extends ScrubOptions {
  readonly report: ScrubReport;
  readonly depth: number;
  readonly budget: { bytes: number };
}

/**
 * Builds a copy of a Word file from what may go out. It looks the same on the page and has the same pending changes.
 * The warnings say what was removed, and what stays that the page does not show.
 */
export function scrub(
  entries: readonly ZipEntry[],
  options: ScrubOptions = {},
): { file: Uint8Array; warnings: string[] } {
  const report = new ScrubReport();
  const file = scrubDocument(openCopy(entries), { ...options, report, depth: 0, budget: { ...EMBEDDED_LIMITS } });
  return { file, warnings: report.warnings() };
}

const openCopy = (entries: readonly ZipEntry[]): Document => editable(new Document(entries));

function scrubDocument(document: Document, job: Job): Uint8Array {
  const { pkg } = document;
  const { report } = job;
  const roots = document.stories.map(({ part }) => part.root);
  const naming = [...pkg.relationships("").filter(({ kind }) => PROPERTY_KINDS.has(kind)), ...document.links("people")];
  const authors = authorsIn([...roots, ...naming.flatMap((link) => readIfXml(pkg, link) ?? [])], job.authors ?? []);
  const discards = new Discards();
  removeHiddenText(document, roots.flatMap(fieldExtentsIn), discards, report);
  const fields = roots.flatMap(fieldExtentsIn);
  unlinkFields(fields, discards, report);
  removeUnshownHeaders(document);
  document.flush();
  removeUncited(document, report);
  for (const root of roots) if (root.name === "w:comments") scrubMentions(root, authors);
  for (const name of namesInText(roots, authors)) report.names.add(name);
  const citesSources = fields.some(({ codes }) => /^\s*(CITATION|BIBLIOGRAPHY)\b/i.test(codes[0] || codes[1]));
  return writeZip(scrubParts(pkg, { ...partsContext({ ...job, authors }), isWord: true, citesSources }));
}

function partsContext(job: Job): PartsContext {
  const { report, authors = [] } = job;
  const inner = (): Job => ({ ...job, report: new ScrubReport(report), depth: job.depth + 1 });
  return { report, authors, isWord: false, citesSources: false, scrubEmbedded: (file) => scrubEmbedded(file, inner()) };
}

function scrubEmbedded(file: Buffer, job: Job): { file: Uint8Array; state: string } {
  const untouched = { file, state: "not scrubbed" };
  try {
    const entries = readZip(file);
    job.budget.bytes -= entries.reduce((sum, { size }) => sum + size, 0);
    if (job.depth > EMBEDDED_LIMITS.depth || job.budget.bytes < 0) return untouched;
    const pkg = new Package(entries);
    const main = pkg.relationships("").find(({ kind }) => kind === "officeDocument");
    if (!main) return untouched;
    if (/wordprocessingml|ms-word/.test(pkg.contentType(main.target) ?? "")) return scrubEmbeddedDocument(entries, job);
    return { file: writeZip(scrubParts(pkg, partsContext(job))), state: "all but its properties" };
  } catch (error) {
    if (error instanceof MorphError) return untouched;
    throw error;
  }
}

/** No read shows an embedded document's comments, so nobody has chosen to send them. */
function scrubEmbeddedDocument(entries: readonly ZipEntry[], job: Job): { file: Uint8Array; state: string } {
  const document = openCopy(entries);
  const comments = [...commentsOf(document).values()];
  if (comments.length > 0) job.report.removed.add("comments in embedded documents");
  removeComments(document, comments);
  document.flush();
  if (job.verdict) resolveAll(document, job.verdict);
  document.flush();
  const hasChanges = changesOf(document).length > 0;
  const file = scrubDocument(document, job);
  const remarks = [
    hasChanges && "with pending changes and their deleted text",
    job.report.files.size > 0 && "with files of its own",
  ];
  return { file, state: ["scrubbed", ...remarks].filter(Boolean).join(", ") };
}
