// Pictures, shapes, equations and unknown elements, as facts.

import type { Element } from "../../../../../ooxml/element.js";
import { isLinkAttribute } from "../../../../../ooxml/relationships.js";
import { digestOf } from "../../../../text/digest.js";
import { isRenumbered } from "../../../../wml/vocabulary.js";
import { addFact, type ComparedFacts, flatten, numberIn, shortName, spellingOf } from "../rules/facts.js";
import type { AuditedFile } from "./audited-file.js";
import type { ContentSpan, Thing } from "./content.js";

export const DRAWING = "picture or shape";
const DRAWINGS = new Set(["w:drawing", "w:pict", "w:object"]);
const SHAPE_IDS = /^(w14:anchorId|\{.*\}:(anchor|edit)Id)$/;

/** The namespaces of the choices that every Word since 2010 takes. */
const UNDERSTOOD = /^http:\/\/schemas\.microsoft\.com\/office\/word\/2010\//;

/** The branch of an `mc:AlternateContent` that Word shows, if that is certain. */
export function certainChoiceOf(alternatives: Element): Element | undefined {
  const choice = alternatives.first;
  const needs = choice?.name === "mc:Choice" ? choice.attribute("Requires")?.split(" ") : undefined;
  return needs?.every((prefix) => UNDERSTOOD.test(choice?.scope?.uri(prefix) ?? "")) ? choice : undefined;
}

/** What an element says, with relationships and theme colours looked up, and the text boxes that it holds. */
export function readThing(
  node: Element,
  file: AuditedFile,
  part: string,
): { name: string; facts: Map<string, string>; boxes: Element[]; pixels: Thing["pixels"] } {
  const facts = new Map<string, string>();
  const boxes: Element[] = [];
  const order: string[] = [];
  const isDrawing = DRAWINGS.has(node.name);
  const scope = isDrawing ? "drawing" : "element";
  flatten(node, `${scope}/${shortName(node.name)}`, facts, {
    pathOf: ({ name, parent }) => `${scope}/${stepOf(parent?.name ?? "")}/${stepOf(name)}`,
    takes(element, path) {
      order.push(`${element.name} ${element.children.length}`);
      // Word remembers the fill and line that a shape had before they were switched off.
      if (/^drawing\/a:ext\/ms:hidden(Fill|Line)$/.test(path)) {
        file.setAside("drawing-spelling", spellingOf(element));
        return true;
      }
      if (/:(txbxContent|linkedTxbx)$/.test(element.name)) facts.set("~hasText", "1");
      if (element.name === "a:chExt" && isMagnified(element)) facts.set("~magnified", "1");
      if (element.name === "w:txbxContent") return boxes.push(element) > 0;
      for (const declaration of element.name.startsWith("v:") ? (element.attribute("style")?.split(";") ?? []) : []) {
        const [name = "", ...value] = declaration.split(":");
        if (name.trim()) addFact(facts, `${path}@style.${name.trim()}`, value.join(":").trim());
      }
      return false;
    },
    meaningOf(name, value, element) {
      if (isRenumbered(name) || SHAPE_IDS.test(name)) return void file.setAside("ids", value);
      if (name === "style" && element.name.startsWith("v:")) return undefined;
      if (isLinkAttribute(name)) return file.targetOf(part, value);
      if (name !== "val" || stepOf(element.name) !== "a:srgbClr") return value;
      file.setAside("drawing-spelling", value);
      return ((element.name === "a:schemeClr" && file.theme.colour(value)) || value).toUpperCase();
    },
  });
  if (isDrawing) file.setAside("drawing-spelling", order.join());
  else facts.set("element/order", digestOf(order));
  const pixels = isDrawing ? () => pixelsIn(node, file, part) : undefined;
  return { name: isDrawing ? DRAWING : node.name.startsWith("m:") ? "equation" : node.name, facts, boxes, pixels };
}

/** Whether a group draws its shapes at more than twice the size that they state. */
const isMagnified = (units: Element): boolean =>
  ["cx", "cy"].some(
    (name) => Number(units.parent?.child("a:ext")?.attribute(name)) > 2 * Number(units.attribute(name)),
  );

