import type { MessageInitShape } from "@bufbuild/protobuf";
import { timestampFromMs } from "@bufbuild/protobuf/wkt";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import type { CommitSchema } from "../../gen/morph/v1/history_pb.js";
import type { Sessions } from "../sessions/sessions.js";
import type { CommitRecord } from "../store/records.js";
import type { Handlers } from "./call.js";
import { methods, toolId } from "./contract.js";
import { runInEngine } from "./run-in-engine.js";

const toolIds = new Map(methods.map((method) => [method.localName, toolId(method)]));

export function historyHandlers(sessions: Sessions): Handlers<typeof DocumentService, "listHistory" | "undo"> {
  return {
    async listHistory({ sessionId, limit, cursor }, call) {
      const { commits, ...page } = await sessions.listHistory(call, sessionId, { limit, cursor: cursor || undefined });
      return { ...page, items: commits.map(commitMessage) };
    },

    async undo(request, call) {
      const receipt = await runInEngine(sessions, DocumentService.method.undo, request, call, { commit: "undo" });
      return { ...receipt, undone: commitMessage((receipt as { undone: CommitRecord }).undone) };
    },
  };
}

function commitMessage(commit: CommitRecord): MessageInitShape<typeof CommitSchema> {
  const { revision, at, by, operation, summary, undoneBy } = commit;
  const time = timestampFromMs(at);
  return { revision, time, author: by.username, role: by.role, operation: toolIds.get(operation), summary, undoneBy };
}
