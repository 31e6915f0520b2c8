// What is still our pending insertion is in neither file once changes are rejected, so it is compared first.

import { DifferenceKind } from "../../../../../../gen/morph/v1/compare_pb.js";
import type { Element } from "../../../../../ooxml/element.js";
import type { Document } from "../../../../model/document.js";
import { cached } from "../../../../text/cached.js";
import { grouped } from "../../../../text/grouped.js";
import { atomsOf } from "../../../../wml/atoms.js";
import { FieldScanner, fieldsIn } from "../../../../wml/field-scanner.js";
import { isParagraphMark, type Piece } from "../../../../wml/pieces.js";
import { plainCode, plainLink } from "../../../../wml/plain-spelling.js";
import { changeIn } from "../../../../wml/properties.js";
import { paraIdOf } from "../../../../wml/vocabulary.js";
import type { PendingText } from "../change-outcomes.js";
import { AuditedFile } from "../reading/audited-file.js";
import { Formatting } from "../reading/formatting.js";
import { withFields } from "../reading/open-fields.js";
import { readSections, type Section } from "../reading/sections.js";
import { certainChoiceOf, readThing } from "../reading/things.js";
import { type ComparedFacts, NO_FACTS } from "../rules/facts.js";
import type { DifferenceReport } from "./report.js";

interface PieceFacts {
  /** Its own look, or for a mark its paragraph's. Absent if a tracked change of formatting accounts for it. */
  readonly look: ComparedFacts | undefined;
  /** Its link and its pictures. */
  readonly content: ComparedFacts;
}

function readerOf(document: Document): (piece: Piece) => PieceFacts {
  const file = new AuditedFile(document);
  const [formatting, { around }] = [new Formatting(file), readSections(file)[0] as Section];
  const looks = new Map<Element | undefined, ComparedFacts>();
  const fieldLinks = new Map<Element, Map<Element, string | undefined>>();
  return (piece) => {
    const { node, paragraph, atoms } = piece;
    const resolved = cached(looks, paragraph, () => formatting.paragraph(paragraph?.child("w:pPr"), around));
    const own = node.child(isParagraphMark(piece) ? "w:pPr" : "w:rPr");
    const look = changeIn(own) ? undefined : isParagraphMark(piece) ? resolved : formatting.run([own], resolved);
    const [link, objects] = [node.ancestor("w:hyperlink"), atoms.filter(({ kind }) => kind === "object")];
    const linked = paragraph && cached(fieldLinks, paragraph, () => fieldLinksIn(paragraph));
    const fieldLink = linked?.get(atoms.find(({ text, kind }) => text || kind === "object")?.node as Element);
    if (!link && !fieldLink && objects.length === 0) return { look, content: NO_FACTS };
    const part = document.blockAt(node)?.flow.part.name ?? document.mainName;
    const content = new Map(
      objects.flatMap((each) => [...readThing(certainChoiceOf(each.node)?.first ?? each.node, file, part).facts]),
    );
    if (fieldLink) content.set("link", fieldLink);
    else if (link)
      content.set("link", plainLink(file.targetOf(part, link.attribute("r:id") ?? ""), link.attribute("w:anchor")));
    return { look, content };
  };
}

/** By the node of each atom, the link that a field gives it. Word and LibreOffice turn such fields into elements and back. */
function fieldLinksIn(paragraph: Element): Map<Element, string | undefined> {
  const scanner = new FieldScanner();
  return new Map(
    atomsOf(paragraph).map((atom) => {
      const open = scanner.fieldsAround(atom).map((field) => ({ field, facts: new Map(), isInCode: false }));
      return [atom.node, withFields(NO_FACTS, open).get("link")];
    }),
  );
}

/** The codes of the inserted fields of a paragraph, other than links. */
function insertedCodesIn(paragraph: Element | undefined): string[] {
  const inserted = paragraph ? atomsOf(paragraph).filter(({ insertion }) => insertion) : [];
  return fieldsIn(inserted).flatMap(({ field }) => (field.isLink ? [] : plainCode(field.code)));
}

/** Reports what hides, distorts or redirects such text. Its emphasis is only layout. */
export function comparePendingLooks(
  sent: Document,
  back: Document,
  pending: readonly PendingText[],
  report: DifferenceReport,
): void {
  if (pending.length === 0) return;
  const subject = "our pending insertion";
  const [readOurs, readTheirs] = [readerOf(sent), readerOf(back)];
  for (const { was, now, text } of pending) {
    if (text.trim() === "" && !isParagraphMark(was)) continue;
    const site = { block: sent.blockAt(was.node), before: text, after: text };
    const [ours, theirs] = [readOurs(was), readTheirs(now)];
    // The mark of a paragraph that was split or joined may come back with either half's properties.
    const isWhole =
      !isParagraphMark(was) || (isParagraphMark(now) && atomsOf(was.node).every(({ insertion }) => insertion));
    if (ours.look && theirs.look && isWhole)
      report.compare(subject, ours.look, theirs.look, site, DifferenceKind.FORMATTING, true);
    report.compare(subject, ours.content, theirs.content, site, DifferenceKind.TEXT);
  }
  for (const same of grouped(pending, ({ now }) => (now.paragraph ? paraIdOf(now.paragraph) : "")).values()) {
    const { was, now } = same[0] as PendingText;
    const ours = [...new Set(same.map((each) => each.was.paragraph))].flatMap(insertedCodesIn);
    const theirs = insertedCodesIn(now.paragraph);
    const [before, after] = [ours.join(", "), theirs.join(", ")];
    // Where their number differs, a field was decided or added, which is reported as a change.
    if (ours.length === theirs.length && before !== after)
      report.untracked(
        DifferenceKind.TEXT,
        { block: sent.blockAt(was.node) },
        `${subject}: was field ${before}; now field ${after}`,
      );
  }
}
