import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ReportFormat, type ReportRequest } from "../../gen/morph/v1/report_pb.js";
import type { Config } from "../config/config.js";
import { keptCopyIn } from "../engine/model/combined-copies.js";
import { toFileName, withoutExtension } from "../ooxml/file-names.js";
import type { VersionInfo } from "../sessions/calls.js";
import { noSuchVersion } from "../sessions/refusals.js";
import type { Sessions } from "../sessions/sessions.js";
import { byRevision } from "../sessions/versions.js";
import { addWarnings } from "../sessions/warnings.js";
import { isReservedVersion, ORIGINAL, PREVIOUS } from "../store/records.js";
import type { Handlers } from "./call.js";
import { MOST_OTHER_BYTES } from "./other-sessions.js";
import { receiveFile } from "./receive-file.js";
import { latestThatFit, versionName, versionsNamed } from "./versions.js";

/** Each round is opened and traced, so a report reads no more versions than this. */
const ROUNDS = { count: 12, bytes: MOST_OTHER_BYTES };

/** Runs the engine's report on the contract of this name, which gives the report its title and its file's name. */
export function reportOn<Answer>(
  contractName: string,
  request: ReportRequest,
  run: (request: ReportRequest) => Answer,
): { answer: Answer; fileName: string | undefined } {
  const stem = withoutExtension(toFileName(contractName)).toWellFormed();
  const [since, title] = [versionName(request.since) ?? "", request.title || `Issues list: ${stem}`];
  const fileName = request.format === ReportFormat.DOCX ? `${stem} - issues list.docx` : undefined;
  return { answer: run({ ...request, since, title }), fileName };
}

export function reportHandlers(sessions: Sessions, config: Config): Handlers<typeof DocumentService, "report"> {
  return {
    async report(request, call) {
      const { sessionId } = request;
      const { docx: file } = await receiveFile(request, call, sessions, config);
      const { versions, warnings } = await sessions.listVersions(call, sessionId);
      const all = roundsOf(versions, versionName(request.since), file.length > 0);
      const read = latestThatFit(all, versionName(request.since), ROUNDS);
      const attachments = await versionsNamed(
        sessions,
        call,
        sessionId,
        read.map(({ name }) => name),
      );
      const operation = DocumentService.method.report.localName;
      const contract = versions.find(({ name }) => name === ORIGINAL)?.fileName ?? "";
      const { answer, fileName } = reportOn(contract, { ...request, file }, (named) =>
        sessions.read(call, { sessionId, operation, request: named, attachments }),
      );
      const { response } = await answer;
      const unread = all.filter((version) => !read.includes(version)).map(({ name }) => name);
      if (unread.length > 0)
        warnings.push(`Too many rounds to read at once. These are passed over: ${unread.join(", ")}.`);
      return addWarnings({ ...response, fileName }, warnings);
    },
  };
}

/** The versions that are rounds, oldest first. The upload is one only beside others, or if it is named. A copy that is kept for its conflicts is none. */
function roundsOf(versions: readonly VersionInfo[], since: string | undefined, endsThere: boolean): VersionInfo[] {
  const names = versions.map(({ name }) => name);
  if (since !== undefined && !names.includes(since)) throw noSuchVersion(since, names);
  const hasNamed = names.some((name) => !isReservedVersion(name) && !keptCopyIn(name));
  const rounds = versions
    .filter(({ name }) => name === since || (hasNamed && name !== PREVIOUS && !keptCopyIn(name)))
    .sort(byRevision);
  return since !== undefined && endsThere
    ? rounds.slice(0, rounds.findIndex(({ name }) => name === since) + 1)
    : rounds;
}
