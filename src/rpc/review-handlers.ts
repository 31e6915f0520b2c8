import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { invalidField } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call, Handlers } from "./call.js";
import { runInEngine } from "./run-in-engine.js";
import { storedName } from "./versions.js";

/** The id is in the fragment, which no browser sends to a server or its log. */
export function reviewUrlOf({ baseUrl }: Call, sessionId: string): string {
  return `${baseUrl}/review#${new URLSearchParams({ session: sessionId })}`;
}

export function reviewHandlers(
  sessions: Sessions,
): Handlers<typeof ReviewService, "restoreVersion" | "deleteVersion" | "watchDocument"> {
  return {
    restoreVersion(request, call) {
      if (!request.version && !request.revision) {
        throw invalidField(
          "version",
          "version is required, or revision in its place.",
          "GET /document/versions lists the versions, and GET /document/history the revisions.",
        );
      }
      const version = request.version ? storedName(request.version) : undefined;
      return runInEngine(sessions, ReviewService.method.restoreVersion, request, call, { version, commit: "restore" });
    },

    async deleteVersion({ sessionId, version }, call) {
      await sessions.deleteVersion(call, sessionId, storedName(version));
      return { success: true };
    },

    async *watchDocument({ sessionId }, call) {
      for await (const { revision, fileName, updatedAt, expiresAt } of sessions.watchSession(call, sessionId)) {
        yield { revision, fileName, updatedAt: timestampFromDate(updatedAt), expiresAt: timestampFromDate(expiresAt) };
      }
    },
  };
}
