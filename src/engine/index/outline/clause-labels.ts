// The first step towards an outline: which paragraphs carry a number or name a schedule, and which only list them.

import { divisionLabelOf, isVacant, pageNumberAt, type TypedLabel, typedLabelOf } from "../../text/cues.js";
import { partsOf } from "../../text/labels.js";
import type { Styles } from "../../wml/styles/styles.js";
import { cellOf, isEmpty, isInBody, type OutlineParagraph } from "./outline-paragraphs.js";

export interface ClauseLabel {
  readonly index: number;
  readonly paragraph: OutlineParagraph;
  readonly written: TypedLabel;
  readonly parts: readonly string[];
  readonly isDivision: boolean;
  /** Whether its number says nothing of its parent's, as `(a)` does. */
  readonly isItem: boolean;
}

export interface ClauseLabels {
  readonly labels: ClauseLabel[];
  /** The entries of tables of contents. */
  readonly contents: number[];
}

export function readClauseLabels(paragraphs: readonly OutlineParagraph[], styles: Styles): ClauseLabels {
  const labels: ClauseLabel[] = [];
  const contents: number[] = [];
  const contentsStyles = new Map<string | undefined, boolean>();
  const hasContentsStyle = ({ styleId }: OutlineParagraph): boolean => {
    if (!contentsStyles.has(styleId)) contentsStyles.set(styleId, /^toc ?\d$/i.test(nameOf(styleId, styles)));
    return contentsStyles.get(styleId) as boolean;
  };
  for (const [index, paragraph] of paragraphs.entries()) {
    if (!isInBody(paragraph)) continue;
    const label = readClauseLabel(paragraph, index);
    // A typed table of contents comes before any clause.
    const isEntry =
      label &&
      labels.length === 0 &&
      !paragraph.number &&
      pageNumberAt(paragraph.record.text) > label.written.textStart;
    if (isEntry || hasContentsStyle(paragraph)) contents.push(index);
    else if (label) labels.push(label);
  }
  return { labels: labels.filter((label, at) => !label.isDivision || !isListed(paragraphs, labels, at)), contents };
}

function nameOf(styleId: string | undefined, styles: Styles): string {
  const style = styles.paragraphStyle(styleId);
  return style.id === styleId ? style.name : (styleId ?? "");
}

function readClauseLabel(paragraph: OutlineParagraph, index: number): ClauseLabel | undefined {
  const { number, record } = paragraph;
  const shown = number ? number.label : record.text;
  const mayBeDivision = !cellOf(paragraph) && (!number || shown.length > 5);
  const division = mayBeDivision ? divisionLabelOf(shown) : undefined;
  const written = division ?? (number ? automaticLabel(shown) : typedLabelOf(shown));
  if (!written) return undefined;
  const isItem = !division && !written.word && /^(?:\(.*|[^(]*\)|\D+)$/.test(written.number);
  const parts = isItem ? [written.number.replace(/[^\p{L}\p{N}]/gu, "")] : partsOf(written.number);
  return { index, paragraph, written, parts, isDivision: division !== undefined, isItem };
}

function automaticLabel(shown: string): TypedLabel {
  const [, word, number = shown] = /^[\s[]*(?:(\p{L}{3,})\s+)?(.*?)[\s.:\]–—-]*$/su.exec(shown) ?? [];
  return { number, word, start: 0, textStart: 0, isCertain: true };
}

/** Whether a schedule's name is one of a list of names, with nothing between them. */
function isListed(paragraphs: readonly OutlineParagraph[], labels: readonly ClauseLabel[], at: number): boolean {
  const label = labels[at] as ClauseLabel;
  if (label.paragraph.headingLevel || label.paragraph.number) return false;
  const adjoin = (first: ClauseLabel | undefined, second: ClauseLabel | undefined): boolean =>
    first !== undefined &&
    second?.isDivision === true &&
    first.written.word?.toLowerCase() === second.written.word?.toLowerCase() &&
    !isVacant(first.paragraph.record.text) &&
    first.parts.length >= second.parts.length &&
    paragraphs.slice(first.index + 1, second.index).every((paragraph) => isEmpty(paragraph) && !paragraph.endsSection);
  return adjoin(labels[at - 1], label) || adjoin(label, labels[at + 1]);
}
