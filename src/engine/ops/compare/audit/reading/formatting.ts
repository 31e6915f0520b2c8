// Formatting as it shows: defaults, the table's style, the list, styles and direct formatting, with the theme applied.

import type { Element } from "../../../../../ooxml/element.js";
import { cached } from "../../../../text/cached.js";
import { isTrue, styleChainOf } from "../../../../wml/styles/style-definitions.js";
import { Definitions } from "../../definitions.js";
import { type ComparedFacts, markupKeyOf, NO_FACTS } from "../rules/facts.js";
import type { AuditedFile } from "./audited-file.js";
import { overlaid, statedIn, withoutDefaults } from "./properties.js";
import { BLACK, contrastOf, WHITE } from "./theme.js";

/** What the page, a cell or a text box gives to the paragraphs in it. Measures are in twentieths of a point. */
export interface Surroundings {
  readonly width: number;
  /** How far text can stick out at either side and still show. */
  readonly margin: number;
  readonly backdrop: string;
  /** Whether what does not fit is cut off. */
  readonly isClipped: boolean;
  readonly isNote?: boolean;
  /** A table's style, and the names of its conditional parts that apply, the weakest first. */
  readonly tableStyle?: { readonly id: string | undefined; readonly parts: readonly string[] } | undefined;
}

const HOLDERS = { run: "w:rPr", paragraph: "w:pPr", table: "w:tblPr", row: "w:trPr", cell: "w:tcPr" } as const;
type Scope = keyof typeof HOLDERS;

/** ECMA-376 17.7.3: where both kinds of style turn one of these on, they cancel out. */
const TOGGLES = "b bCs i iCs caps smallCaps strike outline shadow emboss imprint vanish"
  .split(" ")
  .map((name) => `run/${name}`);

/** A bullet's font is left out as its label has the character that the font draws. */
const SHOWN_ON = {
  picture: /^run\/(vanish|position)$/,
  noteNumber: /^run\/(vanish|faint)$/,
  bullet: /^(?!run\/(rFonts|embeddedFont))/,
};

/** Below this contrast, text is hard to make out. */
const FAINT = 2;
/** Word writes text of automatic colour in white on a backdrop that has more contrast with white than this. */
const DARK = 8;

export class Formatting {
  readonly #definitions: Definitions;
  readonly #defaultStyles = new Map<string, string>();
  readonly #layers = new Map<string, ComparedFacts>();
  readonly #runs = new Map<string, ComparedFacts>();
  readonly #paragraphs = new Map<string, ComparedFacts>();
  readonly #partial = new Map<ComparedFacts, Map<string, ComparedFacts>>();
  readonly #levels = new Map<string, Element | undefined>();

