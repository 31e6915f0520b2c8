import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import type { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import {
  ExportedChanges,
  ExportedComments,
  type ExportRequest,
  type ExportResponse,
} from "../../gen/morph/v1/session_pb.js";
import { keptCopyIn } from "../engine/model/combined-copies.js";
import type { CopyToSend } from "../engine/ops/export/copy-to-send.js";
import { invalidField } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call, Handlers } from "./call.js";
import { storedName, versionName } from "./versions.js";

/** Far below the 4 MB that a gRPC client takes by default. */
const CHUNK_BYTES = 256 * 1024;

/** Whether an export may differ from the stored file, so that the engine must make it. */
export function needsCopy(request: ExportRequest, mayHoldInternal: boolean): boolean {
  const isPlain =
    [ExportedChanges.UNSPECIFIED, ExportedChanges.KEEP].includes(request.changes) &&
    [ExportedComments.UNSPECIFIED, ExportedComments.KEEP].includes(request.comments) &&
    !request.scrub;
  return !isPlain || mayHoldInternal;
}

/** The RPCs that send a session's files. */
export function exportHandlers(
  sessions: Sessions,
): Handlers<typeof DocumentService, "export" | "exportStream" | "listVersions"> {
  async function exportFile(
    request: ExportRequest,
    call: Call,
  ): Promise<Omit<ExportResponse, "$typeName" | "check"> & Pick<CopyToSend, "check">> {
    const { sessionId, saveAs } = request;
    if (keptCopyIn(saveAs)) {
      throw invalidField(
        "saveAs",
        "Names of this form are for the copies that combine keeps.",
        'Send a name that does not start with "copy".',
      );
    }
    const choice = { version: versionName(request.version), revision: request.revision || undefined };
    let { docx, state, session, mayHoldInternal, isUnexported } = await sessions.export(call, sessionId, choice);
    let copy: CopyToSend | undefined;
    if (needsCopy(request, mayHoldInternal)) {
      const made = await sessions.read(call, { sessionId, operation: "export", request, ...choice });
      copy = made.response as CopyToSend;
      // The engine vouches for the stored file only at the revision that it saw.
      const canCopy = copy.isAsStored && made.session.revision === session.revision;
      if (!canCopy) [docx, state, session] = [copy.file, undefined, made.session];
    }
    const { fileName, contentType, revision } = session;
    if (saveAs)
      await sessions.saveVersion(call, sessionId, storedName(saveAs), { docx, state, revision, fileName, contentType });
    // What a copy leaves out, or a broken download, still exists only here.
    const leavesWorkOut = request.changes === ExportedChanges.REJECT || copy?.lacksComments;
    if (isUnexported && !leavesWorkOut) call.onDelivered(() => void sessions.markExported(call, sessionId, revision));
    return {
      file: docx,
      fileName,
      contentType,
      revision,
      withheldComments: copy?.withheldComments ?? 0,
      warnings: copy?.warnings ?? [],
      check: copy?.check,
    };
  }

  return {
    export: exportFile,

    async *exportStream(request, call) {
      const { file, ...facts } = await exportFile(request, call);
      for (let start = 0; start < file.length; start += CHUNK_BYTES) {
        yield { file: file.subarray(start, start + CHUNK_BYTES), ...(start === 0 && facts) };
      }
    },

    async listVersions({ sessionId }, call) {
      const { versions, warnings } = await sessions.listVersions(call, sessionId);
      const listed = versions.map((version) => ({ ...version, savedAt: timestampFromDate(version.savedAt) }));
      return { versions: listed, warnings };
    },
  };
}
