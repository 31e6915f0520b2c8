// Reads a paragraph of the file that a clause is copied from. It takes only what a reader sees with all changes
// accepted, so comments, deleted and hidden text, and the names on them, cannot come along.

import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { SpanMark } from "../../../../gen/morph/v1/view_pb.js";
import type { Element } from "../../../ooxml/element.js";
import { isLinkAttribute } from "../../../ooxml/relationships.js";
import { copyInline } from "../../edit/steps/copy.js";
import { type NewText, plainOf, type Stretch } from "../../edit/steps/new-text.js";
import { hasStraightQuotes } from "../../edit/steps/quote-style.js";
import { newRun } from "../../edit/steps/runs.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { textFormatOf } from "../../index/view/appearance.js";
import type { Document } from "../../model/document.js";
import { blocksOfNote } from "../../model/notes.js";
import type { Block } from "../../model/records.js";
import { itemNumberOf } from "../../model/traits.js";
import { holdsLocalPath, isPublicAddress } from "../../text/addresses.js";
import { isBlank } from "../../text/cues.js";
import { isInCapitals } from "../../text/letter-case.js";
import { PARAGRAPH_BREAK } from "../../text/paragraph-break.js";
import { paragraphPartsOf } from "../../text/paragraph-parts.js";
import { phrasesIn } from "../../text/phrases.js";
import { quotedNamesIn } from "../../text/quoted-names.js";
import type { Atom } from "../../wml/atoms.js";
import { fieldRangesIn } from "../../wml/fields.js";
import { isHidden } from "../../wml/hidden.js";
import { liesInNote } from "../../wml/notes.js";
import { isPageBreak } from "../../wml/page-breaks.js";
import { valued } from "../../wml/properties.js";
import { isOn, isTrue } from "../../wml/styles/style-definitions.js";
import { isEquation, styleIdOf } from "../../wml/vocabulary.js";
import { Importer } from "../compare/importer.js";
import { newFootnote } from "../edit/insert-footnote.js";
import { scrubPicture } from "../export/scrub/pictures/pictures.js";
import type { CopiedReferences } from "./copied-references.js";
import { type Inlays, STAND_IN } from "./inlays.js";

export class SourceText {
  /** The shown text of every block that has been read, notes included. */
  readonly read: Block[] = [];
  #importer: Importer | undefined;

  constructor(
    readonly tx: Transaction,
    readonly source: Document,
    private readonly inlays: Inlays,
    private readonly references: CopiedReferences,
  ) {}

