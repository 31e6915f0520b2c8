import type { Element } from "../../../../../ooxml/element.js";
import { textOf } from "../../../../wml/characters.js";
import { linearForm } from "../../../../wml/equations.js";
import { FieldStack } from "../../../../wml/field-stack.js";
import { isNoteNumber, isNoteReference, notePartKindOf } from "../../../../wml/notes.js";
import { type ComparedFacts, NO_FACTS, shortName } from "../rules/facts.js";
import type { ContentFlow, ContentSpan, Thing } from "./content.js";
import type { Surroundings } from "./formatting.js";
import { type AuditedField, isUpdatedOnSave, withFields } from "./open-fields.js";
import type { StoryReader } from "./story-reader.js";
import { DRAWING, readThing } from "./things.js";

/** Where content stands. */
export interface ContentPlace {
  readonly part: string;
  readonly around: Surroundings;
  readonly wrappers: ComparedFacts;
  /** The fields that have begun and not ended. A note or text box has its own. */
  readonly fields: FieldStack<AuditedField>;
}

export function spanAt(
  { wrappers, fields }: ContentPlace,
  text: string,
  look: ComparedFacts,
  thing?: Thing,
): ContentSpan {
  const { open } = fields;
  return {
    text,
    look,
    wrappers: open.length > 0 ? withFields(wrappers, open) : wrappers,
    isComputed: open.some(isUpdatedOnSave),
    thing,
  };
}

/** Reads any element whole, with its text boxes or its note. */
export function readThingSpan(
  reader: StoryReader,
  node: Element,
  place: ContentPlace,
  look: ComparedFacts,
): ContentSpan {
  const note = isNoteReference(node) ? reader.noteAt(node) : undefined;
  if (note) return readNoteSpan(reader, node, note, place, look);
  const { name, facts, boxes, pixels } = readThing(node, reader.file, place.part);
  const around = { ...place.around, tableStyle: undefined, isClipped: true };
  const flows = boxes.map((box) =>
    reader.flow(box, { ...place, around, wrappers: NO_FACTS, fields: new FieldStack() }),
  );
  const text = name === "equation" ? linearForm(node, () => false) : (textOf(node) ?? "");
  const kind = name === DRAWING ? "picture" : isNoteNumber(node) ? "noteNumber" : undefined;
  return spanAt(place, text, kind ? reader.formatting.lookOf(kind, look) : look, { name, facts, flows, pixels });
}

/** A note is read where it is first cited. */
function readNoteSpan(
  reader: StoryReader,
  reference: Element,
  note: Element,
  place: ContentPlace,
  look: ComparedFacts,
): ContentSpan {
  const { file, citedNotes } = reader;
  const { facts } = readThing(reference, file, place.part);
  file.setAside("ids", reference.attribute("w:id") ?? "");
  facts.delete(`element/${shortName(reference.name)}@id`);
  facts.set("note/type", note.attribute("w:type") ?? "normal");
  file.cited.add(`<${shortName(note.name)}>`);
  const flows: ContentFlow[] = [];
  if (citedNotes.has(note)) facts.set("note/citedAgain", String([...citedNotes].indexOf(note) + 1));
  else {
    citedNotes.add(note);
    flows.push(reader.story(note, file.document.partName(notePartKindOf(note)) ?? "", reader.section, true));
  }
  // LibreOffice takes a note's reference into the link before it.
  const wrappers = new Map([...place.wrappers].filter(([key]) => !key.startsWith("link")));
  return spanAt({ ...place, wrappers }, "", look, { name: "note", facts, flows });
}
