// Compares everything that holds paragraphs: the body with its notes, what each section shows, and comments.

import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import { anchorsOf } from "../../../../index/comments/comment-anchors.js";
import { type InternalKeys, internalIn } from "../../../../index/comments/internal-comments.js";
import { INTERNAL_MARK } from "../../../../index/comments/internal-mark.js";
import { allNotesIn } from "../../../../model/notes.js";
import { bodyOf } from "../../../../model/sections.js";
import type { StoryPart } from "../../../../model/stories.js";
import { cached } from "../../../../text/cached.js";
import { isSeparatorNote, notePartKindOf } from "../../../../wml/notes.js";
import { LAST_EDIT_BOOKMARK } from "../../../../wml/vocabulary.js";
import type { Pairing } from "../../alignment.js";
import { matchComments } from "../../comment-differences.js";
import type { Content, ContentFlow } from "../reading/content.js";
import { fitsOnePage } from "../reading/heights.js";
import type { Page, Section } from "../reading/sections.js";
import type { StoryReader } from "../reading/story-reader.js";
import { flatten, spellingOf } from "../rules/facts.js";
import { FlowComparison } from "./flow-comparison.js";
import { withPlainPageNumber } from "./page-number-frames.js";
import type { DifferenceReport } from "./report.js";

type Both<T> = readonly [T, T];

export class StoryComparison {
  readonly #flows: FlowComparison;
  readonly #bodies: Both<ContentFlow>;
  /** The headers and footers that some page shows. */
  readonly #shown: Both<Map<StoryPart, ContentFlow>>;

