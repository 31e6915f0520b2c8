import type { Element } from "../../../../ooxml/element.js";
import { isLinkAttribute } from "../../../../ooxml/relationships.js";
import { holdsLocalPath, isPublicAddress } from "../../../text/addresses.js";
import { NEUTRAL_AUTHOR } from "../../../text/signature.js";
import { isTrue } from "../../../wml/styles/style-definitions.js";
import { localNameOf } from "../../../wml/vocabulary.js";
import {
  AUTHORS,
  CLOSED_NAMESPACE,
  KEPT_TEXT,
  KEYWORD,
  kindIn,
  LABELS,
  LINKS,
  LOCAL_PATHS,
  PAGE_NAMESPACE,
  PAGE_TEXT,
  REMOVED_ATTRIBUTES,
  REMOVED_ELEMENTS,
  UNKNOWN_MARKUP,
  WORDLESS,
} from "./allowed-markup.js";
import { ATTRIBUTE_NAMES } from "./attribute-names.js";
import type { ScrubReport } from "./report.js";

const NEUTRAL_DATE = "2000-01-01T00:00:00Z";
const PICTURE_FILE = /\.(jpe?g|png|gif|bmp|tiff?|webp|svg|heic|[ew]mf|pdf)$/i;

const aliasIn = (name: string): string => name.slice(0, Math.max(name.lastIndexOf(":"), 0));
const shortName = (name: string): string => (name.startsWith("{") ? localNameOf({ name }) : name);

export const isPageMarkup = ({ name }: Element): boolean => PAGE_NAMESPACE.test(aliasIn(name));

/** What the lists say of one attribute of one element, or of its text. */
interface Rule {
  readonly place: string;
  readonly removedAs: string | undefined;
  readonly keptAs: string | undefined;
  readonly isOnPage: boolean;
  readonly isStandard: boolean;
}

function ruleFor(element: string, attribute: string): Rule {
  const place = `${shortName(element)}@${shortName(attribute)}`;
  const alias = aliasIn(attribute) || aliasIn(element);
  const isStandard =
    ATTRIBUTE_NAMES.has(localNameOf({ name: attribute })) || (attribute === "" && !element.startsWith("w:"));
  const keptAs = kindIn(KEPT_TEXT, place);
  const isOnPage = PAGE_TEXT.test(place);
  const isUseless =
    !PAGE_NAMESPACE.test(alias) || (CLOSED_NAMESPACE.test(alias) && !isStandard && !keptAs && !isOnPage);
  const removedAs = kindIn(REMOVED_ATTRIBUTES, place) ?? (isUseless ? UNKNOWN_MARKUP : undefined);
  return { place, removedAs, keptAs, isOnPage, isStandard };
}

/** Gives the id under which a relationship goes out, or nothing if it may not. */
export type Cite = (id: string) => string | undefined;

/** Reduces parts' XML to what may go out, and reports whatever stays that is neither on the page nor wordless. */
export class MarkupFilter {
  readonly #rules = new Map<string, Map<string, Rule>>();
  readonly #removedElements = new Map<string, string | undefined>();

  constructor(readonly report: ScrubReport) {}

  filter(element: Element, part: string, cite: Cite): void {
    const { name } = element;
    const removedAs = this.#removedAs(element);
    if (removedAs === UNKNOWN_MARKUP && isDrawn(element)) {
      this.report.places.add(`${shortName(name)} in ${part}`);
      for (const inner of element.descendants(() => true, [element])) this.#citeLinks(inner, cite);
      return;
    }
    if (removedAs) {
      this.report.removed.add(removedAs);
      element.remove();
      return;
    }
    const attributes = element.attributes();
    const isLinked = this.#citeLinks(element, cite, attributes);
    const isUnwrapped = name === "w:smartTag" || (name === "w:hyperlink" && !isLinked);
    if (!isLinked && !isUnwrapped) {
      element.remove();
      return;
    }
    for (const child of element.children) this.filter(child, part, cite);
    if (isUnwrapped) {
      element.replaceWith(element.children);
      return;
    }
    for (const [attribute, value] of Object.entries(attributes)) {
      const allowed = isLinkAttribute(attribute) ? value : this.#allowed(element, attribute, value, part);
      if (allowed !== value) element.set(attribute, allowed);
    }
    const text = element.first ? "" : element.text;
    const allowed = text.trim() && this.#allowed(element, "", text, part);
    if (allowed === undefined) element.setText("");
    const unseen = unseenIn(element, attributes);
    if (unseen) this.report.kept.add(unseen);
  }

