import { ChangeType } from "../../../../gen/morph/v1/changes_pb.js";
import { ReviewMode } from "../../../../gen/morph/v1/content_pb.js";
import { SpanKind } from "../../../../gen/morph/v1/view_pb.js";
import { Element } from "../../../ooxml/element.js";
import type { Document } from "../../model/document.js";
import { fieldsOpenAt } from "../../model/open-fields.js";
import { fieldPlaceholderOf, type Placeholder, placeholderOf } from "../../model/placeholders.js";
import type { Paragraph } from "../../model/records.js";
import { type Atom, atomsOf, isShownIn } from "../../wml/atoms.js";
import { type Field, FieldScanner } from "../../wml/field-scanner.js";
import { computedFieldIn, emptyFieldsIn, linkAddressIn } from "../../wml/fields.js";
import { looseObjectsOf } from "../../wml/objects.js";
import { paragraphMarkOf } from "../../wml/vocabulary.js";
import { textFormatOf } from "./appearance.js";
import { type CommentEdge, citedNoteOf, commentEdgeOf, runsAndEdges } from "./notes-and-comments.js";
import type { SequenceEntry } from "./paragraph-sequence.js";
import { changesIn, viewChangeOf } from "./view-changes.js";
import { changesKeyOf, NONE, type ViewChange, type ViewNote, type ViewSpan } from "./view-types.js";

/** What the text of one paragraph needs to know of the rest of its view. */
export interface ViewContext {
  readonly document: Document;
  readonly mode: ReviewMode;
  readonly threads: ReadonlySet<string>;
  noteOf(id: string): ViewNote;
  /** The address that a relationship of a paragraph's part leads to. */
  linkOf(paragraph: Paragraph, id: string | undefined): string | undefined;
}

/** How many threads one span names. More would make thousands of overlapping ranges cost their square. */
const MOST_OVERLAPS = 32;

const PLAIN: ViewSpan = {
  kind: SpanKind.TEXT,
  text: "",
  marks: NONE,
  changes: NONE,
  commentIds: NONE,
  link: "",
  field: "",
  objectName: "",
  digest: "",
};

/** The threads that are open after an edge. */
export function passEdge(open: readonly string[], edge: CommentEdge, threads: ReadonlySet<string>): readonly string[] {
  const others = open.filter((id) => id !== edge.id);
  return edge.isStart && threads.has(edge.id) ? [...others.slice(1 - MOST_OVERLAPS), edge.id] : others;
}

/** Reads the spans of an entry. `enclosing` are the changes that add or strike the rows, cells and boxes around it. */
export function viewSpansOf(
  entry: SequenceEntry,
  openThreads: readonly string[],
  enclosing: readonly ViewChange[],
  context: ViewContext,
): ViewSpan[] {
  const { document, mode } = context;
  const spans: ViewSpan[] = [];
  const fields = new FieldScanner(fieldsOpenAt(document, entry.paragraphs[0] as Paragraph, mode));
  let open = openThreads;
  for (const paragraph of entry.paragraphs) {
    const element = document.elementOf(paragraph);
    const threadsAt = new Map<Element, readonly string[]>();
    for (const each of paragraph.hasCommentAnchors ? runsAndEdges(element) : NONE) {
      if (each instanceof Element) threadsAt.set(each, open);
      else open = passEdge(open, each, context.threads);
    }
    const read = (node: Element): Placeholder => placeholderOf(document, node, paragraph.flow.part.name);
    const addLoose = (nodes: readonly Element[]): void => {
      for (const node of nodes) spans.push({ ...PLAIN, ...objectContentOf(read(node)) });
    };
    const loose = looseObjectsOf(element);
    const atoms = atomsOf(element);
    const addNumbersAt = (at: number): void =>
      entry.inlineNumbers.get(paragraph)?.forEach((number, index) => {
        if (!number || paragraph.numberFields?.[index]?.at !== at) return;
        const changes =
          mode === ReviewMode.REDLINE && atoms[at]?.kind === "begin" ? changesOn(atoms[at], enclosing, document) : NONE;
        spans.push({ ...PLAIN, text: number.label, changes, field: number.field?.trim() ?? "" });
      });
    const empty = paragraph.hasReferences ? emptyFieldsIn(atoms.filter((atom) => isShownIn(mode, atom))) : undefined;
    addLoose(loose.before);
    for (const [at, atom] of atoms.entries()) {
      if (paragraph.numberFields) addNumbersAt(at);
      if (!isShownIn(mode, atom)) continue;
      const within = paragraph.hasReferences ? fields.fieldsAround(atom) : fields.open;
      const code = empty?.get(atom);
      const content = code ? objectContentOf(fieldPlaceholderOf(code)) : contentOf(atom, context, read);
      if (!content) continue;
      const showsChanges = mode === ReviewMode.REDLINE && content.kind !== SpanKind.COMMENT;
      append(spans, {
        kind: content.kind,
        text: content.text,
        note: content.note,
        objectName: content.objectName ?? "",
        digest: content.digest ?? "",
        marks: textFormatOf(document, entry.runIn?.get(paragraph) ?? entry.properties, atom.run, mode),
        changes: showsChanges ? changesOn(atom, enclosing, document) : NONE,
        commentIds: content.kind === SpanKind.COMMENT ? NONE : (threadsAt.get(atom.run) ?? open),
        link: addressOf(context.linkOf(paragraph, atom.run.ancestor("w:hyperlink")?.attribute("r:id")), within),
        field: computedFieldIn(within)?.code.trim() ?? "",
      });
    }
    addNumbersAt(atoms.length);
    addLoose(loose.after);
    const showsChanges = mode === ReviewMode.REDLINE && paragraph.hasTrackedChanges && !isHiddenBreak(paragraph, entry);
    const changes = showsChanges ? changesIn(document, paragraphMarkOf(element)).filter(addsOrStrikes) : NONE;
    if (changes.length > 0) spans.push({ ...PLAIN, kind: SpanKind.BREAK, changes });
  }
  return spans;
}