  /** Reads both files first, as a rule may ask what any of their fields cite. */
  constructor(
    private readonly readers: Both<StoryReader>,
    private readonly report: DifferenceReport,
    private readonly internalKeys: InternalKeys,
  ) {
    this.#flows = new FlowComparison(report);
    this.#bodies = this.#each((reader, { document }) => reader.story(bodyOf(document), document.mainName));
    this.#shown = this.#each((reader) => {
      const flows = new Map<StoryPart, ContentFlow>();
      reader.sections.forEach((section, at) => {
        for (const story of SLOTS.flatMap(([kind, page]) => section.shown(kind, page) ?? []))
          cached(flows, story, () => reader.story(story.part.root, story.part.name, at));
      });
      return flows;
    });
  }

  compare(): void {
    const { report } = this;
    this.#compareSections(this.#flows.compare(...this.#bodies));
    const roots = this.#each((_, { document }) => {
      const body = bodyOf(document);
      const meaningOf = (name: string, value: string): string | undefined =>
        name === "mc:Ignorable" ? undefined : value;
      return flatten(document.main.root, "document", new Map(), { takes: (each) => each === body, meaningOf });
    });
    report.compare("document", ...roots, {}, DifferenceKind.PART);
    this.#compareNoteLines();
    this.#compareBookmarks();
    this.#compareComments();
    const unshown = this.#each((reader, { document }, side) => {
      const roots = document.stories.filter(
        (story) => /^w:(hdr|ftr)$/.test(story.part.root.name) && !this.#shown[side].has(story),
      );
      const notes = allNotesIn(document).filter((note) => !reader.citedNotes.has(note) && !isSeparatorNote(note));
      const holders = [...roots.map(({ part }) => part.root), ...notes];
      for (const { part } of document.stories)
        reader.file.setAside("packaging", JSON.stringify(part.root.attributes()));
      return holders
        .map((each) => spellingOf(each).replace(/\["w14:paraId","\w+"\],?/g, ""))
        .sort()
        .join();
    });
    if (unshown[0] !== unshown[1]) report.layout("unshown-content", {}, () => "headers, footers or notes");
  }

  #each<T>(read: (reader: StoryReader, file: StoryReader["file"], side: 0 | 1) => T): Both<T> {
    return [read(this.readers[0], this.readers[0].file, 0), read(this.readers[1], this.readers[1].file, 1)];
  }

  /** Sections correspond where they hold the same text, so a break that is added or moved changes only what it changes. */
  #compareSections(matches: readonly Pairing<Content>[]): void {
    const [ours, theirs] = this.#each(({ sections }) => sections);
    const pairs = new Map<string, Both<number>>();
    const add = (pair: Both<number>): unknown => pairs.set(pair.join(), pair);
    for (const { old, fresh } of matches) if (old[0] && fresh[0]) add([old[0].section, fresh[0].section]);
    if (ours.length === theirs.length) for (const at of ours.keys()) add([at, at]);
    else {
      add([0, 0]);
      add([ours.length - 1, theirs.length - 1]);
      this.report.layout("pagination", {}, () => `were ${ours.length} sections; now ${theirs.length}`);
    }
    const [met, done] = [this.#each(() => new Set<number>()), new Set<string>()];
    for (const pair of [...pairs.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
      const sections = [ours[pair[0]], theirs[pair[1]]] as Both<Section>;
      const name = `section ${pair[0] + 1}`;
      // A section that goes on does not start its page numbers again.
      const facts = this.#each(
        (_, __, side) =>
          new Map([...sections[side].facts].filter(([key]) => !met[side].has(pair[side]) || !key.endsWith("@start"))),
      );
      this.report.compare("section", ...facts, { before: name, after: name });
      for (const [kind, page] of SLOTS) {
        const stories = this.#each((_, __, side) =>
          sections[side].shown(kind, page === "first" && met[side].has(pair[side]) ? "default" : page),
        );
        const key = stories.map((story) => story?.part.name).join("\0");
        if (done.has(key)) continue;
        if (page !== "first" && ours.length === theirs.length && this.#hasOnlyFirstPage(kind, pair)) {
          this.report.layout("unshown-content", { before: name }, () => `the ${kind} of pages after its only one`);
          continue;
        }
        done.add(key);
        const flows = this.#each((_, __, side) => this.#shown[side].get(stories[side] as StoryPart) ?? []);
        this.#compareShown(flows, `${page === "default" ? "" : `${page} page's `}${kind} of ${name}`, stories);
      }
      this.#each((_, __, side) => met[side].add(pair[side]));
    }
  }

  /**
   * LibreOffice gives a section of one page its first page's header for all pages. Should there be a second page after
   * all, it shows no words that the first does not.
   */
  #hasOnlyFirstPage(kind: "header" | "footer", pair: Both<number>): boolean {
    const sections = this.#each(({ sections }, _, side) => sections[pair[side]] as Section);
    const [was, now] = sections.map((section) => new Set(PAGES.map((page) => section.shown(kind, page))).size);
    const contentOf = (side: number): ContentFlow =>
      (this.#bodies[side] as ContentFlow).filter(({ section }) => section === pair[side]);
    return (
      sections[0].facts.has("section/titlePg") &&
      was !== 1 &&
      now === 1 &&
      sections.every((section, side) => fitsOnePage(contentOf(side), section))
    );
  }

  #compareShown(flows: Both<ContentFlow>, name: string, stories: Both<StoryPart | undefined>): void {
    const [before, after] = flows.map((flow) => flow.map(({ text }) => `${text}\n`).join(""));
    const isEmpty = flows.flat().every((each) => each.kind === "paragraph" && each.isBlank);
    const plain = withPlainPageNumber(...flows);
    if (plain) this.report.layout("page-number-frames", { before: name });
    if (isEmpty || (stories[0] && stories[1])) this.#flows.compare(...(plain ?? flows));
    else {
      const story = (stories[0] ?? stories[1])?.story;
      const description = `Only the ${stories[0] ? "first" : "second"} file has this ${name}.`;
      this.report.untracked(DifferenceKind.PART, { story, before, after }, description, `${before} ${after}`);
    }
  }

  /** The lines above notes are paragraphs too, and can hold words. */
  #compareNoteLines(): void {
    const lines = this.#each((reader, { document }) =>
      allNotesIn(document)
        .filter(isSeparatorNote)
        .flatMap((note) => reader.story(note, document.partName(notePartKindOf(note)) ?? "")),
    );
    this.#flows.compare(...lines);
  }

  #compareBookmarks(): void {
    const [ours, theirs] = this.#each(({ bookmarks }) => bookmarks);
    const { cited } = this.readers[1].file;
    if (ours.permissions !== theirs.permissions) this.report.layout("bookmarks", {}, () => "ranges that may be edited");
    for (const name of new Set([...ours.byName.keys(), ...theirs.byName.keys()])) {
      // One that never ends is no bookmark.
      const [was, now] = [ours.byName.get(name), theirs.byName.get(name)].map((each) =>
        each?.end === undefined ? undefined : each,
      );
      if (!was && !now) continue;
      const counterpart = was?.paragraph && this.#flows.counterparts.get(was.paragraph);
      // What became of its paragraph's words is reported there.
      const isExplained = was?.paragraph && (counterpart ? counterpart.key !== was.paragraph.key : true);
      const isInPlace = was && now && (counterpart === now.paragraph || (isExplained && !counterpart));
      const hasSameText = isInPlace && (isExplained || ours.textOf(was) === theirs.textOf(now));
      if (hasSameText || name === LAST_EDIT_BOOKMARK) continue;
      const site = { block: was?.paragraph?.block, before: was?.paragraph?.text, after: now?.paragraph?.text };
      const what = `${was ? (now ? "moved" : "removed") : "added"}`;
      const matters = isInPlace
        ? cited.has(`<text> ${name}`)
        : cited.has(name) && (was || this.readers[0].file.cited.has(name));
      if (matters && !(isExplained && !counterpart))
        this.report.untracked(
          DifferenceKind.TEXT,
          site,
          `The bookmark ${name}, which a field or link points to, was ${what}.`,
          `bookmark ${what}`,
        );
      else this.report.layout("bookmarks", site, () => `${name} ${what}`);
    }
  }

  #compareComments(): void {
    const [old, fresh] = this.#each((_, { document }) => document);
    const internal = new Set([old, fresh].flatMap((document) => [...internalIn(document, this.internalKeys)]));
    this.#flows.isMinor = true;
    for (const [now, was] of matchComments(old, fresh)) {
      if (!was) continue;
      // An internal comment is not the other side's to change, and its words are never quoted without their label.
      if (internal.has(was) || internal.has(now)) {
        const site = { block: anchorsOf(old).get(was.id)?.block, after: INTERNAL_MARK + now.text };
        if (was.isMarked !== now.isMarked)
          this.report.layout("comments", site, () => `its mark was ${now.isMarked ? "added" : "removed"}`);
        continue;
      }
      const comments = [was, now] as const;
      this.#flows.compare(
        ...this.#each((reader, { document }, side) =>
          reader.story(comments[side].unit, document.partName("comments") ?? ""),
        ),
      );
      const [before, after] = this.#each((_, { document }, side) => anchorsOf(document).get(comments[side].id));
      const isMoved = before?.text.trim() !== after?.text.trim() || was.parent?.text !== now.parent?.text;
      if (isMoved)
        this.report.layout(
          "comments",
          { block: before?.block, after: now.text },
          () => `now on "${now.parent?.text ?? after?.text ?? ""}"`,
        );
    }
  }
}

const PAGES: readonly Page[] = ["default", "first", "even"];
const SLOTS = (["header", "footer"] as const).flatMap((kind) => PAGES.map((page) => [kind, page] as const));
