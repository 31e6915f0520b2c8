// The host's part of combining: the copy, the versions that it may descend from, and keeping it while it has conflicts.
import { type CombineRequest, type CombineResponse, Take } from "../../gen/morph/v1/combine_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import type { Config } from "../config/config.js";
import { copyKeyIn, copyKeyOf, keptCopyIn, keptCopyName } from "../engine/model/combined-copies.js";
import { invalidField, type MorphError } from "../errors/morph-error.js";
import { DOCX_TYPE } from "../ooxml/content-types.js";
import { toFileName } from "../ooxml/file-names.js";
import type { VersionInfo } from "../sessions/calls.js";
import type { Sessions } from "../sessions/sessions.js";
import { addWarnings } from "../sessions/warnings.js";
import { ORIGINAL } from "../store/records.js";
import { toAuthor } from "./author.js";
import type { Call, Handlers } from "./call.js";
import { compareAuthor } from "./compare-handlers.js";
import { attachmentsFor } from "./other-sessions.js";
import { hasFile, receiveFile, requireFile } from "./receive-file.js";
import { runInEngine } from "./run-in-engine.js";
import { latestThatFit, versionName, versionsNamed } from "./versions.js";

/** A copy is also held against the latest other versions, within these bounds. */
const OTHER_VERSIONS = { count: 8, bytes: 32 * 1024 * 1024 };

/** Refuses a request whose fields disagree, and gives the name of its base. Undefined is the document as it is. */
export function checkedBaseOf(request: CombineRequest): string | undefined {
  const { fromSessionId, sessionId, base, baseFile, take, conflictIds } = request;
  if (fromSessionId && hasFile(request))
    throw invalidField(
      "fromSessionId",
      "The request names both a file and a session as the copy.",
      "Send one of them.",
    );
  if (fromSessionId && fromSessionId === sessionId)
    throw invalidField(
      "fromSessionId",
      "A session cannot be combined with itself.",
      "Send the id of the copy's session.",
    );
  if (base && baseFile.length > 0)
    throw invalidField("base", "The request names both a version and a file as the base.", "Send one of them.");
  if (conflictIds.length > 0 && take === Take.UNSPECIFIED)
    throw invalidField("take", "The request names conflicts, and no side.", 'Add take: "ours" or "theirs".');
  if (take === Take.THEIRS && new Set(conflictIds.map(copyKeyIn)).size > 1)
    throw invalidField("conflictIds", "The conflicts are of several copies.", "Send one call for each id prefix.");
  if (!fromSessionId && conflictIds.length === 0) requireFile(request);
  return versionName(base || ORIGINAL);
}

export function combineHandler(sessions: Sessions, config: Config): Handlers<typeof DocumentService, "combine"> {
  /** Keeps a copy that has conflicts, and deletes those whose last one was settled. Gives a warning if that fails. */
  async function updateKept(
    request: CombineRequest,
    { summary, settledIds = [], openIds = [], afterRevision: revision }: CombineResponse,
    { docx, names }: { docx: Uint8Array; names: readonly string[] },
    call: Call,
  ): Promise<string[]> {
    const { sessionId, base, baseFile } = request;
    const [settled, open] = [new Set(settledIds.map(copyKeyIn)), new Set(openIds.map(copyKeyIn))];
    for (const name of names) {
      const { key = "" } = keptCopyIn(name) ?? {};
      if (!settled.has(key) || open.has(key)) continue;
      // The server saved it, so it goes whoever settled. If that fails, it only stays listed.
      await sessions.deleteVersion({ ...call, role: "reviewer" }, sessionId, name).catch(() => {});
    }
    const name = summary?.conflicts && baseFile.length === 0 ? keptCopyName(copyKeyOf(docx), base) : undefined;
    if (!name || names.includes(name)) return [];
    const file = { docx, revision, fileName: toFileName(request.fileName), contentType: DOCX_TYPE };
    return sessions.saveVersion(call, sessionId, name, file).then(
      () => [],
      // The write is stored, so this must not pass for its failure.
      (error: MorphError) => [`The copy was not kept, so send it again to take its side. ${error.message}`],
    );
  }

  return {
    async combine(sent, call) {
      const { sessionId } = sent;
      const { versions } = await sessions.listVersions(call, sessionId);
      const base = checkedBaseOf(sent) ?? "";
      const file = hasFile(sent) ? (await receiveFile(sent, call, sessions, config)).docx : sent.file;
      const request = { ...sent, base, file, user: compareAuthor(sent) };
      const sources = (await attachmentsFor(sessions, call, request)) ?? [];
      const docx = sources[0]?.docx ?? file;
      const names = versions.map(({ name }) => name);
      const wanted = docx.length > 0 ? basesFor(request, versions) : keptFor(request, names);
      const attachments = [...sources, ...(await versionsNamed(sessions, call, sessionId, wanted.filter(Boolean)))];
      const options = { sender: { user: sent.user && toAuthor(sent.user) }, attachments };
      const method = DocumentService.method.combine;
      const response = (await runInEngine(sessions, method, request, call, options)) as CombineResponse;
      return addWarnings(response, await updateKept(request, response, { docx, names }, call));
    },
  };
}

/** The versions that a copy may descend from. */
function basesFor({ base, baseFile, conflictIds }: CombineRequest, versions: readonly VersionInfo[]): string[] {
  if (baseFile.length > 0) return [];
  const rounds = versions.filter(({ name }) => !keptCopyIn(name));
  const others = conflictIds.length > 0 ? [] : latestThatFit(rounds, ORIGINAL, OTHER_VERSIONS);
  const latest = others.map(({ name }) => name).reverse();
  // Of versions that fit equally, the first is suggested.
  return [...new Set([base, ...latest.filter((name) => name === ORIGINAL), ...latest])];
}

/** The kept copy whose side is taken, and its base. It stays out of the request, so a retry still finds its receipt. */
function keptFor({ take, conflictIds }: CombineRequest, names: readonly string[]): string[] {
  const key = copyKeyIn(conflictIds[0] ?? "");
  const kept = take === Take.THEIRS ? names.findLast((name) => keptCopyIn(name)?.key === key) : undefined;
  return kept ? [kept, keptCopyIn(kept)?.base ?? ""] : [];
}