/** A separator that comes or goes with its whole line breaks no line. */
function isHiddenBreak(paragraph: Paragraph, { paragraphs }: SequenceEntry): boolean {
  const last = paragraphs.at(-1) as Paragraph;
  return paragraph.runsOn && paragraph !== last && last.hasTrackedChanges;
}

export const addsOrStrikes = ({ type }: ViewChange): boolean => type !== ChangeType.FORMAT;

type Content = Pick<ViewSpan, "kind" | "text"> & Partial<Pick<ViewSpan, "note" | "objectName" | "digest">>;

function contentOf(atom: Atom, context: ViewContext, read: (object: Element) => Placeholder): Content | undefined {
  const { kind, text, node } = atom;
  if (text) return { kind: SpanKind.TEXT, text };
  if (kind === "note") return { kind: SpanKind.NOTE, text: "", note: context.noteOf(citedNoteOf(atom)) };
  if (kind === "object") {
    const placeholder = read(node);
    // A text box has paragraphs of its own.
    return placeholder.name === "text box" && !placeholder.text ? undefined : objectContentOf(placeholder);
  }
  const edge = commentEdgeOf(node);
  return edge && context.threads.has(edge.id) ? { kind: SpanKind.COMMENT, text: edge.id } : undefined;
}

function objectContentOf({ name, text, digest }: Placeholder): Content {
  return { kind: SpanKind.OBJECT, text, objectName: name, digest };
}

const CHANGE_TYPES = [ChangeType.INSERT, ChangeType.DELETE, ChangeType.FORMAT];

function changesOn(atom: Atom, enclosing: readonly ViewChange[], document: Document): readonly ViewChange[] {
  const records = [atom.insertion, atom.deletion, atom.run.child("w:rPr")?.child("w:rPrChange")];
  // In an equation, an insertion may also take text away, as when it gives a term brackets.
  const own = records.flatMap((record, at) =>
    record ? { ...viewChangeOf(document, record), type: CHANGE_TYPES[at] as ChangeType } : [],
  );
  if (enclosing.length === 0) return own.length === 0 ? NONE : own;
  // Some programs track a row and not the text in it.
  return [...enclosing.filter(({ type }) => !own.some((change) => change.type === type)), ...own];
}

function addressOf(related: string | undefined, fields: readonly Field[]): string {
  const address = related ?? linkAddressIn(fields) ?? "";
  return /^(https?:\/\/|mailto:)/i.test(address) ? address : "";
}

const isSameList = <T>(a: readonly T[], b: readonly T[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** Word cuts runs for reasons that no reader sees. */
function append(spans: ViewSpan[], span: ViewSpan): void {
  const last = spans.at(-1);
  const continues =
    last?.kind === SpanKind.TEXT &&
    span.kind === SpanKind.TEXT &&
    last.link === span.link &&
    last.field === span.field &&
    isSameList(last.marks, span.marks) &&
    isSameList(last.commentIds, span.commentIds) &&
    changesKeyOf(last) === changesKeyOf(span);
  if (continues) Object.assign(last, { text: last.text + span.text });
  else spans.push(span);
}
