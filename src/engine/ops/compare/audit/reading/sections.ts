import type { Element } from "../../../../../ooxml/element.js";
import { bodyOf, headerOrFooterOf, inheritedReferences, switchesIn } from "../../../../model/sections.js";
import type { StoryPart } from "../../../../model/stories.js";
import { outermost } from "../../../../wml/vocabulary.js";
import { type ComparedFacts, markupKeyOf, numberIn } from "../rules/facts.js";
import type { AuditedFile } from "./audited-file.js";
import type { Surroundings } from "./formatting.js";
import { overlaid, statedIn, withoutDefaults } from "./properties.js";
import { WHITE } from "./theme.js";

export type Page = "first" | "default" | "even";

export interface Section {
  readonly element: Element | undefined;
  readonly facts: ComparedFacts;
  readonly around: Surroundings;
  /** The header or footer that a kind of page shows. */
  shown(kind: "header" | "footer", page: Page): StoryPart | undefined;
}

const LETTER = { width: 12240, height: 15840, margin: 1440 };

/** A file's sections. There is always a last one. */
export function readSections(file: AuditedFile): Section[] {
  const { document, settings, theme } = file;
  const body = bodyOf(document);
  const breaks = outermost(body, ["w:p"]).flatMap(
    ({ first }) => (first?.name === "w:pPr" && first.child("w:sectPr")) || [],
  );
  const elements = [...breaks, body.last?.name === "w:sectPr" ? body.last : undefined];
  const references = inheritedReferences(
    document,
    elements.filter((each) => each !== undefined),
  );
  const page = document.main.root.child("w:background");
  const colour = theme.shown(
    ...(["color", "themeColor", "themeTint", "themeShade"].map((name) => page?.attribute(`w:${name}`)) as [string]),
  );
  const notes = new Map(
    [...statedIn(settings, "section", theme)].filter(([key]) => /^section\/(foot|end)notePr\/(num|pos)/.test(key)),
  );
  const switchesOf = switchesIn(document);
  return elements.map((element, at) => {
    file.setAside("resolved-formatting", markupKeyOf(element));
    const facts = overlaid([notes, statedIn(element, "section", theme)]);
    const [left, right, top, bottom] = ["left", "right", "top", "bottom"].map((side) =>
      numberIn(facts, `section/pgMar@${side}`, LETTER.margin),
    ) as [number, number, number, number];
    const between =
      numberIn(facts, "section/pgSz@w", LETTER.width) - left - right - numberIn(facts, "section/pgMar@gutter");
    const columns = Math.max(1, numberIn(facts, "section/cols@num", 1));
    const width = Math.round((between - (columns - 1) * numberIn(facts, "section/cols@space", 720)) / columns);
    withoutDefaults(facts).set("~width", String(width));
    facts.set("~height", String(numberIn(facts, "section/pgSz@h", LETTER.height) - top - bottom));
    const isUsed = switchesOf(element);
    return {
      element,
      facts,
      around: { width, margin: Math.min(left, right), backdrop: colour === "auto" ? WHITE : colour, isClipped: false },
      shown(kind, page) {
        const reference = (references[at] ?? references.at(-1))?.get(
          `w:${kind}Reference ${isUsed[page] ? page : "default"}`,
        );
        return reference && headerOrFooterOf(document, reference);
      },
    };
  });
}
