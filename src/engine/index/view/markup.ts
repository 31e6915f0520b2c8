// A view as a tree of HTML elements. The engine writes it out as text, and the review page builds it in the browser.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { SpanKind, SpanMark } from "../../../../gen/morph/v1/view_pb.js";
import { capitalised } from "../../text/letter-case.js";
import {
  runsOf,
  storyTitleOf,
  type ViewCell,
  type ViewChange,
  type ViewParagraph,
  type ViewSpan,
} from "./view-types.js";

export interface HtmlTag {
  readonly name: string;
  /** One that is undefined is left out. */
  readonly attributes: Record<string, string | number | undefined>;
  readonly children: Markup[];
}

/** A string is text, never markup. */
export type Markup = HtmlTag | string;

const tag = (name: string, attributes: HtmlTag["attributes"], ...children: Markup[][]): HtmlTag => ({
  name,
  attributes,
  children: children.flat(),
});

export const FORMAT_TAGS = new Map<SpanMark, [name: string, className?: string]>([
  [SpanMark.BOLD, ["b"]],
  [SpanMark.ITALIC, ["i"]],
  [SpanMark.UNDERLINE, ["u"]],
  [SpanMark.STRIKE, ["s"]],
  [SpanMark.HIGHLIGHT, ["mark"]],
  [SpanMark.CAPS, ["span", "caps"]],
  [SpanMark.HIDDEN, ["span", "hidden"]],
  [SpanMark.SUPERSCRIPT, ["sup"]],
  [SpanMark.SUBSCRIPT, ["sub"]],
]);

const CHANGE_NAMES = new Map([
  [ChangeType.INSERT, "ins"],
  [ChangeType.DELETE, "del"],
  [ChangeType.FORMAT, "format"],
]);

export function markupOf(paragraphs: readonly ViewParagraph[]): Markup[] {
  return runsOf(paragraphs, storyTitleOf).flatMap(([title, story]) => {
    const content = flowOf(story, 0);
    return title ? [tag("section", { "aria-label": title }, content)] : content;
  });
}

/** The paragraphs and tables that lie `depth` cells deep. */
function flowOf(paragraphs: readonly ViewParagraph[], depth: number): Markup[] {
  return runsOf(paragraphs, ({ cells }) => cells[depth]?.tableId).flatMap(([tableId, run]) =>
    tableId ? [tableOf(run, depth)] : run.map(paragraphOf),
  );
}

function tableOf(paragraphs: [ViewParagraph, ...ViewParagraph[]], depth: number): HtmlTag {
  const cellOf = ({ cells }: ViewParagraph): ViewCell => cells[depth] as ViewCell;
  const { tableId, widths } = cellOf(paragraphs[0]);
  /** The cell above each column, which a continued cell extends. */
  let above = new Map<number, HtmlTag>();
  const rows = runsOf(paragraphs, (each) => cellOf(each).rowId).map(([rowId, row]) => {
    const here = new Map<number, HtmlTag>();
    // A row may start late in the grid, and a page in the middle of a row.
    const gap = cellOf(row[0]).column;
    const cells = gap > 0 ? [tag("td", { colspan: gap > 1 ? gap : undefined, class: "gap" })] : [];
    for (const [cellId, content] of runsOf(row, (each) => cellOf(each).cellId)) {
      const { column, span, isContinued, changes } = cellOf(content[0]);
      const merged = isContinued ? above.get(column) : undefined;
      const own = { id: cellId, colspan: span > 1 ? span : undefined, ...changeAttributes(changes) };
      const cell = merged ?? tag("td", own, flowOf(content, depth + 1));
      here.set(column, cell);
      if (merged) {
        merged.attributes.rowspan = Number(merged.attributes.rowspan ?? 1) + 1;
        const written = content.filter(({ spans }) => spans.length > 0);
        for (const each of flowOf(written, depth + 1)) merged.children.push(each);
      } else cells.push(cell);
    }
    above = here;
    return tag("tr", { id: rowId }, cells);
  });
  const columns = widths.map((width) => tag("col", { width: `${width}%` }));
  return tag("table", { id: tableId }, columns.length > 0 ? [tag("colgroup", {}, columns)] : [], [
    tag("tbody", {}, rows),
  ]);
}

function changeAttributes(changes: readonly ViewChange[]): HtmlTag["attributes"] {
  const last = changes.findLast(({ type }) => type !== ChangeType.FORMAT) ?? changes.at(-1);
  if (!last) return {};
  const ids = new Set(changes.map(({ id }) => id));
  return { class: CHANGE_NAMES.get(last.type), "data-change": [...ids].join(" "), "data-author": last.author };
}

function paragraphOf(paragraph: ViewParagraph): HtmlTag {
  const { blockId, headingLevel, indent, alignment, note, isStruck } = paragraph;
  const label = paragraph.label || note?.label;
  const number = label ? [tag("span", { class: "label" }, [isStruck ? tag("del", {}, [label]) : label]), " "] : [];
  const attributes = {
    id: blockId,
    ...changeAttributes(paragraph.changes),
    "data-indent": indent || undefined,
    "data-align": alignment || undefined,
    "data-prominence": paragraph.prominence || undefined,
    "data-note": note?.id,
    role: paragraph.story === Story.TEXT_BOX ? "note" : undefined,
    dir: paragraph.isRightToLeft ? "rtl" : undefined,
  };
  return tag(headingLevel ? `h${Math.min(headingLevel, 6)}` : "p", attributes, number, changedOf(paragraph.spans, 0));
}

/** Wraps spans in their changes, one element for as long as a change runs. */
function changedOf(spans: readonly ViewSpan[], depth: number): Markup[] {
  const keyOf = ({ changes }: ViewSpan): string | undefined =>
    changes[depth] && changes[depth].id + changes[depth].type;
  return runsOf(spans, keyOf).flatMap(([, run]) => {
    const change = run[0].changes[depth];
    if (!change) return run.flatMap(spanOf);
    const isFormat = change.type === ChangeType.FORMAT;
    const name = CHANGE_NAMES.get(change.type) as string;
    const attributes = { ...changeAttributes([change]), class: isFormat ? name : change.isMove ? "move" : undefined };
    return [tag(isFormat ? "span" : name, attributes, changedOf(run, depth + 1))];
  });
}

function objectOf({ objectName, text, digest }: ViewSpan): HtmlTag {
  const name = capitalised(objectName);
  return tag("span", { class: "object", "data-digest": digest }, [`[${name}${text && `: ${text}`}]`]);
}

function spanOf(span: ViewSpan): Markup[] {
  if (span.kind === SpanKind.COMMENT) return [tag("span", { class: "comment", "data-comment": span.text })];
  if (span.kind === SpanKind.BREAK) return [tag("span", { class: "break" }, ["¶"])];
  if (span.note) return [tag("sup", { "data-cites": span.note.id }, [span.note.label])];
  let content =
    span.kind === SpanKind.OBJECT
      ? [objectOf(span)]
      : span.text.split(/(\n)/).map((piece) => (piece === "\n" ? tag("br", {}) : piece));
  for (const format of span.marks) {
    const [name = "span", className] = FORMAT_TAGS.get(format) ?? [];
    content = [tag(name, { class: className }, content)];
  }
  if (span.field) content = [tag("span", { "data-field": span.field }, content)];
  if (span.link) content = [tag("a", { href: span.link, rel: "noopener noreferrer" }, content)];
  return span.commentIds.length > 0 ? [tag("span", { "data-comment": span.commentIds.join(" ") }, content)] : content;
}
