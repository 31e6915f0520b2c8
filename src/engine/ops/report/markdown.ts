import { escapeMarkdown } from "../read/markdown.js";
import type { ReportRow } from "./rows.js";
import type { ReportCell, ReportTable, Words } from "./table.js";

/** HTML tags, as Markdown has no mark for an insertion, and its own marks fail next to a space. */
const TAGS = new Map<Words["tag"], string>([
  ["ins", "ins"],
  ["del", "del"],
  ["strong", "b"],
]);

const escaped = (text: string): string => escapeMarkdown(text).replace(/\r\n?|[\n\u2028\u2029]/g, "<br>");

function wordsOf({ text, tag }: Words): string {
  const name = TAGS.get(tag);
  return name ? `<${name}>${escaped(text)}</${name}>` : escaped(text);
}

const cellOf = (cell: ReportCell): string => cell.map((words) => words.map(wordsOf).join("")).join("<br>");
const lineOf = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;

export function markdownRowOf({ columns }: ReportTable, row: ReportRow): string {
  return lineOf(columns.map((column) => cellOf(column.cellOf(row))));
}

/** The table with one page of its rows. */
export function reportMarkdownOf(table: ReportTable, page: readonly ReportRow[]): string {
  const { title, lead, columns, rows } = table;
  const head = [lineOf(columns.map(({ heading }) => heading)), lineOf(columns.map(() => "---"))];
  const lines = page.length > 0 ? [[...head, ...page.map((row) => markdownRowOf(table, row))].join("\n")] : [];
  const part =
    page.length < rows.length ? [`Points ${page[0]?.number} to ${page.at(-1)?.number} of ${rows.length}.`] : [];
  return `${[`# ${escaped(title)}`, ...lead.map(escaped), ...lines, ...part].join("\n\n")}\n`;
}
