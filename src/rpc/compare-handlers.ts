import { create } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { UserSchema } from "../../gen/morph/v1/session_pb.js";
import type { Config } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call, Handlers } from "./call.js";
import { versionName } from "./export-handlers.js";
import { type FileSource, receiveFile, requireFile } from "./receive-file.js";
import { runInEngine } from "./run-in-engine.js";

/** The RPCs that read a second file beside the session's. It reaches the engine in the request, as bytes. */
export function compareHandlers(
  sessions: Sessions,
  config: Config,
): Handlers<typeof DocumentService, "compare" | "audit"> {
  async function withFile<Request extends FileSource>(request: Request, call: Call): Promise<Request> {
    requireFile(request);
    return { ...request, file: (await receiveFile(request, call, config)).docx };
  }

  return {
    async compare(request, call) {
      const user = request.author ? create(UserSchema, { username: request.author }) : request.user;
      const received = { ...(await withFile(request, call)), user };
      return runInEngine(sessions, DocumentService.method.compare, received, call);
    },

    async audit(request, call) {
      const { sent: file, sentUrl: url, version } = request;
      if (version && (file.length > 0 || url)) {
        throw new MorphError("VALIDATION", "The request names both a version and a file as what was sent.", {
          detail: { field: "version" },
          nextAction: "Send one of version, sent and sentUrl, or none to audit against the session's document.",
        });
      }
      const { docx: sent } = await receiveFile({ file, url, fileName: "" }, call, config);
      const received = { ...(await withFile(request, call)), sent };
      return runInEngine(sessions, DocumentService.method.audit, received, call, versionName(version));
    },
  };
}
