// Pairs the headers and footers of the three files. Sections may have come or gone, so their words count as well as their places.

import type { Document } from "../../model/document.js";
import { pairHeadersAndFooters, sectionsOf } from "../../model/sections.js";
import type { StoryPart } from "../../model/stories.js";
import { cached } from "../../text/cached.js";
import { atomsOf, currentText, originalText } from "../../wml/atoms.js";
import { showsAnything } from "../compare/missing-headers.js";

export interface HeaderPairing {
  readonly trios: (readonly [base: StoryPart, ours: StoryPart, theirs: StoryPart])[];
  /** What the base and the copy show on the pages where they have headers or footers that do not correspond. */
  readonly unpaired: { readonly before: string; readonly after: string }[];
}

const isTracked = (story: StoryPart): boolean => story.hasTrackedElements;

export function pairHeaders(base: Document, ours: Document, theirs: Document, isRestated: boolean): HeaderPairing {
  const texts = new Map<StoryPart, { original: string; current: string }>();
  const textsOf = (story: StoryPart): { original: string; current: string } =>
    cached(texts, story, () => {
      const atoms = story.part.root
        .descendants("w:p")
        .filter((each) => !each.ancestor("mc:Fallback"))
        .map(atomsOf);
      const original = atoms.map(originalText);
      return { original: original.join(" ").trim(), current: atoms.map(currentText).join(" ").trim() };
    });
  /** Without figures, as a page's number is one. */
  const wordsOf = (story: StoryPart | undefined, view: "original" | "current" = "original"): string =>
    story
      ? (textsOf(story)
          [view].match(/\p{L}+/gu)
          ?.join(" ") ?? "")
      : "";
  const isAlike = (a: StoryPart, b: StoryPart): boolean => {
    const [own, other] = [wordsOf(a).split(" "), new Set(wordsOf(b).split(" "))];
    return 2 * own.filter((word) => other.has(word)).length >= Math.max(own.length, other.size);
  };
  const partnersIn = (later: Document, mustBeAlike: boolean): Map<StoryPart, StoryPart> => {
    const pairs = [...pairHeadersAndFooters(base, later, true), ...pairHeadersAndFooters(base, later)];
    const isShifted = mustBeAlike || sectionsOf(base).length !== sectionsOf(later).length;
    const partners = new Map<StoryPart, StoryPart>();
    for (const was of new Set(pairs.flatMap(([each]) => each ?? []))) {
      const placed = pairs.flatMap(([each, now]) => (each === was && now) || []);
      const anywhere = isShifted && wordsOf(was) ? later.stories.filter(({ story }) => story === was.story) : [];
      const same = (isShifted ? [...placed, ...anywhere] : []).find((now) => wordsOf(now) === wordsOf(was));
      const partner = same ?? placed.find((now) => !mustBeAlike || isAlike(was, now));
      if (partner) partners.set(was, partner);
    }
    return partners;
  };
  const [inOurs, inTheirs] = [partnersIn(ours, false), partnersIn(theirs, isRestated)];
  const pairing: HeaderPairing = { trios: [], unpaired: [] };
  const read = new Set<StoryPart>();
  for (const [was, now] of inTheirs) {
    const own = inOurs.get(was);
    if (own && !read.has(own)) pairing.trios.push([was, own, now]);
    if (own) read.add(own);
  }
  const inPlace = new Map(pairHeadersAndFooters(theirs, ours).toReversed());
  const said = new Set<string>();
  for (const [was, now] of pairHeadersAndFooters(base, theirs, true)) {
    const [own, partner] = [inPlace.get(now), was && inOurs.has(was) ? inTheirs.get(was) : undefined];
    const isSame = (other: StoryPart | undefined): boolean =>
      other === now || (other && now ? textsOf(other).current === textsOf(now).current : !showsAnything(other ?? now));
    if (isSame(now ? (partner ?? was) : was) || (own && isSame(own))) continue;
    if (!was && now && own && !showsAnything(own) && !read.has(own) && (!isRestated || isTracked(now))) {
      read.add(own);
      pairing.trios.push([own, own, now]);
      continue;
    }
    const [before, after] = [was, now].map((story) => (story ? textsOf(story).current : "")) as [string, string];
    if (isRestated && wordsOf(was, "current") === wordsOf(now, "current")) continue;
    if (!said.has(`${before}\0${after}`)) pairing.unpaired.push({ before, after });
    said.add(`${before}\0${after}`);
  }
  return pairing;
}

/** Whether the copy shows a header or footer on pages where the base has none. */
export function hasNewHeader(base: Document, copy: Document, isRestated: boolean): boolean {
  const pairs = pairHeadersAndFooters(base, copy, true);
  return pairs.some(([was, now]) => !was && now && showsAnything(now) && (!isRestated || isTracked(now)));
}
