import type { Element } from "../../../ooxml/element.js";
import { cached } from "../../text/cached.js";
import {
  type Fonts,
  levelInName,
  type ParagraphTraits,
  readDefinitions,
  readRunTraits,
  readTextEffects,
  readTextFormat,
  type StyleDefinition,
  type StyleType,
  statedLanguageOf,
  type TextEffects,
  type TextFormat,
  type Traits,
} from "./style-definitions.js";

export interface NamedStyle {
  readonly id: string;
  readonly name: string;
}

/** A paragraph style with all that it inherits. */
export interface ParagraphStyle extends ParagraphTraits {
  /** Absent when the document has no default style to fall back on. */
  readonly id?: string;
  readonly name: string;
  /** From 1 to 9. */
  readonly headingLevel?: number;
  /** The style that Word gives the paragraph typed after one of these, if it names one. */
  readonly nextId?: string;
}

const NO_TRAITS: Traits = {};

const plainKey = (name: string): string => name.replace(/\s/g, "").toLowerCase();

/** What a document's styles say. It keeps none of the XML, and works out inheritance when first asked. */
export class Styles {
  readonly #definitions: Map<string, StyleDefinition>;
  readonly #defaultFormat: Traits;
  readonly #defaultStyle: StyleDefinition | undefined;
  readonly #inherited = new Map<StyleDefinition, Traits>();
  readonly #paragraphStyles = new Map<string | undefined, ParagraphStyle>();
  readonly #textFormats = new Map<string | undefined, Map<string | undefined, TextFormat>>();

  constructor(definitions: Map<string, StyleDefinition>, defaultFormat: Traits) {
    this.#definitions = definitions;
    this.#defaultFormat = defaultFormat;
    this.#defaultStyle = this.#ofType("paragraph").findLast((style) => style.isDefault);
  }

  /** The style of a paragraph with this `w:pStyle`. With none, or an unknown one, it is the default style. */
  paragraphStyle(id: string | undefined): ParagraphStyle {
    let style = this.#paragraphStyles.get(id);
    if (!style) {
      const definition = this.#defined(id, "paragraph") ?? this.#defaultStyle;
      const traits = this.#traits(definition);
      const { outline, numId, level, numberedBy, alignment, rightToLeft, indents, size } = traits;
      // Generators name Word's headings without defining them.
      const headingLevel = definition?.id === id ? outline : (levelInName(id ?? "") ?? outline);
      style = {
        id: definition?.id,
        name: definition?.name ?? "Normal",
        headingLevel: headingLevel || undefined,
        numId,
        level,
        numberedBy,
        nextId: this.#defined(definition?.next, "paragraph")?.id,
        alignment,
        rightToLeft,
        pageBreakBefore: traits.pageBreakBefore,
        hasSpaceBefore: traits.hasSpaceBefore,
        indents,
        size,
        language: traits.language ?? this.#defaultFormat.language,
      };
      this.#paragraphStyles.set(id, style);
    }
    return style;
  }

  /** The style with this id or name. Failing an exact match, letter case and spaces do not count. */
  find(idOrName: string, type: StyleType): NamedStyle | undefined {
    const styles = this.#ofType(type);
    const key = plainKey(idOrName);
    return (
      styles.find((style) => style.name === idOrName) ??
      this.#defined(idOrName, type) ??
      styles.find((style) => plainKey(style.name) === key || plainKey(style.id) === key)
    );
  }

  /** Word translates a built-in style's id, and never this name. */
  characterStyleName(id: string): string {
    return this.#defined(id, "character")?.name ?? id;
  }

  names(type: StyleType): string[] {
    return this.#ofType(type).map((style) => style.name);
  }

  /** The style for a new heading: Word's own for that level, or else the first with that outline level. */
  headingStyle(level: number): ParagraphStyle | undefined {
    const styles = this.#ofType("paragraph").filter((style) => this.#traits(style).outline === level);
    const chosen = styles.find((style) => levelInName(style.name) === level) ?? styles[0];
    return chosen && this.paragraphStyle(chosen.id);
  }

  /** The list that a numbering style stands for. */
  listOf(numberingStyleId: string): string | undefined {
    return this.#traits(this.#defined(numberingStyleId, "numbering")).numId;
  }