  get importer(): Importer {
    this.#importer ??= new Importer(this.tx, this.source, (bytes) => {
      const scrubbed = scrubPicture(bytes);
      if (!scrubbed) this.tx.warn("A copied picture is in a format that cannot be scrubbed, so it keeps any metadata.");
      return scrubbed ?? bytes;
    });
    return this.#importer;
  }

  /** A block's text from an offset, with the emphasis that means something. Fonts and sizes stay behind. */
  of(block: Block, from = 0, keepsColor = false): NewText {
    const { source } = this;
    const atoms = source.atomsOf(block).filter((atom) => !atom.deletion);
    const links = fieldRangesIn(atoms).filter(({ field }) => field.isLink);
    const sites = this.references.in(block);
    const stretches: Stretch[] = [];
    let [offset, shown] = [0, ""];
    for (const [at, atom] of atoms.entries()) {
      const [start, end] = [offset, offset + atom.text.length];
      offset = end;
      const { kind, node, run } = atom;
      const isNoteMark = kind === "text" && atoms[at - 1]?.kind === "note" && atoms[at - 1]?.run === run;
      const isShown = !isHidden(source.styles, run, ReviewMode.FINAL) && !isPageBreak(node) && !isNoteMark;
      if (!isShown || (atom.text ? end <= from : start < from)) continue;
      shown += atom.text;
      if (kind === "note" || kind === "object" || isEquation(node)) {
        const standIn = atoms[at - 1]?.node === node ? "" : this.#standInFor(atom, block);
        if (standIn) stretches.push({ text: standIn });
        continue;
      }
      let text = "";
      for (let index = Math.max(from, start); index < end; ) {
        const site = sites.find((each) => each.end > index && each.start < end);
        const plainEnd = Math.max(index, site?.start ?? end);
        text += this.#plain(atom.text.slice(index - start, plainEnd - start));
        if (site && site.start >= index) text += this.inlays.add(site.inlay);
        index = site?.end ?? end;
      }
      const address = links.find((link) => link.start <= start && start < link.end)?.field.instruction.target;
      if (text) stretches.push({ ...this.#emphasisOf(run, block, address, keepsColor), text });
    }
    this.read.push(block.readingAs(shown));
    return trimmed(source === this.tx.document ? stretches : withPlainTerms(stretches));
  }

  /** A block's text, with its automatic number or bullet typed before it. */
  withLabel(block: Block, keepsColor = false): NewText {
    const content = this.of(block, 0, keepsColor);
    const label = itemNumberOf(this.source, block)?.label;
    return label ? [{ text: `${label} ` }, ...content] : content;
  }

  #plain(text: string): string {
    const quoted = /[“”]/.test(text) && hasStraightQuotes(this.tx.document) ? text.replace(/[“”]/g, '"') : text;
    return quoted.replaceAll(PARAGRAPH_BREAK, " ").replace(STAND_IN, (own) => this.inlays.add(() => own));
  }

  #emphasisOf(
    run: Element,
    block: Block,
    fieldAddress: string | undefined,
    keepsColor: boolean,
  ): Omit<Stretch, "text"> {
    const { pkg, styles } = this.source;
    const properties = run.child("w:rPr");
    const styleId = styleIdOf(run.ancestor("w:p"));
    const marks = textFormatOf(this.source, { styleId }, run, ReviewMode.FINAL);
    const { verticalAlignment = "baseline", position } = styles.shownEffects(styleId, properties);
    const has = (mark: SpanMark): boolean => marks.includes(mark);
    const hyperlink = run.ancestor("w:hyperlink");
    const linkId = hyperlink?.attribute("r:id");
    const address = linkId
      ? pkg.relationships(block.flow.part.name).find(({ id }) => id === linkId)?.target
      : fieldAddress;
    const isPublic = address && isPublicAddress(address) && !holdsLocalPath(address) && !/^#|["\\]/.test(address);
    const color = keepsColor ? properties?.value("w:color") : undefined;
    const stated = [
      has(SpanMark.CAPS) && valued("w:caps"),
      has(SpanMark.STRIKE) && valued("w:strike"),
      color && valued("w:color", color),
      isOn(properties?.child("w:highlight")) && valued("w:highlight", properties?.value("w:highlight")),
      (has(SpanMark.SUPERSCRIPT) || has(SpanMark.SUBSCRIPT)) &&
        (verticalAlignment === "baseline" ? valued("w:position", position) : valued("w:vertAlign", verticalAlignment)),
    ].filter((property) => typeof property === "object");
    const underline = has(SpanMark.UNDERLINE) && !hyperlink && !address;
    return {
      bold: has(SpanMark.BOLD),
      italic: has(SpanMark.ITALIC),
      underline,
      link: isPublic ? address : undefined,
      stated,
    };
  }

  #standInFor({ kind, node }: Atom, block: Block): string {
    const { tx } = this;
    if (kind === "note") {
      const text = this.#noteOf(node);
      if (text.length > 0 && node.name === "w:endnoteReference") tx.warn("An endnote was copied as a footnote.");
      return text.length > 0 ? this.inlays.add(() => [newFootnote(tx, text)]) : "";
    }
    if (!isEquation(node) && !isPlainPicture(node)) {
      if (/^(w:(drawing|pict|object)|mc:AlternateContent)$/.test(node.name))
        tx.warn("A text box, a shape, a chart or an embedded file in the source was not copied.");
      return "";
    }
    return this.inlays.add((target) => {
      const copy = this.importer.content(this.#withoutHidden(node), block.flow.part, target.flow.part);
      // A picture's name or description is often the path that it was inserted from.
      for (const each of copy.descendants(() => true))
        for (const [name, value] of Object.entries(each.attributes())) if (holdsLocalPath(value)) each.set(name, "");
      const tracked = copyInline(tx, [isEquation(node) ? copy : newRun(undefined, [copy])]);
      return tracked.flatMap(({ children }) => children);
    });
  }

  /** An equation's runs may be hidden one by one. */
  #withoutHidden(node: Element): Element {
    const hidden = node.descendants("m:r").map((run) => isHidden(this.source.styles, run, ReviewMode.FINAL));
    if (!hidden.includes(true)) return node;
    const copy = node.clone();
    for (const [at, run] of copy.descendants("m:r").entries()) if (hidden[at]) run.remove();
    return copy;
  }

  #noteOf(reference: Element): NewText {
    const blocks = blocksOfNote(this.source, reference);
    // A note that cites a note would never end.
    if (liesInNote(reference)) return [];
    const texts = blocks.map((block) => this.of(block)).filter(({ length }) => length > 0);
    return texts.flatMap((text, at) => (at > 0 ? [{ text: PARAGRAPH_BREAK }, ...text] : text));
  }
}

