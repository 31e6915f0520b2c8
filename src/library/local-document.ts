import type { DescMethod, Message } from "@bufbuild/protobuf";
import type { CombineRequest } from "../../gen/morph/v1/combine_pb.js";
import type { AuditRequest, CompareRequest } from "../../gen/morph/v1/compare_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import type { ReportRequest } from "../../gen/morph/v1/report_pb.js";
import { type ExportRequest, type UploadRequest, UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import type { Config } from "../config/config.js";
import { settings } from "../config/settings.js";
import { openDocument } from "../engine/api/open-document.js";
import type { Attachment, CallContext, Facts, OpenDocument, Saved } from "../engine/model/call-context.js";
import { newFile, writeSnapshot } from "../engine/model/snapshot.js";
import type { CopyToSend } from "../engine/ops/export/copy-to-send.js";
import { MorphError } from "../errors/morph-error.js";
import { withWarnings } from "../json/answer.js";
import { type RequestReading, readRequestOf } from "../json/read-request.js";
import { DEFAULT_FILE_NAME, toFileName } from "../ooxml/file-names.js";
import { toAuthor } from "../rpc/author.js";
import { checkedBaseOf } from "../rpc/combine-handler.js";
import { auditedVersion, compareAuthor } from "../rpc/compare-handlers.js";
import { needsCopy } from "../rpc/export-handlers.js";
import { editingGuidance } from "../rpc/guidance.js";
import { requireFile } from "../rpc/receive-file.js";
import { reportOn } from "../rpc/report-handlers.js";
import { checkFileSize } from "../rpc/request-limits.js";
import type { EngineRequest } from "../rpc/run-in-engine.js";
import { validate } from "../rpc/validate.js";
import { versionName } from "../rpc/versions.js";
import { toEngineAuthor } from "../sessions/authors.js";
import type { User } from "../sessions/calls.js";
import { mayHoldInternal } from "../sessions/may-hold-internal.js";
import { checkRevision, noSuchVersion } from "../sessions/refusals.js";
import { newRevision } from "../sessions/revision.js";
import { ORIGINAL } from "../store/records.js";
import { type Result, toResult } from "../tools/perform.js";
import { insteadOfServerField } from "./methods.js";

/** The account's name is not ours to put into a contract. */
const DEFAULT_AUTHOR = "Morph";

export interface LocalOptions extends Partial<Pick<Config, "maxFileSize" | "includeAuthorEmail">> {
  /** A name or a user, as an upload's `user`. */
  readonly author?: unknown;
  readonly fileName?: string;
}

/** Reads a request in the REST dialect or in its generated form. */
export function readLocalRequest(method: DescMethod, body: unknown): RequestReading {
  return readRequestOf(method, body, { isInProcess: true });
}

/**
 * A document in this process. It does for the engine what a session does on a server: it checks each request, counts
 * revisions and remembers which comments are internal. Its caller has every role.
 */
export class LocalDocument {
  /** It starts from the clock, so that a revision of one opening is never taken for that of another. */
  revision: number = Number(newRevision());
  internalComments: CallContext["internalComments"];
  readonly facts: Facts;
  readonly #firstRevision = this.revision;
  readonly #name: string;
  readonly #user: User;
  readonly #maxFileSize: number;
  readonly #includesEmail: boolean;
  protected engine: OpenDocument;
  #saved: Saved | undefined;

  /** It keeps `original`, which must not change afterwards. */
  constructor(
    readonly original: Uint8Array,
    { author, fileName, maxFileSize, includeAuthorEmail }: LocalOptions = {},
  ) {
    const upload = readLocalRequest(DocumentService.method.upload, { user: author ?? DEFAULT_AUTHOR, fileName })
      .request as UploadRequest;
    validate(UploadRequestSchema, upload);
    this.#user = toAuthor(upload.user);
    this.#name = upload.fileName || DEFAULT_FILE_NAME;
    this.#maxFileSize = maxFileSize ?? settings.maxFileSize.fallback;
    this.#includesEmail = includeAuthorEmail ?? settings.includeAuthorEmail.fallback;
    requireFile({ ...upload, file: original });
    checkFileSize(original.length, this.#maxFileSize);
    this.#saved = newFile(original);
    this.engine = openDocument(this.saved);
    this.facts = this.engine.facts();
    this.internalComments = this.facts.internalComments;
  }

  /** The file is written only when it is asked for, so that an edit costs what it touches. */
  get saved(): Saved {
    this.#saved ??= writeSnapshot(this.engine.snapshot);
    return this.#saved;
  }

  /** Runs an RPC, and gives its REST answer. */
  answer(method: DescMethod, reading: RequestReading, attachments?: readonly Attachment[]): Result {
    try {
      const { json, file } = toResult(method, this.invoke(method, reading.request, { attachments }), reading);
      const { expiresAt: _never, ...rest } = json;
      return { json: rest, file };
    } catch (thrown) {
      throw withWarnings(MorphError.from(thrown), reading);
    }
  }

  /** Runs an RPC, and gives the fields of its response as `create` takes them. */
  invoke(method: DescMethod, sent: Message, context: Partial<CallContext> = {}): object {
    refuseServerFields(method, sent);
    const relatedSessionIds = context.attachments?.flatMap(({ name, isSource }) => (isSource ? [] : name)) ?? [];
    // The contract's rules require a session, and bound the number of related files.
    const request: EngineRequest = { ...sent, sessionId: "local", relatedSessionIds };
    validate(method.input, request);
    for (const value of Object.values(request))
      if (value instanceof Uint8Array) checkFileSize(value.length, this.#maxFileSize);
    switch (method) {
      case DocumentService.method.export:
        return this.#export(request as ExportRequest, context);
      case DocumentService.method.inspect:
        return { ...this.#run(method, request, context), ...editingGuidance };
      case DocumentService.method.compare:
        requireFile(request as CompareRequest);
        return this.#run(method, { ...request, user: compareAuthor(request as CompareRequest) }, context);
      case DocumentService.method.combine:
        return this.#combine(request as CombineRequest, context);
      case DocumentService.method.audit:
        requireFile(request as AuditRequest);
        return this.#run(method, request, context, isOriginal(auditedVersion(request as AuditRequest)));
      case DocumentService.method.report:
        return this.#report(request as ReportRequest, context);
      default:
        return this.#run(method, request, context);
    }
  }

  /** Reads the document again, by default from its own bytes. */
  reopen(saved = this.saved): this {
    this.engine = openDocument(saved);
    this.#saved = saved;
    return this;
  }

  /** The document as it is now, for an operation on another document to read. */
  asAttachment(name: string): Attachment {
    return { name, ...this.saved, internalComments: this.internalComments };
  }

  #combine(request: CombineRequest, context: Partial<CallContext>): object {
    const base = isOriginal(checkedBaseOf(request)) ? ORIGINAL : "";
    const attachments = [...(context.attachments ?? []), { name: ORIGINAL, docx: this.original }];
    const signed = { ...request, base, user: compareAuthor(request) };
    return this.#run(DocumentService.method.combine, signed, { ...context, attachments });
  }

  #export(request: ExportRequest, context: Partial<CallContext>): object {
    const ofOriginal = isOriginal(versionName(request.version));
    const stored = ofOriginal ? this.original : this.saved.docx;
    const copy = needsCopy(request, mayHoldInternal(stored, context.internalComments ?? this.internalComments))
      ? (this.#run(DocumentService.method.export, request, context, ofOriginal) as CopyToSend)
      : undefined;
    return {
      ...copy,
      // A copy, since the open document reads from the stored bytes.
      file: new Uint8Array(copy && !copy.isAsStored ? copy.file : stored),
      fileName: toFileName(this.#name),
      contentType: this.facts.contentType,
      revision: String(ofOriginal ? this.#firstRevision : this.revision),
    };
  }

  #report(request: ReportRequest, context: Partial<CallContext>): object {
    const versions = isOriginal(versionName(request.since)) ? [{ name: ORIGINAL, docx: this.original }] : [];
    const { answer, fileName } = reportOn(this.#name, request, (named) =>
      this.#run(DocumentService.method.report, named, { ...context, attachments: versions }),
    );
    return { ...answer, fileName };
  }

  #run(method: DescMethod, request: EngineRequest, context: Partial<CallContext>, onOriginal = false): object {
    const author = toEngineAuthor(request.user ? toAuthor(request.user) : this.#user, this.#includesEmail);
    const revision = String(onOriginal ? this.#firstRevision : this.revision);
    checkRevision(request.expectedRevision, revision);
    const call: CallContext = {
      sessionId: this.#name,
      revision,
      nextRevision: String(this.revision + 1),
      author,
      isReviewer: true,
      now: new Date(),
      internalComments: this.internalComments,
      ...context,
    };
    if (onOriginal) return openDocument(newFile(this.original)).run(method.localName, request, call).response;
    try {
      const { response, change, internalComments } = this.engine.run(method.localName, request, call);
      if (change) {
        this.#saved = undefined;
        this.internalComments = internalComments ?? this.internalComments;
        this.revision++;
      }
      return response;
    } catch (thrown) {
      // Only a refusal is known to leave the open document as it was.
      if (!(thrown instanceof MorphError)) this.reopen();
      throw thrown;
    }
  }
}

/** The file that was opened is the only version that is kept beside the current one. */
function isOriginal(version: string | undefined): boolean {
  if (version !== undefined && version !== ORIGINAL) throw noSuchVersion(version, [ORIGINAL]);
  return version === ORIGINAL;
}

function refuseServerFields({ input }: DescMethod, request: object): void {
  for (const each of input.fields) {
    const [field, nextAction] = [each.localName, insteadOfServerField(each)];
    if (!nextAction || !(request as Record<string, string | string[] | undefined>)[field]?.length) continue;
    throw new MorphError("CAPABILITY_UNAVAILABLE", `${field} needs a server.`, { detail: { field }, nextAction });
  }
}