/** A theme's colour is read as the colour that it stands for. */
const stepOf = (name: string): string => (name === "a:schemeClr" ? "a:srgbClr" : shortName(name));

const IMAGE = "drawing/pic:blipFill/a:blip@r:embed";
/** The facts that a picture's pixels take the place of: its file, and the colour that it makes transparent. */
const IN_PIXELS = /^drawing\/(pic:blipFill\/a:blip@r:embed$|(a:clr(From|To)\/a:srgbClr|a:srgbClr\/a:alpha)@val$)/;

/** The facts of two versions of a thing, without those of its picture if that was only encoded anew. */
export function withoutEncoding(was: Thing, now: Thing): [ComparedFacts, ComparedFacts] | undefined {
  if (was.facts.get(IMAGE) === now.facts.get(IMAGE)) return undefined;
  const pixels = was.pixels?.();
  if (pixels === undefined || pixels !== now.pixels?.()) return undefined;
  const rest = ({ facts }: Thing): ComparedFacts => new Map([...facts].filter(([key]) => !IN_PIXELS.test(key)));
  return [rest(was), rest(now)];
}

function pixelsIn(drawing: Element, file: AuditedFile, part: string): string | undefined {
  const [image, ...others] = drawing.descendants("a:blip");
  if (!image || others.length > 0) return undefined;
  const [change, ...effects] = image.children.filter(({ name }) => name !== "a:extLst");
  const [from, to] = ["a:clrFrom", "a:clrTo"].map((name) => change?.child(name)?.child("a:srgbClr"));
  const isCleared = from && !from.first && to?.children.length === 1 && to.child("a:alpha")?.attribute("val") === "0";
  if (
    effects.length > 0 ||
    (change && !isCleared) ||
    drawing.descendants("a:alpha").length > Number(change !== undefined)
  )
    return undefined;
  return file.pixelsOf(part, image.attribute("r:embed") ?? "", from?.attribute("val"));
}

/** Reads the branches that Word does not show. What they hold only shows in older programs. */
export function readFallback(alternatives: Element, file: AuditedFile, part: string, facts: Map<string, string>): void {
  const others = alternatives.children.slice(1);
  const attributes = others
    .flatMap((other) => other.descendants(() => true))
    .flatMap((each) => Object.entries(each.attributes()));
  const targets = attributes.flatMap(([name, value]) => (isLinkAttribute(name) ? file.targetOf(part, value) : []));
  facts.set(
    "fallback",
    digestOf([alternatives.attributes(), alternatives.first?.attributes(), others.map(spellingOf), targets]),
  );
  const [chosen, ...words] = alternatives.children.map((branch) =>
    branch
      .descendants("w:t")
      .map(({ text }) => text)
      .join("")
      .replace(/\s/g, ""),
  );
  // They must not read otherwise than the branch that Word shows.
  for (const other of words)
    if (other !== "" && other !== chosen) addFact(facts, "fallback/wordsForOlderPrograms", other);
}

const HEIGHT = "drawing/drawing/wp:anchor@relativeHeight";

const isOldFloat = ({ thing }: ContentSpan): boolean =>
  thing?.facts.get("drawing/pict/v:shape@style.position") === "absolute";
const isNewFloat = ({ thing }: ContentSpan): boolean => thing?.facts.has(HEIGHT) === true;

/** Puts a paragraph's floating shapes first, and notes which lies over which, as programs reorder and renumber them. */
export function arrangeShapes(spans: ContentSpan[]): void {
  const rankOf = (span: ContentSpan): number => (isOldFloat(span) ? 0 : isNewFloat(span) ? 1 : 2);
  spans.sort((a, b) => rankOf(a) - rankOf(b));
  const floating = spans.flatMap(({ thing }) => (thing?.facts.has(HEIGHT) ? (thing.facts as Map<string, string>) : []));
  floating.sort((a, b) => numberIn(a, HEIGHT) - numberIn(b, HEIGHT));
  for (const [rank, facts] of floating.entries()) facts.set("drawing/layer", String(rank + 1));
}
