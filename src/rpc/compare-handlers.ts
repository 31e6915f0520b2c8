import { create } from "@bufbuild/protobuf";
import type { AuditRequest, CompareRequest } from "../../gen/morph/v1/compare_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { type User, UserSchema } from "../../gen/morph/v1/session_pb.js";
import type { Config } from "../config/config.js";
import { invalidField } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import { toAuthor } from "./author.js";
import type { Call, Handlers } from "./call.js";
import { receiveFile, requireFile } from "./receive-file.js";
import { runInEngine } from "./run-in-engine.js";
import { versionName } from "./versions.js";

/** Who signs the changes of a comparison, if the request says. */
export function compareAuthor({ author, user }: Pick<CompareRequest, "author" | "user">): User | undefined {
  return author ? create(UserSchema, { username: author }) : user;
}

/** The version that an audit takes for what was sent, if it names one. */
export function auditedVersion({ sent, sentUrl, version, revision }: AuditRequest): string | undefined {
  if ((version || revision) && (sent.length > 0 || sentUrl)) {
    throw invalidField(
      "version",
      "The request names both a stored document and a file as what was sent.",
      "Send one of version, revision, sent and sentUrl, or none to audit against the session's document.",
    );
  }
  return versionName(version);
}

/** The RPCs that read a second file beside the session's. It reaches the engine in the request, as bytes. */
export function compareHandlers(
  sessions: Sessions,
  config: Config,
): Handlers<typeof DocumentService, "compare" | "audit"> {
  async function withFile<Request extends CompareRequest | AuditRequest>(
    request: Request,
    call: Call,
  ): Promise<Request> {
    requireFile(request);
    return { ...request, file: (await receiveFile(request, call, sessions, config)).docx };
  }

  return {
    async compare(request, call) {
      const received = { ...(await withFile(request, call)), user: compareAuthor(request) };
      const sender = { user: request.user && toAuthor(request.user) };
      return runInEngine(sessions, DocumentService.method.compare, received, call, { sender });
    },

    async audit(request, call) {
      const version = auditedVersion(request);
      const source = { sessionId: request.sessionId, file: request.sent, url: request.sentUrl, fileName: "" };
      const { docx: sent } = await receiveFile(source, call, sessions, config, "sentUrl");
      const received = { ...(await withFile(request, call)), sent };
      return runInEngine(sessions, DocumentService.method.audit, received, call, { version });
    },
  };
}
