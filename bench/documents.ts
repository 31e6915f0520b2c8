// Seeded contracts of any length, written as Word writes them, and documents of awkward shapes.
import { createHash } from "node:crypto";
import { contractLook, headerCell, ruledTable } from "../samples/contract-look.js";
import * as kit from "../test/support/docx.js";
import { Drafter } from "./drafter.js";

export interface BenchDocument {
  readonly docx: Uint8Array;
  /** Phrases to edit, in document order, such as `within 1042 days`. Each occurs exactly once. */
  readonly phrases: readonly string[];
}

const paragraphsPerPage = 16;

function finish(drafter: Drafter, body: readonly string[], options: kit.DocxOptions = {}): BenchDocument {
  const docx = kit.docx(body, { ...contractLook("Master Agreement"), ...options });
  return { docx, phrases: drafter.phrases };
}

function priceTable(drafter: Drafter, rows: number): string {
  const lines = Array.from({ length: rows }, () =>
    [drafter.title(), `Due ${drafter.phrase()}`, `$${drafter.between(1, 99)},000`].map((text) =>
      drafter.paragraph("TableText", drafter.runs(text)),
    ),
  );
  return kit.table([["Item", "Due", "Fee"].map(headerCell), ...lines], ruledTable);
}

/** Whole clauses, until the drafter has written this many paragraphs. */
function clauses(drafter: Drafter, paragraphs: number, footnotes: string[] = []): string[] {
  const body = [drafter.paragraph("Title", "Master Agreement"), ...drafter.definitions()];
  for (let clause = 1; drafter.paragraphCount < paragraphs; clause++) {
    body.push(drafter.paragraph("Heading1", kit.bookmark(`_Ref${clause}`, drafter.title())));
    for (let left = drafter.between(4, 9); left > 0; left--) {
      const cited = drafter.between(1, clause);
      const content = [drafter.leadIn(), drafter.runs(drafter.sentence(drafter.phrase()))];
      if (drafter.chance(0.25))
        content.push(" This is subject to clause ", kit.field(`REF _Ref${cited} \\r \\h`, `${cited}`), ".");
      else if (drafter.chance(0.2)) content.push(` Clause ${cited}.${drafter.between(1, 4)} applies.`);
      if (drafter.chance(0.02)) content.push(kit.footnoteRef(footnotes.push(drafter.sentence())));
      body.push(drafter.paragraph("Clause", ...content));
      for (let items = drafter.chance(0.35) ? drafter.between(2, 4) : 0; items > 0; items--) {
        body.push(drafter.paragraph("Subclause", drafter.runs(drafter.sentence())));
      }
    }
    if (clause % 5 === 2) body.push(priceTable(drafter, drafter.between(3, 7)), drafter.paragraph("Normal"));
  }
  return body;
}

/** A contract with numbered clauses, split runs, cross-references, tables and notes. A page is 10 KB of XML. */
export function contract(pages: number, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  const footnotes: string[] = [];
  return finish(drafter, clauses(drafter, pages * paragraphsPerPage, footnotes), { footnotes });
}

export function longTable(rows = 5000, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  return finish(drafter, [priceTable(drafter, rows), drafter.paragraph("Normal")]);
}

/** One paragraph. By default it has about as many words as 75 pages. */
export function enormousParagraph(sentences = 1200, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  const runs = Array.from({ length: sentences }, () => drafter.runs(`${drafter.sentence(drafter.phrase())} `));
  return finish(drafter, [drafter.paragraph("Normal", runs.join(""))]);
}

/** A clause for each change: insertions, deletions and replacements in turn, by two authors. */
export function pendingChanges(changes = 5000, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  const body = Array.from({ length: changes }, (_, index) => {
    const by = { author: index % 2 === 0 ? "Customer's counsel" : "Supplier's counsel" };
    const struck = index % 3 === 0 ? "" : kit.del(by, " Time is of the essence.");
    const added = index % 3 === 1 ? "" : kit.ins(by, " Consent must not be unreasonably withheld.");
    return drafter.paragraph("Clause", drafter.runs(drafter.sentence(drafter.phrase())), struck, added);
  });
  return finish(drafter, body);
}

/** A clause for each comment. */
export function manyComments(count = 2000, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  const comments = Array.from({ length: count }, () => drafter.paragraph("Normal", drafter.sentence()));
  const body = comments.map((_, id) =>
    drafter.paragraph("Clause", kit.commented(id, drafter.runs(drafter.sentence(drafter.phrase())))),
  );
  return finish(drafter, body, { comments });
}

/** A bitmap of noise, which takes 1 MiB and compresses no more than a photograph does. */
function noiseBitmap(seed: string): Uint8Array {
  const side = 512;
  const header = Buffer.alloc(54, 0);
  const pixels = createHash("shake256", { outputLength: side * side * 4 })
    .update(seed)
    .digest();
  header.write("BM");
  // The file's size, a reserved word, where the pixels start, the info header's size, the width and the height.
  [header.length + pixels.length, 0, header.length, 40, side, side].forEach((word, index) => {
    header.writeUInt32LE(word, 2 + index * 4);
  });
  header.writeUInt16LE(1, 26); // Planes.
  header.writeUInt16LE(32, 28); // Bits to a pixel.
  return Buffer.concat([header, pixels]);
}

/** A contract of 75 pages, with a picture for each MiB. */
export function withPictures(mebibytes = 20, seed = 1): BenchDocument {
  const drafter = new Drafter(seed);
  const footnotes: string[] = [];
  const related = Array.from({ length: mebibytes }, (_, index) => ({
    id: `rIdPicture${index}`,
    type: "image",
    target: `media/image${index}.bmp`,
    contentType: "image/bmp",
    content: noiseBitmap(`${seed}/${index}`),
  }));
  const body = clauses(drafter, 75 * paragraphsPerPage, footnotes);
  const pictures = related.map(({ id }) => drafter.paragraph("Normal", kit.r(kit.picture(id))));
  return finish(drafter, [...body, ...pictures], { footnotes, related });
}
