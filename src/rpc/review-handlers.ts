import { timestampFromDate } from "@bufbuild/protobuf/wkt";
import type { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call, Handlers } from "./call.js";

/** The id is in the fragment, which no browser sends to a server or its log. */
export function reviewUrlOf({ baseUrl }: Call, sessionId: string): string {
  return `${baseUrl}/review#${new URLSearchParams({ session: sessionId })}`;
}

export function reviewHandlers(sessions: Sessions): Handlers<typeof ReviewService> {
  return {
    async *watchDocument({ sessionId }, call) {
      for await (const { revision, fileName, updatedAt, expiresAt } of sessions.watchSession(call, sessionId)) {
        yield { revision, fileName, updatedAt: timestampFromDate(updatedAt), expiresAt: timestampFromDate(expiresAt) };
      }
    },
  };
}
