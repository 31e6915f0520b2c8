import { isMessage } from "@bufbuild/protobuf";
import { CheckRequestSchema } from "../../gen/morph/v1/check_pb.js";
import type { Attachment } from "../engine/model/call-context.js";
import { limitExceeded, MorphError } from "../errors/morph-error.js";
import { isExpiry } from "../sessions/refusals.js";
import type { Sessions } from "../sessions/sessions.js";
import type { Call } from "./call.js";
import { checkIdLength } from "./validate.js";

/** They are all held at once, outside the guard on request bodies. */
export const MOST_OTHER_BYTES = 64 * 1024 * 1024;

/** The fields with which a request, or a step of it, names other sessions. */
export interface NamesSessions {
  readonly sessionId?: string;
  readonly relatedSessionIds?: readonly string[];
  readonly fromSessionId?: string;
  readonly steps?: readonly { readonly op: { readonly value?: object | undefined } }[];
}

/** Another session that a request reads. A source is what it takes content from. The rest are of the same contract. */
export type NamedSession = Pick<Attachment, "name" | "isSource">;

/** Each once, without the request's own session. */
export function otherSessionsIn(request: NamesSessions): NamedSession[] {
  const parts: NamesSessions[] = [request, ...(request.steps ?? []).map(({ op }) => op.value ?? {})];
  const others = (names: readonly string[]): string[] =>
    [...new Set(names)].filter((name) => name !== request.sessionId);
  return [
    ...others(parts.flatMap(({ relatedSessionIds = [] }) => relatedSessionIds)).map((name) => ({ name })),
    ...others(parts.flatMap(({ fromSessionId }) => fromSessionId || [])).map((name) => ({ name, isSource: true })),
  ];
}

/** The files of the other sessions and the earlier revision that a request names. They are looked up as the caller's. */
export async function attachmentsFor(
  sessions: Sessions,
  call: Call,
  request: NamesSessions,
): Promise<Attachment[] | undefined> {
  const files: Attachment[] = [];
  let bytes = 0;
  for (const named of otherSessionsIn(request)) {
    checkIdLength(fieldOf(named), named.name);
    const { docx, state, internalComments } = await sessions.export(call, named.name).catch((error: unknown) => {
      throw isExpiry(error) ? expired(named) : error;
    });
    bytes += docx.length;
    if (bytes > MOST_OTHER_BYTES)
      throw limitExceeded("The other files are too large together.", "relatedFiles", MOST_OTHER_BYTES);
    files.push({ ...named, docx, state, internalComments });
  }
  if (isMessage(request, CheckRequestSchema) && request.sinceRevision) {
    const { sessionId, sinceRevision: revision } = request;
    const { docx, state } = await sessions.export(call, sessionId, { revision });
    files.push({ name: sessionId, isEarlier: true, docx, state });
  }
  return files.length > 0 ? files : undefined;
}

const fieldOf = ({ isSource }: NamedSession): string => (isSource ? "fromSessionId" : "relatedSessionIds");

function expired(named: NamedSession): MorphError {
  const { name, isSource } = named;
  const message = `The ${isSource ? "source" : "related"} session "${name}" is unknown, deleted or expired.`;
  return new MorphError("SESSION_EXPIRED", message, {
    detail: { sessionId: name, field: fieldOf(named) },
    nextAction: isSource
      ? "Upload that file, and send its sessionId as fromSessionId. The session that you are editing is unchanged."
      : "Upload that file again, or leave it out of relatedSessionIds.",
  });
}