  #removedAs(element: Element): string | undefined {
    const { name } = element;
    if (!this.#removedElements.has(name))
      this.#removedElements.set(
        name,
        isPageMarkup(element) ? kindIn(REMOVED_ELEMENTS, shortName(name)) : UNKNOWN_MARKUP,
      );
    return this.#removedElements.get(name);
  }

  /** False if the element means nothing without a relationship that may not go out. A picture keeps its place. */
  #citeLinks(element: Element, cite: Cite, attributes = element.attributes()): boolean {
    for (const [attribute, id] of Object.entries(attributes)) {
      if (!isLinkAttribute(attribute) || id === "") continue;
      const allowed = cite(id);
      if (allowed !== id) element.set(attribute, allowed);
      if (allowed === undefined && !/^(a:blip|v:\w+)$/.test(element.name)) return false;
    }
    return true;
  }

  /** The value that may go out in an attribute, or with no attribute in the element's text. */
  #allowed({ name, scope }: Element, attribute: string, value: string, part: string): string | undefined {
    const { removed, kept, places } = this.report;
    const replace = (kind: string, neutral?: string): string | undefined => {
      if (value !== neutral && value !== "") removed.add(kind);
      return neutral;
    };
    if (/^(w|w15):author$|^w:ed$/.test(attribute)) return replace(AUTHORS, NEUTRAL_AUTHOR);
    if (attribute === "w:date" && /^w:move\w+RangeStart$/.test(name)) return replace(AUTHORS, NEUTRAL_DATE);
    if (attribute === "mc:Ignorable" || attribute === "Requires")
      return value.replace(/\S+/g, (prefix) => (scope?.uri(prefix) ? prefix : ""));
    const { place, removedAs, keptAs, isOnPage, isStandard } = this.#rule(name, attribute);
    if (removedAs) return value === "" && removedAs !== UNKNOWN_MARKUP ? value : replace(removedAs);
    if (isOnPage || WORDLESS.test(value)) return value;
    if (keptAs === LINKS && attribute === "href" && !isPublicAddress(value)) return replace(LOCAL_PATHS);
    if (keptAs === LABELS && PICTURE_FILE.test(value)) return replace(LOCAL_PATHS, "");
    if ((keptAs === LABELS || keptAs === LINKS) && holdsLocalPath(value)) return replace(LOCAL_PATHS, "");
    if (keptAs && !holdsLocalPath(value)) kept.add(keptAs);
    else if (!isStandard || !KEYWORD.test(value)) places.add(`${place.replace(/@$/, "")} in ${part}`);
    return value;
  }

  #rule(element: string, attribute: string): Rule {
    const rules = this.#rules.get(element) ?? new Map<string, Rule>();
    if (!rules.has(attribute)) this.#rules.set(element, rules.set(attribute, ruleFor(element, attribute)));
    return rules.get(attribute) as Rule;
  }
}

/** Whether a program that knows this foreign element may put it on the page. */
function isDrawn(element: Element): boolean {
  return /^(a:graphicData|mc:Choice)$/.test(element.parent?.name ?? "") || element.descendants("w:r").length > 0;
}

/** The kind of content that an element keeps out of sight, and that cannot be taken out safely. */
function unseenIn(element: Element, attributes: Record<string, string>): string | undefined {
  const isCrop = ([name, value]: [string, string]): boolean =>
    /^([ltrb]|crop\w+)$/.test(name) && Number.parseFloat(value) > 0;
  if (element.name === "a:srcRect" || element.name === "v:imagedata")
    return Object.entries(attributes).some(isCrop) ? "the cropped edges of pictures" : undefined;
  if (isTrue(attributes.hidden) || (element.first && /visibility:\s*hidden/.test(attributes.style ?? "")))
    return "hidden shapes";
  if (element.name === "w:vanish" && element.ancestor("w:style")?.attribute("w:type") === "table")
    return "any text that a table style hides";
  return undefined;
}
