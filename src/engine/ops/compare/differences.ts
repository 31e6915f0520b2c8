import type { MessageInitShape } from "@bufbuild/protobuf";
import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { DifferenceKind, type DifferenceSchema } from "../../../../gen/morph/v1/compare_pb.js";
import { clauseOf } from "../../index/outline/clauses.js";
import { snippetOf } from "../../model/passage.js";
import { bodyOf, pairHeadersAndFooters, sectionsOf } from "../../model/sections.js";
import { grouped } from "../../text/grouped.js";
import { firstIndex } from "../../text/sequence.js";
import { align, type Pairing } from "./alignment.js";
import { type ComparedParagraph, type Token, textOfTokens } from "./compared-paragraph.js";
import { COMPUTED_RESULT } from "./field-results.js";
import { ParagraphDiff, type TokenHunk } from "./hunks.js";
import { showsAnything } from "./missing-headers.js";
import { type CellItem, type ComparedFlow, type Item, paragraphsIn, type Reader, type RowItem } from "./reading.js";

export type Difference = Exclude<MessageInitShape<typeof DifferenceSchema>, { $typeName: string }>;

type Part = Item | RowItem | CellItem;

/** Says what two keys of a comparison differ in. */
export type Explain = (was: string, now: string) => string;

/** The differences between the current views of two documents, under each reader's `FormatComparison`. */
export function differencesOf(old: Reader, fresh: Reader, explain: Explain, freshBody?: ComparedFlow): Difference[] {
  const finder = new Finder(old, explain);
  finder.compare(old.flow(bodyOf(old.document)), freshBody ?? fresh.flow(bodyOf(fresh.document)));
  compareHeadersAndFooters(finder, old, fresh);
  if (!old.comparison.isLenient) finder.compare(old.uncitedNotes(), fresh.uncitedNotes());
  if (!old.comparison.isLenient) for (const each of looseDifferencesOf(old, fresh)) finder.found.push(each);
  const [ours, theirs] = [sectionsOf(old.document), sectionsOf(fresh.document)];
  for (const [at, section] of ours.length === theirs.length ? ours.entries() : []) {
    const [was, now] = [old.comparison.layout(section), fresh.comparison.layout(theirs[at])];
    const description = `section ${at + 1}: ${explain(was, now)}`;
    if (was !== now) finder.found.push({ kind: DifferenceKind.FORMATTING, story: Story.BODY, description });
  }
  // Sections that share a header in one file may each have a copy in the other.
  return [...new Map(finder.found.map((each) => [JSON.stringify(each), each])).values()];
}

/** The objects outside runs that only one file has. */
function looseDifferencesOf(old: Reader, fresh: Reader): Difference[] {
  const byDigest = (reader: Reader) => grouped(reader.looseObjects(), ({ placeholder }) => placeholder.digest);
  const [ours, theirs] = [byDigest(old), byDigest(fresh)];
  return [ours, theirs].flatMap((own) => {
    const isOurs = own === ours;
    const unmatched = [...own].flatMap(([digest, all]) => all.slice((isOurs ? theirs : ours).get(digest)?.length));
    return unmatched.map(({ block, placeholder: { name, text } }) => ({
      kind: DifferenceKind.PART,
      story: block.story,
      ...(isOurs ? { blockId: block.id, before: text } : { after: text }),
      description: `Only the ${isOurs ? "first" : "second"} file has this ${name}.`,
    }));
  });
}

function compareHeadersAndFooters(finder: Finder, old: Reader, fresh: Reader): void {
  const pairs = pairHeadersAndFooters(old.document, fresh.document, old.comparison.isLenient)
    .filter((pair) => pair.every(Boolean) || pair.some(showsAnything))
    .map(([was, now]) => ({
      story: (was ?? now)?.story,
      ours: was && old.flow(was.part.root),
      theirs: now && fresh.flow(now.part.root),
    }));
  const wordsOf = (flow: ComparedFlow = []): string => textOf(flow).replace(/[\s\d]+/g, "");
  const [ourWords, theirWords] = [
    new Set(pairs.map(({ ours }) => wordsOf(ours))),
    new Set(pairs.map(({ theirs }) => wordsOf(theirs))),
  ];
  for (const { story, ours, theirs } of pairs) {
    const [was, now] = [wordsOf(ours), wordsOf(theirs)];
    // Programs differ in which sections they give a header to.
    const isElsewhere = (was === "" || theirWords.has(was)) && (now === "" || ourWords.has(now));
    if (old.comparison.isLenient && isElsewhere && (was !== now || !ours || !theirs)) continue;
    const description = `Only the ${ours ? "first" : "second"} file has this header or footer.`;
    if (ours && theirs) finder.compare(ours, theirs);
    else
      finder.found.push({
        kind: DifferenceKind.PART,
        story,
        before: textOf(ours ?? []),
        after: textOf(theirs ?? []),
        description,
      });
  }
}