  constructor(private readonly file: AuditedFile) {
    this.#definitions = new Definitions(file.document);
    for (const [id, style] of this.#definitions.styles)
      if (isTrue(style.attribute("w:default"))) this.#defaultStyles.set(style.attribute("w:type") ?? "paragraph", id);
  }

  /** The `w:lvl` of a list, with its override applied. */
  level(numId: string, level: number): Element | undefined {
    return cached(this.#levels, `${numId} ${level}`, () => this.#definitions.level(numId, level).level);
  }

  /** A table's, row's or cell's properties over those of the table's style. */
  inTable(scope: Scope, own: Element | undefined, style: Surroundings["tableStyle"]): Map<string, string> {
    return withoutDefaults(overlaid([this.#ofTableStyle(scope, style), this.#stated(own, scope)]));
  }

  /** `list` names the paragraph's level of a list, if it has one. */
  paragraph(own: Element | undefined, around: Surroundings, list?: { numId: string; level: number }): ComparedFacts {
    const markup = markupKeyOf(own);
    this.file.setAside("resolved-formatting", markup);
    return cached(this.#paragraphs, `${JSON.stringify(around)} ${list?.numId} ${list?.level} ${markup}`, () => {
      const id = this.#styleId(own?.value("w:pStyle"), "paragraph");
      const style = this.#ofStyle("paragraph", id);
      const listed = this.#stated(list && this.level(list.numId, list.level)?.child("w:pPr"), "paragraph");
      const facts = overlaid([
        this.#ofDefaults("paragraph"),
        this.#ofTableStyle("paragraph", around.tableStyle),
        ...(own?.child("w:numPr") ? [style, listed] : [listed, style]),
        this.#stated(own, "paragraph"),
      ]);
      const backdrop = shadedBy(withoutDefaults(facts).get("paragraph/shd"), around.backdrop);
      return facts
        .set(
          "paragraph/style",
          this.#definitions.styles
            .get(id ?? "")
            ?.value("w:name")
            ?.toLowerCase() ?? "normal",
        )
        .set("~inherits", JSON.stringify([id, backdrop, around.tableStyle, around.isClipped, around.isNote]))
        .set("~width", String(around.width))
        .set("~margin", String(around.margin))
        .set("~clipped", String(Number(around.isClipped || facts.get("paragraph/framePr@hRule") === "exact")));
    });
  }

  /** The look of text with these properties, the weakest first, in a paragraph that `paragraph` has described. */
  run(own: readonly (Element | undefined)[], paragraph: ComparedFacts): ComparedFacts {
    const inherits = paragraph.get("~inherits") as string;
    const markup = own.map(markupKeyOf).join();
    this.file.setAside("resolved-formatting", markup);
    return cached(this.#runs, inherits + markup, () => {
      const [styleId, backdrop, tableStyle, isClipped, isNote] = JSON.parse(inherits);
      const characterStyle = own.findLast((each) => each?.child("w:rStyle"))?.value("w:rStyle");
      const [defaults, ofParagraph] = [this.#ofDefaults("run"), this.#ofStyle("run", styleId)];
      const ofCharacter = this.#ofStyle("run", this.#styleId(characterStyle, "character"));
      const cancelled = TOGGLES.filter(
        (key) => ofCharacter.has(key) && ofParagraph.get(key) === "1" && defaults.get(key) !== "1",
      );
      const toggled = new Map(cancelled.map((key) => [key, ofCharacter.get(key) === "1" ? "0" : "1"]));
      const layers = [defaults, this.#ofTableStyle("run", tableStyle ?? undefined), ofParagraph, ofCharacter, toggled];
      const facts = withoutDefaults(overlaid([...layers, ...own.map((each) => this.#stated(each, "run"))]));
      const glyphs = this.file.embeddedFont(facts.get("run/rFonts@ascii"));
      if (glyphs) facts.set("run/embeddedFont", glyphs);
      if (isNote) facts.set("~inNote", "1");
      return withColour(facts, backdrop).set("~clipped", String(Number(isClipped)));
    });
  }

  /** The part of a look that shows on something other than words. */
  lookOf(kind: keyof typeof SHOWN_ON, look: ComparedFacts): ComparedFacts {
    const known = cached(this.#partial, look, () => new Map());
    return cached(known, kind, () => new Map([...look].filter(([key]) => SHOWN_ON[kind].test(key))));
  }

  #stated(holder: Element | undefined, scope: Scope): ComparedFacts {
    return holder
      ? cached(this.#layers, scope + markupKeyOf(holder), () => statedIn(holder, scope, this.file.theme))
      : NO_FACTS;
  }

  #styleId(id: string | undefined, type: string): string | undefined {
    const style = this.#definitions.styles.get(id ?? "");
    return style && (style.attribute("w:type") ?? "paragraph") === type ? id : this.#defaultStyles.get(type);
  }

  #ofDefaults(scope: Scope): ComparedFacts {
    return this.#stated(this.#definitions.defaults?.child(`${HOLDERS[scope]}Default`)?.child(HOLDERS[scope]), scope);
  }

  #ofTableStyle(scope: Scope, style: Surroundings["tableStyle"]): ComparedFacts {
    if (!style) return NO_FACTS;
    const id = this.#styleId(style.id, "table");
    return cached(this.#layers, `${scope} ${id} ${style.parts} all`, () =>
      overlaid([undefined, ...style.parts].map((part) => this.#ofStyle(scope, id, part))),
    );
  }

  /** What a style and its ancestors state, or what one conditional part of a table's style does. */
  #ofStyle(scope: Scope, id: string | undefined, part?: string): ComparedFacts {
    return cached(this.#layers, `${scope} ${id} ${part}`, () => {
      const owners = styleChainOf(this.#definitions.styles, id)
        .reverse()
        .flatMap((style) =>
          part ? style.childrenNamed("w:tblStylePr").filter((each) => each.attribute("w:type") === part) : style,
        );
      return overlaid(
        owners.flatMap((owner) => owner.childrenNamed(HOLDERS[scope])).map((holder) => this.#stated(holder, scope)),
      );
    });
  }
}

export const shadedBy = (shading: string | undefined, backdrop: string): string => shading ?? backdrop;

/** Settles an automatic colour, and says so if the text hardly stands out from what is behind it. */
function withColour(facts: Map<string, string>, backdrop: string): Map<string, string> {
  const behind = shadedBy(facts.get("run/shd"), backdrop).split(" or ");
  const colour = facts.get("run/color") ?? (contrastOf(behind[0] as string, WHITE) > DARK ? WHITE : BLACK);
  if (colour === BLACK) facts.delete("run/color");
  else facts.set("run/color", colour);
  const standsOut = colour.split(" or ").every((ink) => behind.every((paper) => contrastOf(ink, paper) >= FAINT));
  return standsOut ? facts : facts.set("run/faint", behind.join(" or "));
}