/** Bold that only marks terms is the source's habit. Without it they take this contract's. */
function withPlainTerms(text: NewText): NewText {
  const plain = plainOf(text);
  const { hasBody, hasHeading, bodyStart } = paragraphPartsOf(plain);
  const isSentence = hasBody && text.some(({ bold, text }) => !bold && /\p{Ll}/u.test(text));
  if (!isSentence || !text.some(({ bold }) => bold)) return text;
  const isTerm = new Uint8Array(plain.length);
  for (const { start, end } of quotedNamesIn(plain)) isTerm.fill(1, start, end);
  for (const { start, endingEnd } of phrasesIn(plain))
    if (start >= (hasHeading ? bodyStart : 0) && !isInCapitals(plain.slice(start, endingEnd)))
      isTerm.fill(1, start, endingEnd);
  const result = [...text];
  for (let [at, offset] = [0, 0]; at < text.length; ) {
    const [first, start] = [at, offset];
    do offset += (text[at++] as Stretch).text.length;
    while (text[first]?.bold && text[at]?.bold);
    const letters = text[first]?.bold ? [...plain.slice(start, offset).matchAll(/\p{L}/gu)] : [];
    if (letters.length > 0 && letters.every(({ index }) => isTerm[start + index]))
      for (let each = first; each < at; each++) result[each] = { ...(text[each] as Stretch), bold: undefined };
  }
  return result;
}

/** A picture that is in the file. Anything else may hold text of its own, or lead to the author's disk. */
function isPlainPicture(node: Element): boolean {
  const inside = node.descendants(() => true);
  const linking = inside.filter((each) => Object.keys(each.attributes()).some(isLinkAttribute));
  const isImage = (each: Element): boolean => /blip$|:imagedata$/i.test(each.name) && !each.attribute("r:link");
  const isOdd = (each: Element): boolean => each.name === "w:txbxContent" || isTrue(each.attribute("hidden"));
  return node.name !== "w:object" && linking.length > 0 && linking.every(isImage) && !inside.some(isOdd);
}

/** Without the white space at its ends. */
export function trimmed(stretches: readonly Stretch[]): NewText {
  const isInked = ({ text }: Stretch): boolean => !isBlank(text);
  const kept = stretches.slice(Math.max(0, stretches.findIndex(isInked)), stretches.findLastIndex(isInked) + 1);
  return kept.map((stretch, at) => {
    const text = at === 0 ? stretch.text.trimStart() : stretch.text;
    return { ...stretch, text: at === kept.length - 1 ? text.trimEnd() : text };
  });
}