/** Text that a field gave may also have been left as plain text. */
function kindOf(tokens: readonly Token[]): DifferenceKind {
  const computed = new Set(tokens.flatMap(({ key, link }) => (link === COMPUTED_RESULT ? key : [])));
  const isComputed = tokens.every(({ kind, key }) => kind === "space" || kind === "paragraphMark" || computed.has(key));
  return isComputed && computed.size > 0 ? DifferenceKind.FIELD_RESULT : DifferenceKind.TEXT;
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
      !this.reader.comparison.isLenient || paragraphsIn(part).some(({ isBlank }) => !isBlank);
    const matches = align(old.filter(counts), fresh.filter(counts));
    matches.forEach((match, at) => {
      const [was, now] = [match.old[0], match.fresh[0]];
      const place = was ?? matches[at + 1]?.old[0] ?? old.at(-1);
      const paragraph = place && paragraphsIn(place)[0];
      const tokens =
        was && now ? [] : [...match.old, ...match.fresh].flatMap(paragraphsIn).flatMap((each) => each.tokens);
      if (!was || !now)
        this.#add(kindOf(tokens), paragraph, textOf(match.old), textOf(match.fresh), describeParts(match));
      else if (was.kind === "paragraph" || now.kind === "paragraph")
        this.#compareParagraphs(match as Pairing<ComparedParagraph>);
      else {
        this.#compareLayout(paragraph, was, now);
        this.compare(was.children, now.children);
      }
    });
  }

  #compareParagraphs(match: Pairing<ComparedParagraph>): void {
    const { hunks, restylings, paragraphMarks, flows } = new ParagraphDiff(match);
    for (const hunk of hunks) {
      const [before, after] = [textOfTokens(hunk.old), textOfTokens(hunk.fresh)];
      const { paragraph } = hunk.old[0] ?? hunk.right[0];
      const tokens = [...hunk.old, ...hunk.fresh];
      if (this.reader.comparison.isLenient && tokens.every(({ kind }) => kind === "space")) continue;
      this.#add(kindOf(tokens), paragraph, before, after, describeTokens(hunk), contextOf(hunk));
    }
    for (const { paragraph, start, end, old, fresh } of restylings) {
      const text = paragraph.text.slice(start, end);
      if (this.reader.comparison.isLenient && (text.trim() === "" || isComputedAt(paragraph, start))) continue;
      this.#add(DifferenceKind.FORMATTING, paragraph, text, text, this.explain(old.key, fresh.key));
    }
    for (const [was, now] of paragraphMarks) this.#compareLayout(was, was, now);
    for (const [was, now] of flows) this.compare(was, now);
  }

  #compareLayout(paragraph: ComparedParagraph | undefined, was: Part, now: Part): void {
    if (was.layout === now.layout) return;
    const description = `${was.kind}: ${this.explain(was.layout, now.layout)}`;
    this.#add(
      DifferenceKind.FORMATTING,
      paragraph,
      paragraph?.text ?? "",
      paragraphsIn(now)[0]?.text ?? "",
      description,
    );
  }

  #add(
    kind: DifferenceKind,
    paragraph: ComparedParagraph | undefined,
    before: string,
    after: string,
    description?: string,
    context?: string,
  ): void {
    const block = paragraph?.block;
    const clause = block && clauseOf(this.reader.document, block);
    this.found.push({ kind, story: block?.story, blockId: block?.id, clause, before, after, description, context });
  }
}

function isComputedAt({ tokens }: ComparedParagraph, offset: number): boolean {
  return tokens[firstIndex(tokens.length, (at) => (tokens[at] as Token).end > offset)]?.link === COMPUTED_RESULT;
}

function describeParts({ old, fresh }: Pairing<Part>): string {
  const kinds = new Set([...old, ...fresh].map(({ kind }) => kind));
  return `${[...kinds].join(" and ")} ${old.length > 0 ? "deleted" : "inserted"}`;
}

/** Names what a hunk changes that its text does not show. */
function describeTokens({ old, fresh }: TokenHunk): string | undefined {
  const nameOf = ({ kind, link, paragraph, from, to }: Token): string[] => {
    const notes = [...paragraph.flows].filter(([at]) => kind === "whole" && at >= from && at < to);
    const held = notes.flatMap(([, flows]) => flows).map((flow) => textOf(flow).trim());
    const code = paragraph.atoms
      .slice(from, to)
      .map((atom) => (atom.kind === "code" ? atom.node.text : ""))
      .join("")
      .trim();
    if (held.length > 0) return [`note or text box "${held.join(" ")}"`];
    if (notes.length > 0) return ["picture or object"];
    return code ? [`field ${code}`] : link && link !== COMPUTED_RESULT ? [`link to ${link.replace(/#$/, "")}`] : [];
  };
  const [was, now] = [old, fresh].map((tokens) => [...new Set(tokens.flatMap(nameOf))].join(", "));
  if (was === now && textOfTokens(old) !== textOfTokens(fresh)) return undefined;
  return [was && `was ${was}`, now && `now ${now}`].filter(Boolean).join("; ") || undefined;
}

function contextOf({ fresh, right }: TokenHunk): string {
  const { paragraph, start } = fresh[0] ?? right[1];
  const end = fresh.findLast((token) => token.paragraph === paragraph)?.end ?? start;
  return snippetOf({ blocks: [paragraph.block], start, end }).text;
}
