// A story as an audit sees it. All that its XML holds is here, or was set aside under a rule.
import type { Block } from "../../../../model/records.js";
import type { ComparedFacts } from "../rules/facts.js";

/** Text with one look, or one thing that is not text. */
export interface ContentSpan {
  /** Empty for most things. */
  text: string;
  readonly look: ComparedFacts;
  /** What the links, fields, controls and other elements around it say. */
  readonly wrappers: ComparedFacts;
  /** Whether it lies in the result of a field that programs work out afresh as they save. */
  readonly isComputed: boolean;
  readonly thing?: Thing | undefined;
}

/** A picture, a note's reference, a field's code, or any element that is not known. */
export interface Thing {
  /** Things with different names are not versions of each other. */
  readonly name: string;
  readonly facts: ComparedFacts;
  /** Its note, or its text boxes. */
  readonly flows: readonly ContentFlow[];
  /** For one picture, a digest of what it shows, if that can be read. It is costly. */
  readonly pixels?: (() => string | undefined) | undefined;
}

interface Comparable {
  readonly key: string;
  readonly text: string;
  readonly facts: ComparedFacts;
  /** The index of the section that it lies in. */
  readonly section: number;
}

export interface ParagraphContent extends Comparable {
  readonly kind: "paragraph";
  readonly block: Block | undefined;
  readonly spans: readonly ContentSpan[];
  readonly markLook: ComparedFacts;
  readonly label: { readonly text: string; readonly pattern: string; readonly look: ComparedFacts } | undefined;
  /** Whether it shows nothing but space. */
  readonly isBlank: boolean;
}

export interface GridContent extends Comparable {
  readonly kind: "table" | "row" | "cell";
  readonly children: ContentFlow;
}

export type Content = ParagraphContent | GridContent;
export type ContentFlow = readonly Content[];

export const isBlankParagraph = (content: Content): boolean => content.kind === "paragraph" && content.isBlank;

export const isEmptyCell = (cell: Content): boolean =>
  cell.kind === "cell" && cell.children.every(isBlankParagraph) && !cell.facts.has("cell/vMerge");

export function paragraphsInFlow(flow: ContentFlow): ParagraphContent[] {
  return flow.flatMap((each) => (each.kind === "paragraph" ? each : paragraphsInFlow(each.children)));
}

/** Whether a program may have made it on saving. Of things, it makes only the page references in a contents list. */
export const isRecomputed = ({ isComputed, thing }: ContentSpan): boolean =>
  isComputed && (!thing || /^PAGEREF /.test(thing.facts.get("field/code") ?? ""));

export function firstParagraphOf(content: Content | undefined): ParagraphContent | undefined {
  return !content || content.kind === "paragraph" ? content : firstParagraphOf(content.children[0]);
}
