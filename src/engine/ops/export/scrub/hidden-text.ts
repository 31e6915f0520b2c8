import { ReviewMode } from "../../../../../gen/morph/v1/content_pb.js";
import type { Element } from "../../../../ooxml/element.js";
import { stylesAndListsIn } from "../../../model/definitions.js";
import type { Document } from "../../../model/document.js";
import { readOwnProperties } from "../../../model/indexer.js";
import { atomKindOf, atomsOf, isRun } from "../../../wml/atoms.js";
import type { Discards } from "../../../wml/discards.js";
import { isHidden } from "../../../wml/hidden.js";
import { parseInstruction } from "../../../wml/instruction.js";
import { isOn, isTrue } from "../../../wml/styles/style-definitions.js";
import { blockBeside, styleIdOf, TRACKED_ELEMENTS } from "../../../wml/vocabulary.js";
import type { FieldExtent } from "./field-extents.js";
import type { ScrubReport } from "./report.js";

/** Fields that shape the page though they are hidden: entries of contents lists and indexes, counters and values. */
const SHAPING_FIELD = /^(TC|XE|TA|SEQ|LISTNUM|AUTONUM\w*|SET|ASK)$/;

const typeOf = ({ codes }: FieldExtent): string => parseInstruction(codes[0] || codes[1]).type;
const nodesOf = (field: FieldExtent): Element[] => [...field.characters, ...field.codeNodes, ...field.resultNodes];

/** Removes what is hidden whether pending changes are accepted or rejected, unless the page depends on it. */
export function removeHiddenText(
  document: Document,
  fields: readonly FieldExtent[],
  discards: Discards,
  report: ScrubReport,
): void {
  const views = [ReviewMode.FINAL, ReviewMode.ORIGINAL].map((mode) => ({
    mode,
    styles: stylesAndListsIn(document, mode).styles,
  }));
  const hiddenIn = (run: Element): number => views.filter(({ styles, mode }) => isHidden(styles, run, mode)).length;
  const isAlwaysHidden = (run: Element | undefined): boolean => run !== undefined && hiddenIn(run) === views.length;
  const needed = neededNodes(fields, isAlwaysHidden);
  const quotedStyles = stylesQuotedBy(fields, document);
  const thinned = new Set<Element>();
  for (const run of document.stories.flatMap(({ part }) => part.root.descendants(isRun))) {
    const count = hiddenIn(run);
    const content = run.children.filter((node) => !node.name.endsWith(":rPr") && (count > 0 || isHiddenDrawing(node)));
    const paragraph = run.ancestor("w:p");
    for (const node of content) {
      const kind = atomKindOf(node);
      const styles = [run.child("w:rPr")?.value("w:rStyle"), styleIdOf(paragraph)];
      if (kind === "anchor" || needed.has(node)) continue;
      if (kind === "note") report.kept.add("notes whose reference is hidden");
      else if (count === 1) report.kept.add("text that a pending change hides or shows");
      else if (styles.some((id) => quotedStyles.has(id))) report.kept.add("hidden text that a STYLEREF field shows");
      else {
        report.removed.add("hidden text");
        for (const holder of [run.ancestor("w:sdt"), paragraph, run.ancestor("w:tr")]) if (holder) thinned.add(holder);
        discards.discardFromRun(node);
      }
    }
  }
  const isNumbered = (paragraph: Element): boolean =>
    document.numbering.levelOf(readOwnProperties(paragraph.child("w:pPr"))) !== undefined;
  for (const holder of thinned) {
    const paragraphs = holder.descendants("w:p", holder.name === "w:p" ? [holder] : []);
    const hasHiddenMarks = paragraphs.every((each) => isAlwaysHidden(each) && !isNumbered(each));
    if (hasHiddenMarks && isSpent(holder)) removeHolder(holder, discards);
  }
}

/** The parts of fields that must stay: all of a shaping field, and the frame of any that is partly shown. */
function neededNodes(
  fields: readonly FieldExtent[],
  isAlwaysHidden: (run: Element | undefined) => boolean,
): Set<Element> {
  const needed = new Set<Element>();
  const staysAnyway = (node: Element): boolean => node.parent !== undefined && !isAlwaysHidden(node.parent);
  for (const field of fields) {
    if (SHAPING_FIELD.test(typeOf(field))) for (const node of nodesOf(field)) needed.add(node);
    else if (nodesOf(field).some((node) => needed.has(node) || staysAnyway(node)))
      for (const node of [...field.characters, ...field.codeNodes]) needed.add(node);
  }
  return needed;
}

function stylesQuotedBy(fields: readonly FieldExtent[], { styles }: Document): Set<string | undefined> {
  const quoting = fields.filter((field) => typeOf(field) === "STYLEREF");
  const names = new Set(quoting.map(({ codes }) => parseInstruction(codes[0]).target ?? ""));
  return new Set(
    [...names].flatMap((name) => (styles.find(name, "paragraph") ?? styles.find(name, "character"))?.id ?? []),
  );
}

function isHiddenDrawing(node: Element): boolean {
  const drawing = node.name === "mc:AlternateContent" ? node.first?.first : node;
  return drawing?.name === "w:drawing" && isTrue(drawing.first?.child("wp:docPr")?.attribute("hidden"));
}

/** Whether nothing is left in a control, paragraph or row that the page or a pending change needs. */
function isSpent(holder: Element): boolean {
  const isNeeded = ({ name }: Element): boolean => TRACKED_ELEMENTS.has(name) || /^w:(sectPr|vMerge)$/.test(name);
  return atomsOf(holder).length === 0 && holder.descendants(isNeeded).length === 0;
}

/** Word would fill an empty control with a prompt. An empty paragraph or row goes only where Word gave it no room. */
function removeHolder(holder: Element, discards: Discards): void {
  const table = holder.ancestor("w:tbl");
  if (holder.name === "w:sdt" && holder.descendants("w:p").length === 0) discards.discard(holder);
  if (holder.name === "w:p" && blockBeside(holder, "next")?.name === "w:p") discards.discard(holder);
  if (holder.name === "w:tr" && table && isOn(holder.child("w:trPr")?.child("w:hidden"))) {
    discards.discard(holder);
    if (!table.child("w:tr") && table.descendants("w:tr").length === 0) discards.discard(table);
  }
}
