// `morph/engine`: Morph's operations on a document in this process, with no server.
import { types } from "node:util";
import { type DescMethod, ScalarType } from "@bufbuild/protobuf";
import type { Bytes, DocumentMethods, ExportRequestInput, UserInput } from "../../gen/library.js";
import { ErrorDetailSchema } from "../../gen/morph/v1/errors_pb.js";
import type { Attachment } from "../engine/model/call-context.js";
import { invalidField, MorphError } from "../errors/morph-error.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { unknownField } from "../json/read-request.js";
import { badValue, copyBytes, describeValue, isBinary } from "../json/read-scalar.js";
import { writeResponse } from "../json/write-response.js";
import { answerInCallersWords, inCallersWords } from "../tools/advice.js";
import { LocalDocument, readLocalRequest } from "./local-document.js";
import { libraryDialect, libraryMethods } from "./methods.js";
import { withNamedSources } from "./sources.js";

export type * from "../../gen/library.js";
export { MorphError };

export interface OpenOptions {
  /** Who signs changes and comments, unless a call brings its own `user`. By default "Morph". */
  readonly author?: string | UserInput | undefined;
  /** The name that `export` reports. By default `document.docx`. */
  readonly fileName?: string | undefined;
  /** The most bytes in this file, and in one that a call brings. By default 50 MiB. */
  readonly maxFileSize?: number | undefined;
  /** Whether an author's email is written to the file. By default it is not. */
  readonly includeAuthorEmail?: boolean | undefined;
}

/** An open document. Every method is synchronous. One that fails throws a `MorphError`, and changes nothing. */
export interface MorphDocument extends DocumentMethods {
  /** The current revision, as `expectedRevision` takes it. */
  readonly revision: string;
  /** Editing restrictions that the file declares, such as `readOnly`. They are kept, and not enforced. */
  readonly restrictions: readonly string[];
  /** What to know about the file, such as content that cannot be read. */
  readonly warnings: readonly string[];
  /** The DOCX, as `export` gives it. Internal comments are left out, unless `includeInternal` is set. */
  save(options?: ExportRequestInput): Bytes;
}

const OPTION_NAMES = ["author", "fileName", "maxFileSize", "includeAuthorEmail"] satisfies (keyof OpenOptions)[];

const RAISE_MAX_FILE_SIZE = "Compress the document's pictures in Word, or pass a larger maxFileSize to open().";

const localDocuments = new WeakMap<object, LocalDocument>();

/** Opens a DOCX. The bytes are copied, so the caller may reuse them at once. */
export async function open(bytes: Uint8Array | ArrayBuffer, options: OpenOptions = {}): Promise<MorphDocument> {
  const local = inLibraryWords(() => new LocalDocument(readFile(bytes), checkOptions(options)));
  const methods = Object.fromEntries(
    libraryMethods.map((method) => [method.localName, (request: unknown = {}) => call(local, method, request)]),
  ) as unknown as DocumentMethods;
  const document: MorphDocument = {
    ...methods,
    get revision() {
      return String(local.revision);
    },
    restrictions: local.facts.restrictions,
    warnings: local.facts.warnings,
    save: (request) => methods.export(request).file,
  };
  localDocuments.set(document, local);
  return document;
}

function call(local: LocalDocument, method: DescMethod, sent: unknown): JsonObject {
  return inLibraryWords(() => {
    checkRequest(method, sent);
    const { field } = method.input;
    const { request, sources } =
      "fromSessionId" in field || "steps" in field
        ? withNamedSources(sent, readSource)
        : { request: sent, sources: [] };
    const takesRelated = "relatedSessionIds" in field;
    const reading = readLocalRequest(method, takesRelated ? { ...request, related: undefined } : request);
    const related = takesRelated ? readRelated(local, request.related) : [];
    const { json, file } = local.answer(method, reading, [...related, ...sources]);
    return answerInCallersWords(file ? { ...json, file } : json, libraryDialect, method);
  });
}

/** The slips that only a caller in this process can make, and that the server's words would not explain. */
function checkRequest({ input }: DescMethod, request: unknown): asserts request is JsonObject {
  if (!isObject(request)) {
    throw new MorphError("VALIDATION", `A method takes one object of fields, not ${describeValue(request)}.`, {
      nextAction:
        "Call it as in doc.replace({ oldText, newText }), doc.applyPlan({ steps }) or writeFile(path, doc.save()).",
    });
  }
  for (const { scalar, localName: field } of input.fields) {
    const value = request[field] ?? undefined;
    if (scalar === ScalarType.BYTES && value !== undefined && !isBinary(value)) throw notBytes(field, value);
  }
}

function notBytes(field: string, value: unknown): MorphError {
  return invalidField(
    field,
    `${field} must be a file's bytes, not ${describeValue(value)}.`,
    "Pass a Uint8Array or an ArrayBuffer, such as await readFile(path) or otherDocument.save().",
  );
}

function readRelated(local: LocalDocument, related: unknown): Attachment[] {
  const refusal = (): MorphError =>
    invalid("related", "must hold open documents by name, as in { schedule: await open(bytes) }.");
  if (related === undefined || related === null) return [];
  if (!isObject(related) || types.isMap(related) || types.isPromise(related)) throw refusal();
  return Object.entries(related).flatMap(([name, document]) => {
    const other = localDocuments.get(document as object);
    if (!other) throw refusal();
    return other === local ? [] : [other.asAttachment(name)];
  });
}

function readSource(from: unknown, name: string): Attachment {
  const docx = copyBytes(from);
  const source = docx ? { name, docx } : localDocuments.get(from as object)?.asAttachment(name);
  if (!source) throw invalid("from", "must be a file's bytes or an open document, as in await readFile(path).");
  return source;
}

function readFile(bytes: unknown): Uint8Array {
  const file = copyBytes(bytes);
  if (file?.length) return file;
  const message = file ? "The file is empty." : `open takes a file's bytes, not ${describeValue(bytes)}.`;
  throw invalidField(
    "bytes",
    message,
    "Pass a DOCX as a Uint8Array or an ArrayBuffer, as in open(await readFile(path)).",
  );
}

function checkOptions(options: OpenOptions): OpenOptions {
  if (!isObject(options as unknown))
    throw invalid("options", `must be an object, as in { author: "Buyer's counsel" }.`);
  const unknown = Object.keys(options).find((key) => !(OPTION_NAMES as string[]).includes(key));
  if (unknown !== undefined) throw unknownField(unknown, unknown, OPTION_NAMES);
  const { maxFileSize = 1, includeAuthorEmail = false } = options;
  if (!Number.isInteger(maxFileSize) || maxFileSize < 1)
    throw invalid("maxFileSize", "must be a whole number above 0.");
  if (typeof includeAuthorEmail !== "boolean") throw invalid("includeAuthorEmail", "must be true or false.");
  return options;
}

function invalid(path: string, problem: string): MorphError {
  return badValue({ path, code: "VALIDATION" }, problem);
}

/** Gives a failure the REST body's detail, and advice that names methods and options, not routes and settings. */
function inLibraryWords<T>(work: () => T): T {
  try {
    return work();
  } catch (thrown) {
    const failure = inCallersWords(thrown, libraryDialect);
    const detail = writeResponse(ErrorDetailSchema, failure.detail);
    const nextAction = detail.limit === "MAX_FILE_SIZE" ? RAISE_MAX_FILE_SIZE : failure.nextAction;
    throw MorphError.fromPlain({ ...failure.toPlain(), detail, nextAction });
  }
}
