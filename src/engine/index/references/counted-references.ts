// `SEQ` numbers, the fields and typed references that cite them, and `NOTEREF` fields.
import { ReferenceFault, ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import { languageOf } from "../../model/languages.js";
import type { Block, Paragraph } from "../../model/records.js";
import { type Citation, citationsOf } from "../../text/citations.js";
import { grouped } from "../../text/grouped.js";
import { keyOf } from "../../text/labels.js";
import { isWordFor, WORD_KINDS } from "../../text/outline-words.js";
import type { Span } from "../../text/patterns.js";
import type { CitationConventions } from "./citation-conventions.js";
import { type CountedMark, countedMarksOf } from "./counted-marks.js";
import { staleKeyOf } from "./judge.js";
import { pieceLike } from "./label-form.js";
import { type FieldReference, overlaps, paragraphReferencesOf, revisionOf } from "./paragraph-references.js";
import { broken, pinKeyOf, type Reference, type ReferenceFinding, type Site } from "./reference.js";
import type { Timeline } from "./timeline.js";

/** What stands before the number of a caption, as `Table ` does. */
const CAPTION_WORD = /^\s*(\p{L}{3,20}\.?)\s$/u;
const TYPED_CAPTION = /^\s*(\p{L}+\.?)\s(\d+)(?:\s*$|\s?[:.–—-]|\s+\p{Lu})/u;
const STRUCK = "What it counted is struck or gone.";

const offsetOf = (block: Block, paragraph: Paragraph): number => block.offsetAfter(paragraph) - paragraph.text.length;
const resultOf = ({ paragraph, start, end }: CountedMark): string => paragraph.text.slice(start, end);

export class CountedReferences {
  readonly #marks: CountedMark[];
  #inserted: Map<string, CountedMark[]> | undefined;
  readonly #bookmarked = new Map<string, CountedMark>();

  constructor(
    private readonly timeline: Timeline,
    sites: readonly Site[],
  ) {
    this.#marks = countedMarksOf(
      timeline.document,
      sites.some(({ field }) => field?.isOfNote),
    );
    for (const mark of this.#marks)
      for (const name of mark.bookmarks.keys())
        if (!mark.deletion || !this.#bookmarked.has(name)) this.#bookmarked.set(name, mark);
  }

  /** The `SEQ` fields that show another number than Word would count. */
  outdatedFields(): Reference[] {
    return this.#marks.flatMap((mark) => {
      const { block, paragraph, isNote, count } = mark;
      if (isNote || count === undefined || block.index < 0 || resultOf(mark).trim() === "") return [];
      const site = this.#siteAt(block, paragraph, mark, ReferenceKind.FIELD);
      const finding = this.#judge(site, mark);
      return finding.status === "sound" ? [] : { site, finding };
    });
  }

  /** A field whose bookmark is around a counted mark, with its span narrowed to the count. Nothing for any other. */
  field(site: Site): Reference | undefined {
    const { start, end, showsNumber, isOfNote, bookmark } = site.field as FieldReference;
    const mark = this.#bookmarked.get(bookmark);
    if (!mark || showsNumber || mark.isNote !== isOfNote) return undefined;
    if (isOfNote) return { site, finding: this.#judge(site, mark) };
    if (this.timeline.current.startingAt(mark.block.index)?.isTyped) return undefined;
    const paragraph =
      site.block.paragraphs.find((each) => site.block.offsetAfter(each) > site.start) ?? site.block.last;
    const lead = mark.bookmarks.get(bookmark) ?? "";
    const result = paragraph.text.slice(start, end);
    const number = /^[\p{L}\p{N}]+/u.exec(result.slice(lead.length))?.[0];
    if (!number || !isAlike(result.slice(0, lead.length), lead)) return undefined;
    const span = { start: start + lead.length, end: start + lead.length + number.length };
    const narrowed = { ...site, ...this.#siteAt(site.block, paragraph, span, site.kind) };
    return { site: narrowed, finding: this.#judge(narrowed, mark) };
  }

  /** Typed references such as `Table 2`, but for those to other documents. */
  typed(conventions: CitationConventions): Reference[] {
    const { document } = this.timeline;
    const captions = this.#marks.flatMap((mark) => {
      const word = mark.isNote ? undefined : captionWordOf(mark);
      return word && !WORD_KINDS.some((kind) => isWordFor(kind, word)) ? { mark, word } : [];
    });
    if (captions.length === 0) return [];
    const shownAs = (result: (mark: CountedMark) => string): Map<string, { mark: CountedMark }[]> =>
      grouped(captions, ({ mark, word }) => (result(mark) ? `${word} ${keyOf(result(mark))}` : ""));
    const [formerly, now] = [
      shownAs((mark) => mark.formerResult),
      shownAs((mark) => resultOf(mark) || (mark.count ?? "")),
    ];
    const byParagraph = grouped(captions, ({ mark }) => mark.paragraph.id);
    const isMissing = ({ word, number, likelySource, within }: Citation): boolean => {
      if (likelySource || within || !/^\d{1,2}$/.test(number)) return false;
      typedCaptions ??= new Set(
        document.blocks.flatMap(({ text }) => TYPED_CAPTION.exec(text)?.slice(1).join(" ").toLowerCase() ?? []),
      );
      return !typedCaptions.has(`${word} ${number}`);
    };
    let typedCaptions: Set<string> | undefined;
    const read = citationsOf([...new Set(captions.map(({ word }) => word.replace(".", "\\.")))].join("|"));
    const starts = new Set(captions.map(({ mark }) => `${mark.paragraph.id} ${mark.start}`));
    return document.blocks.flatMap((block) =>
      block.paragraphs.flatMap((paragraph) =>
        read(paragraph.text).flatMap((citation) => {
          const isField = paragraphReferencesOf(document, paragraph).fields.some((field) => overlaps(field, citation));
          if (isField || starts.has(`${paragraph.id} ${citation.start}`) || conventions.isForeign(citation, block))
            return [];
          const site = { ...this.#siteAt(block, paragraph, citation, ReferenceKind.HARDCODED), citation };
          const named = (site.writtenIn === undefined ? formerly : now).get(
            `${citation.word} ${keyOf(citation.number)}`,
          );
          const pinned = this.timeline.pinnedTargets?.[pinKeyOf(site)];
          const [first, rival] = (pinned ? byParagraph.get(pinned) : named) ?? [];
          if (!first && pinned) return { site, finding: broken(STRUCK, pinned) };
          if (!first) return isMissing(citation) ? { site, finding: broken("No caption has that number.") } : [];
          const finding = this.#judge(site, first.mark);
          if (finding.fault === ReferenceFault.STALE) return [];
          const doubt = rival
            ? "Several captions have that number."
            : citation.likelySource && "It may be about another document.";
          return { site, finding: finding.status === "drifted" && doubt ? { ...finding, reason: doubt } : finding };
        }),
      ),
    );
  }

  #siteAt(block: Block, paragraph: Paragraph, span: Span, kind: ReferenceKind): Site {
    const offset = offsetOf(block, paragraph);
    const writtenIn = revisionOf(paragraphReferencesOf(this.timeline.document, paragraph), span);
    const label = paragraph.text.slice(span.start, span.end);
    return { block, kind, start: span.start + offset, end: span.end + offset, label, writtenIn };
  }

  /** The mark itself or, if it is struck, the one that it was moved to. */
  #present(mark: CountedMark): CountedMark | undefined {
    if (!mark.deletion && !mark.paragraph.flow.isStruck) return mark;
    this.#inserted ??= grouped(this.#marks, ({ insertion, deletion, code, wording }) =>
      insertion && !deletion ? code + wording : "",
    );
    const [twin, rival] = this.#inserted.get(mark.code + mark.wording) ?? [];
    return rival ? undefined : twin;
  }

  #judge(site: Site, mark: CountedMark): ReferenceFinding {
    const now = this.#present(mark);
    if (!now) return broken(STRUCK, mark.paragraph.id);
    const [{ count, block }, { formerCount }] = [now, mark];
    const target = { meantId: now.paragraph.id, targetId: block.id };
    const like = (shown: string): string => pieceLike(site.label, shown, false, languageOf(this.timeline.document));
    const currentLabel = count === undefined || site.label === "" ? site.label : like(count);
    if (currentLabel === site.label) return { ...target, status: "sound" };
    const drifted = { ...target, status: "drifted", fault: ReferenceFault.MOVED, currentLabel } as const;
    const key = site.kind === ReferenceKind.HARDCODED ? `${block.id} ${resultOf(mark)}` : staleKeyOf(site);
    const wasWrong = (): boolean => formerCount !== undefined && !site.writtenIn && like(formerCount) !== site.label;
    if (!this.timeline.isStale(key, wasWrong)) return drifted;
    const reason = `Word counts ${count} for it, and it did not show Word's count before any edit either.`;
    return { ...drifted, fault: ReferenceFault.STALE, staleKeys: [key], reason };
  }
}

/** A struck caption's word is taken to be the name of its sequence. */
function captionWordOf({ paragraph, start, code, deletion }: CountedMark): string | undefined {
  const lead = deletion ? `${code.trim().split(/\s+/)[1]} ` : paragraph.text.slice(0, start);
  return CAPTION_WORD.exec(lead)?.[1]?.toLowerCase();
}

/** The same but for letter case, spaces, and the number of a chapter. */
const isAlike = (a: string, b: string): boolean =>
  a.toLowerCase().replace(/[\s\d]/g, "") === b.toLowerCase().replace(/[\s\d]/g, "");
