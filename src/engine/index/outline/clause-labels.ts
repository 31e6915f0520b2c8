// The first step towards an outline: which lines carry a number or name a schedule, and which only list them.

import { divisionLabelOf, isVacant, pageNumberAt, type TypedLabel, typedLabelOf } from "../../text/cues.js";
import { partsOf } from "../../text/labels.js";
import type { Styles } from "../../wml/styles/styles.js";
import { cellOf, isEmpty, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";

export interface ClauseLabel {
  readonly index: number;
  readonly line: OutlineParagraph;
  readonly label: TypedLabel;
  readonly parts: readonly string[];
  readonly isDivision: boolean;
  /** Whether its number says nothing of its parent's, as `(a)` does. */
  readonly isItem: boolean;
}

export interface ClauseLabels {
  readonly marks: ClauseLabel[];
  /** The entries of tables of contents. */
  readonly contents: number[];
}

export function readClauseLabels(lines: readonly OutlineParagraph[], styles: Styles): ClauseLabels {
  const marks: ClauseLabel[] = [];
  const contents: number[] = [];
  const contentsStyles = new Map<string | undefined, boolean>();
  const hasContentsStyle = ({ styleId }: OutlineParagraph): boolean => {
    if (!contentsStyles.has(styleId)) contentsStyles.set(styleId, /^toc ?\d$/i.test(nameOf(styleId, styles)));
    return contentsStyles.get(styleId) as boolean;
  };
  for (const [index, line] of lines.entries()) {
    if (!isInBody(line)) continue;
    const mark = markOf(line, index);
    // A typed table of contents comes before any clause.
    const isEntry =
      mark && marks.length === 0 && !line.number && pageNumberAt(line.paragraph.text) > mark.label.textStart;
    if (isEntry || hasContentsStyle(line)) contents.push(index);
    else if (mark) marks.push(mark);
  }
  return { marks: marks.filter((mark, at) => !mark.isDivision || !isListed(lines, marks, at)), contents };
}

function nameOf(styleId: string | undefined, styles: Styles): string {
  const style = styles.paragraphStyle(styleId);
  return style.id === styleId ? style.name : (styleId ?? "");
}

function markOf(line: OutlineParagraph, index: number): ClauseLabel | undefined {
  const { number, paragraph } = line;
  const shown = number ? number.label : paragraph.text;
  const mayBeDivision = !cellOf(line) && (!number || shown.length > 5);
  const division = mayBeDivision ? divisionLabelOf(shown) : undefined;
  const label = division ?? (number ? automaticLabel(shown) : typedLabelOf(shown));
  if (!label) return undefined;
  const isItem = !division && !label.word && /^(?:\(.*|[^(]*\)|\D+)$/.test(label.number);
  const parts = isItem ? [label.number.replace(/[^\p{L}\p{N}]/gu, "")] : partsOf(label.number);
  return { index, line, label, parts, isDivision: division !== undefined, isItem };
}

function automaticLabel(shown: string): TypedLabel {
  const [, word, number = shown] = /^[\s[]*(?:(\p{L}{3,})\s+)?(.*?)[\s.:\]–—-]*$/su.exec(shown) ?? [];
  return { number, word, start: 0, textStart: 0, isCertain: true };
}

/** Whether a schedule's name is one of a list of names, with nothing between them. */
function isListed(lines: readonly OutlineParagraph[], marks: readonly ClauseLabel[], at: number): boolean {
  const mark = marks[at] as ClauseLabel;
  if (mark.line.headingLevel || mark.line.number) return false;
  const adjoin = (first: ClauseLabel | undefined, second: ClauseLabel | undefined): boolean =>
    first !== undefined &&
    second?.isDivision === true &&
    first.label.word?.toLowerCase() === second.label.word?.toLowerCase() &&
    !isVacant(first.line.paragraph.text) &&
    first.parts.length >= second.parts.length &&
    lines.slice(first.index + 1, second.index).every((line) => isEmpty(line) && !line.endsSection);
  return adjoin(marks[at - 1], mark) || adjoin(mark, marks[at + 1]);
}
