// The fields that run over several paragraphs, such as a table of contents.

import { ReviewMode } from "../../../gen/morph/v1/content_pb.js";
import { isShownIn, VIEWS } from "../wml/atoms.js";
import { type Field, FieldScanner } from "../wml/field-scanner.js";
import { type Document, derived } from "./document.js";
import { cellsAround, type Flow, type Paragraph } from "./records.js";

/** For each paragraph in a view that starts inside fields, those fields. One pass over the index parses no XML. */
const openFieldsIn = (mode: ReviewMode) =>
  derived("structure", (document) => {
    const scanners = new Map<Flow, FieldScanner>();
    const found = new Map<string, Field[]>();
    for (const { paragraphs } of document.allBlocks) {
      for (const { id, flow, fieldParts } of paragraphs) {
        if (!fieldParts && scanners.size === 0) continue;
        const outer = outermostFlowOf(flow);
        const scanner = scanners.get(outer) ?? new FieldScanner();
        if (scanners.has(outer)) found.set(id, scanner.open);
        for (const part of fieldParts ?? []) if (isShownIn(mode, part)) scanner.scan(part.kind, part.code);
        if (scanner.open.length > 0) scanners.set(outer, scanner);
        else scanners.delete(outer);
      }
    }
    return found;
  });

/** A field's result may hold a table. */
const outermostFlowOf = (flow: Flow): Flow => cellsAround(flow).at(-1)?.row.table.flow ?? flow;

const BY_VIEW = new Map(VIEWS.map((mode) => [mode, openFieldsIn(mode)]));

/** The fields that are open where a paragraph starts, outermost first. One that never ends is no field. */
export function fieldsOpenAt(document: Document, paragraph: Paragraph, mode = ReviewMode.FINAL): Field[] {
  const open = BY_VIEW.get(mode)?.(document).get(paragraph.id);
  return open?.filter((field) => field.isClosed) ?? [];
}
