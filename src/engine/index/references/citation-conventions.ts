// Tells references to this file from those to statutes and other documents.

import { Story } from "../../../../gen/morph/v1/addresses_pb.js";
import { type Document, derived } from "../../model/document.js";
import type { Citation } from "../../text/citations.js";
import { divisionLabelOf } from "../../text/cues.js";
import { grouped } from "../../text/grouped.js";
import { keyOf, plainWords } from "../../text/labels.js";
import { originalOutlineOf } from "../outline/original-outline.js";
import type { Outline } from "../outline/outline.js";
import { withNewCues } from "../outline/outline-paragraphs.js";
import type { Site } from "./reference.js";
import { hasBody } from "./resolve-citation.js";

/** How many blocks at the top of a file may hold its title. */
const TITLE_BLOCKS = 40;

/** Whether a file goes by a name: in its title, a header or a footer. */
export function isTitled(document: Document, name: string): boolean {
  const { blocks, main } = document;
  const words = plainWords(name);
  return blocks.some(
    ({ text, index, flow }) =>
      (index < TITLE_BLOCKS || (flow.part !== main && !flow.noteId)) &&
      text.length < name.length + 40 &&
      plainWords(text).includes(words),
  );
}

/** The titles of schedules that are no part of the outline, as they head a row or lie in a text box. */
export const titlesOutsideOf = derived(
  "structure",
  ({ blocks }) =>
    grouped(blocks, ({ text, cell, story }) => {
      const label = cell || story === Story.TEXT_BOX ? divisionLabelOf(text) : undefined;
      return label ? `${label.word?.toLowerCase()} ${keyOf(label.number)}` : "";
    }),
  (titles, changes) => (withNewCues(changes).length > 0 ? undefined : titles),
);

const WORDS = String.raw`\p{Lu}[\p{L}\d-]*(?: \p{Lu}[\p{L}\d-]*){0,6}`;
const OWN_NAME = new RegExp(String.raw`\b[Tt]h(?:is|ese) (${WORDS})|[“"](${WORDS})[”"] means th(?:is|ese)\b`, "gu");

/** What a file calls itself, as in `these Standard Terms`. */
const ownNamesOf = derived("original", (document) => {
  const texts = originalOutlineOf(document).paragraphs.map(({ record: paragraph }) => paragraph.text);
  return new Set(texts.flatMap((text) => [...text.matchAll(OWN_NAME)].map((match) => match[1] ?? match[2])));
});

/** How a file cites itself and others. */
export class CitationConventions {
  /** The words that it keeps for the clauses of other documents. */
  readonly #foreignWords = new Set<string>();
  /** Whether the file is one schedule of a contract whose clauses are elsewhere. */
  readonly #isSchedule: boolean;

  constructor(
    private readonly document: Document,
    outline: Outline,
    sites: readonly Site[],
  ) {
    const own = new Set<string>();
    const sourced = new Map<string, number>();
    for (const { citation, bookmark } of sites) {
      if (!citation || citation.isDivision) continue;
      if (citation.isOwn || bookmark) own.add(citation.word);
      else if (citation.source) sourced.set(citation.word, (sourced.get(citation.word) ?? 0) + 1);
    }
    for (const [word, count] of sourced) if (count > 1 && own.size > 0 && !own.has(word)) this.#foreignWords.add(word);
    this.#isSchedule = outline.scopes.length > 0 && !hasBody(outline);
    if (this.#isSchedule && !own.has("clause") && sites.some(({ citation }) => citation?.word === "paragraph")) {
      this.#foreignWords.add("clause");
    }
  }

  /** Whether it is about something else, whatever this file holds. */
  isForeign({ source, isStatute, isOwn, word }: Citation): boolean {
    if (isStatute) return true;
    return source ? !this.#isOwnName(source) && !this.#endsInOwnName(source) : !isOwn && this.#foreignWords.has(word);
  }

  /** Whether, as this file has no such clause, it is likelier to be about something else than to be wrong. */
  mayBeForeign({ source, likelySource, qualifier, isDivision, word, number, isOwn }: Citation): boolean {
    if (isOwn) return false;
    if (source || likelySource || qualifier || word === "§" || word === "part") return true;
    return isDivision ? this.#isSchedule && word === "schedule" : Number.parseInt(number, 10) >= 100;
  }

  /** Why a reference that fits this file may still be about another. */
  doubtOf({ source, likelySource }: Citation): string | undefined {
    const name = likelySource ?? source;
    return name && !this.#isOwnName(name) ? `It may be a reference to "${name}" rather than to this file.` : undefined;
  }

  #endsInOwnName(name: string): boolean {
    return name.split(" ").length > 2 && this.#isOwnName(name.split(" ").slice(-2).join(" "));
  }

  #isOwnName(name: string): boolean {
    return ownNamesOf(this.document).has(name);
  }
}