  /** The text format of a run that has these styles and no formatting of its own. */
  textFormat(paragraphStyleId: string | undefined, characterStyleId?: string): TextFormat {
    const formats = cached(this.#textFormats, paragraphStyleId, () => new Map());
    return cached(formats, characterStyleId, () => this.#readTextFormat(paragraphStyleId, characterStyleId));
  }

  #readTextFormat(paragraphStyleId: string | undefined, characterStyleId: string | undefined): TextFormat {
    const defaults = this.#defaultFormat;
    const paragraph = this.#traits(this.#defined(paragraphStyleId, "paragraph") ?? this.#defaultStyle);
    const character = this.#traits(this.#defined(characterStyleId, "character"));
    const nearest = (name: keyof TextFormat): boolean => character[name] ?? paragraph[name] ?? defaults[name] ?? false;
    // ECMA-376 17.7.3: where both kinds of style turn a toggle property on, they cancel out.
    const toggled = (name: keyof TextFormat): boolean =>
      defaults[name] ? nearest(name) : Boolean(paragraph[name]) !== Boolean(character[name]);
    return {
      bold: toggled("bold"),
      italic: toggled("italic"),
      strike: toggled("strike"),
      caps: toggled("caps"),
      hidden: toggled("hidden"),
      underline: nearest("underline"),
      highlight: nearest("highlight"),
    };
  }

  /** The text format that a run with this `w:rPr` shows in a paragraph of this style. */
  shownFormat(paragraphStyleId: string | undefined, properties: Element | undefined): TextFormat {
    return { ...this.textFormat(paragraphStyleId, properties?.value("w:rStyle")), ...readTextFormat(properties) };
  }

  /** The same for its effects. */
  shownEffects(styleId: string | undefined, own: Element | undefined): TextEffects {
    return { ...this.runTraits(styleId, own?.value("w:rStyle")), ...readTextEffects(own) };
  }

  /** The fonts and effects of a run that has these styles and none of its own. */
  runTraits(paragraphStyleId?: string, characterStyleId?: string): Fonts & TextEffects {
    const paragraph = this.#traits(this.#defined(paragraphStyleId, "paragraph") ?? this.#defaultStyle);
    const character = this.#traits(this.#defined(characterStyleId, "character"));
    const nearest = <Name extends keyof Traits>(name: Name): Traits[Name] =>
      character[name] ?? paragraph[name] ?? this.#defaultFormat[name];
    return {
      asciiFont: nearest("asciiFont"),
      otherFont: nearest("otherFont"),
      doubleStrike: nearest("doubleStrike"),
      verticalAlignment: nearest("verticalAlignment"),
      position: nearest("position"),
    };
  }

  /** The ids of the styles that hide their text. */
  hidingIds(): string[] {
    return [...this.#definitions.values()].flatMap((style) => (this.#traits(style).hidden ? style.id : []));
  }

  #ofType(type: StyleType): StyleDefinition[] {
    return [...this.#definitions.values()].filter((style) => style.type === type);
  }

  #defined(id: string | undefined, type: StyleType): StyleDefinition | undefined {
    const definition = id === undefined ? undefined : this.#definitions.get(id);
    return definition?.type === type ? definition : undefined;
  }

  /** A style's traits over those of its ancestors. A cycle ends where it would repeat. */
  #traits(style: StyleDefinition | undefined): Traits {
    const known = style ? this.#inherited.get(style) : NO_TRAITS;
    if (known) return known;
    const unresolved = new Set<StyleDefinition>();
    let ancestor = style;
    while (ancestor && !this.#inherited.has(ancestor) && !unresolved.has(ancestor)) {
      unresolved.add(ancestor);
      ancestor = this.#defined(ancestor.basedOn, ancestor.type);
    }
    let traits = (ancestor && this.#inherited.get(ancestor)) ?? {};
    for (const descendant of [...unresolved].reverse()) {
      const own = descendant.traits;
      traits = { ...traits, ...own, ...(own.indents && { indents: { ...traits.indents, ...own.indents } }) };
      this.#inherited.set(descendant, traits);
    }
    return traits;
  }
}

/** Reads a styles part, which a document may lack. */
export function readStyles(root: Element | undefined): Styles {
  const defaults = root?.child("w:docDefaults")?.child("w:rPrDefault")?.child("w:rPr");
  return new Styles(readDefinitions(root), { ...readRunTraits(defaults), language: statedLanguageOf(defaults) });
}
