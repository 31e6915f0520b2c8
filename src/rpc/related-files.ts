import type { Attachment } from "../engine/model/call-context.js";
import { limitExceeded, MorphError } from "../errors/morph-error.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call } from "./call.js";
import { checkIdLength } from "./validate.js";

/** They are all held at once, outside the guard on request bodies. */
const MOST_BYTES = 64 * 1024 * 1024;

/** The current files of the caller's other sessions that a request names as parts of the same contract. */
export async function relatedFiles(
  sessions: Sessions,
  call: Call,
  {
    sessionId,
    relatedSessionIds = [],
  }: { readonly sessionId?: string; readonly relatedSessionIds?: readonly string[] },
): Promise<Attachment[] | undefined> {
  const files: Attachment[] = [];
  let bytes = 0;
  for (const name of new Set(relatedSessionIds)) {
    if (name === sessionId) continue;
    checkIdLength("relatedSessionIds", name);
    const { docx, state } = await sessions.export(call, name).catch((error: unknown) => {
      if (!(error instanceof MorphError) || error.code !== "SESSION_EXPIRED") throw error;
      throw new MorphError("SESSION_EXPIRED", `The related session "${name}" is unknown, deleted or expired.`, {
        detail: { sessionId: name, field: "relatedSessionIds" },
        nextAction: "Upload that file again, or leave it out of relatedSessionIds.",
      });
    });
    bytes += docx.length;
    if (bytes > MOST_BYTES)
      throw limitExceeded("The related files are too large together.", "relatedFiles", MOST_BYTES);
    files.push({ name, docx, state });
  }
  return files.length > 0 ? files : undefined;
}
