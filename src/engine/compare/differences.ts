import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind, type DifferenceSchema } from "../../../gen/morph/v1/compare_pb.js";
import { clauseOf } from "../clauses/clauses.js";
import { snippetOf } from "../find/passage.js";
import { align, type Match } from "./alignment.js";
import { type Hunk, LineDiff } from "./hunks.js";
import { type Line, type Token, textOfTokens } from "./line.js";
import { type CellItem, type Flow, type Item, linesIn, type Reader, type RowItem } from "./reading.js";
import { bodyOf, pairMargins, sectionsOf } from "./sections.js";

export type Difference = Exclude<MessageInitShape<typeof DifferenceSchema>, { $typeName: string }>;

type Part = Item | RowItem | CellItem;

/** Says what two keys of a lens differ in. */
export type Explain = (was: string, now: string) => string;

/** Every difference between the current views of two documents, as their readers' lenses see them. */
export function differencesOf(old: Reader, fresh: Reader, explain: Explain, freshBody?: Flow): Difference[] {
  const finder = new Finder(old, explain);
  finder.compare(old.flow(bodyOf(old.document)), freshBody ?? fresh.flow(bodyOf(fresh.document)));
  for (const [was, now] of pairMargins(old.document, fresh.document)) {
    const [ours, theirs] = [was ? old.flow(was.part.root) : [], now ? fresh.flow(now.part.root) : []];
    const [before, after] = [textOf(ours), textOf(theirs)];
    const isBlank = old.lens.isLenient && [...ours, ...theirs].every(({ key }) => key.trim() === "");
    const description = `Only the ${was ? "first" : "second"} file has this header or footer.`;
    if (was && now) finder.compare(ours, theirs);
    else if (!isBlank)
      finder.found.push({ kind: DifferenceKind.PART, story: (was ?? now)?.story, before, after, description });
  }
  const [ours, theirs] = [sectionsOf(old.document), sectionsOf(fresh.document)];
  for (const [at, section] of ours.length === theirs.length ? ours.entries() : []) {
    const [was, now] = [old.lens.layout(section), fresh.lens.layout(theirs[at])];
    const description = `section ${at + 1}: ${explain(was, now)}`;
    if (was !== now) finder.found.push({ kind: DifferenceKind.FORMATTING, story: Story.BODY, description });
  }
  // Sections that share a header in one file may each have a copy in the other.
  return [...new Map(finder.found.map((each) => [JSON.stringify(each), each])).values()];
}

const textOf = (parts: readonly Part[]): string => parts.map(({ text }) => `${text}\n`).join("");

class Finder {
  readonly found: Difference[] = [];

  constructor(
    private readonly reader: Reader,
    private readonly explain: Explain,
  ) {}

  compare(old: readonly Part[], fresh: readonly Part[]): void {
    const counts = (part: Part): boolean =>
      !this.reader.lens.isLenient || part.kind !== "line" || part.key.replace("\0section", "").trim() !== "";
    const isColumns = old[0]?.kind === "cell" && old.length === fresh.length;
    const matches: Match<Part>[] = isColumns
      ? old.map((cell, at) => ({ old: [cell], fresh: [fresh[at] as Part] }))
      : align(old.filter(counts), fresh.filter(counts));
    matches.forEach((match, at) => {
      const [was, now] = [match.old[0], match.fresh[0]];
      const place = was ?? matches[at + 1]?.old[0] ?? old.at(-1);
      const line = place && linesIn(place)[0];
      if (!was || !now)
        this.#add(DifferenceKind.TEXT, line, textOf(match.old), textOf(match.fresh), describeParts(match));
      else if (was.kind === "line" || now.kind === "line") this.#compareLines(match as Match<Line>);
      else {
        this.#compareLayout(line, was, now);
        this.compare(was.children, now.children);
      }
    });
  }

  #compareLines(match: Match<Line>): void {
    const { hunks, restylings, marks, flows } = new LineDiff(match);
    for (const hunk of hunks) {
      const [before, after] = [textOfTokens(hunk.old), textOfTokens(hunk.fresh)];
      const { line } = hunk.old[0] ?? hunk.right[0];
      this.#add(DifferenceKind.TEXT, line, before, after, describeTokens(hunk), contextOf(hunk));
    }
    for (const { line, start, end, old, fresh } of restylings) {
      const text = line.text.slice(start, end);
      if (this.reader.lens.isLenient && text.trim() === "") continue;
      this.#add(DifferenceKind.FORMATTING, line, text, text, this.explain(old.key, fresh.key));
    }
    for (const [was, now] of marks) this.#compareLayout(was, was, now);
    for (const [was, now] of flows) this.compare(was, now);
  }

  #compareLayout(line: Line | undefined, was: Part, now: Part): void {
    if (was.layout === now.layout) return;
    const description = `${was.kind === "line" ? "paragraph" : was.kind}: ${this.explain(was.layout, now.layout)}`;
    this.#add(DifferenceKind.FORMATTING, line, line?.text ?? "", linesIn(now)[0]?.text ?? "", description);
  }

  #add(
    kind: DifferenceKind,
    line: Line | undefined,
    before: string,
    after: string,
    description?: string,
    context?: string,
  ): void {
    const block = line?.block;
    const clause = block && clauseOf(this.reader.document, block);
    this.found.push({ kind, story: block?.story, blockId: block?.id, clause, before, after, description, context });
  }
}

function describeParts({ old, fresh }: Match<Part>): string {
  const kinds = new Set([...old, ...fresh].map(({ kind }) => (kind === "line" ? "paragraph" : kind)));
  return `${[...kinds].join(" and ")} ${old.length > 0 ? "deleted" : "inserted"}`;
}

/** Names what a hunk changes that its text does not show. */
function describeTokens({ old, fresh }: Hunk): string | undefined {
  const nameOf = ({ kind, link, line, from, to }: Token): string[] => {
    const notes = [...line.flows].filter(([at]) => kind === "whole" && at >= from && at < to);
    const held = notes.flatMap(([, flows]) => flows).map((flow) => textOf(flow).trim());
    const code = line.atoms
      .slice(from, to)
      .map((atom) => (atom.kind === "code" ? atom.node.text : ""))
      .join("")
      .trim();
    if (held.length > 0) return [`note or text box "${held.join(" ")}"`];
    if (notes.length > 0) return ["picture or object"];
    return code ? [`field ${code}`] : link ? [`link to ${link.replace(/#$/, "")}`] : [];
  };
  const [was, now] = [old, fresh].map((tokens) => [...new Set(tokens.flatMap(nameOf))].join(", "));
  if (was === now && textOfTokens(old) !== textOfTokens(fresh)) return undefined;
  return [was && `was ${was}`, now && `now ${now}`].filter(Boolean).join("; ") || undefined;
}

function contextOf({ fresh, right }: Hunk): string {
  const { line, start } = fresh[0] ?? right[1];
  const end = fresh.findLast((token) => token.line === line)?.end ?? start;
  return snippetOf({ blocks: [line.block], start, end }).text;
}
