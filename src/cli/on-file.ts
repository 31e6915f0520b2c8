import type { DescMethod } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { Effect } from "../../gen/morph/v1/options_pb.js";
import { type Config, loadConfig } from "../config/config.js";
import type { JsonObject } from "../json/entries.js";
import { readRequestOf } from "../json/read-request.js";
import { LocalDocument, readLocalRequest } from "../library/local-document.js";
import { libraryMethods } from "../library/methods.js";
import { operationOf } from "../rpc/contract.js";
import { type NamesSessions, otherSessionsIn } from "../rpc/other-sessions.js";
import { misuse } from "../tools/command.js";
import type { Result } from "../tools/perform.js";
import { readLocal } from "./files.js";
import { inTurn } from "./several-copies.js";

/** The fields of a request that name something outside it. */
interface Sources extends NamesSessions {
  readonly url?: string;
  readonly sentUrl?: string;
}

/** Runs one operation on a file, once for each body. After a write, the result's file is the edited document. */
export async function runOnFile(method: DescMethod, bodies: readonly JsonObject[], path: string): Promise<Result> {
  if (!libraryMethods.includes(method)) {
    throw misuse(method, "This command needs a server's session, not a file.", "Name one with --session-id.");
  }
  const { MAX_FILE_SIZE, MORPH_INCLUDE_AUTHOR_EMAIL, MORPH_USER } = process.env;
  const config = loadConfig({ MORPH_STORE: "memory", MAX_FILE_SIZE, MORPH_INCLUDE_AUTHOR_EMAIL });
  const open = async (fileName: string): Promise<LocalDocument> =>
    new LocalDocument(await readLocal(fileName), { ...config, fileName, author: MORPH_USER || undefined });
  const document = await open(path);

  const { json, file } = await inTurn(bodies, async (body) => {
    const reading = readRequestOf(method, body);
    const { url, sentUrl } = reading.request as Sources;
    // With no server, the name of another session is the path of a file.
    const named = otherSessionsIn({ ...reading.request, sessionId: "" }).filter(
      (each) => each.isSource || each.name !== path,
    );
    const others = await Promise.all(
      named.map(async (each) => ({ ...(await open(each.name)).asAttachment(each.name), ...each })),
    );
    const request = {
      ...reading.request,
      ...(url?.trim() && { file: await download(url, config) }),
      ...(sentUrl?.trim() && { sent: await download(sentUrl, config) }),
      // A request that was written for a server runs on a file as it is.
      ...{ sessionId: "", requestId: "", url: "", sentUrl: "", relatedSessionIds: [] },
    };

    return document.answer(method, { ...reading, request }, others);
  });
  const saved = operationOf(method).effect === Effect.WRITE ? wholeFile(document) : undefined;
  const warnings = [...new Set([document.facts.warnings, json.warnings ?? [], saved?.json.warnings ?? []].flat())];
  return { json: { ...json, ...(warnings.length > 0 && { warnings }) }, file: saved?.file ?? file };
}

async function download(url: string, config: Config): Promise<Uint8Array> {
  const { fetchFile } = await import("../rpc/fetch-file.js");
  return fetchFile(url.trim(), { signal: new AbortController().signal }, config);
}

/** The edited file keeps its internal threads, with their marks, and warns of them. */
function wholeFile(document: LocalDocument): Result {
  const method = DocumentService.method.export;
  return document.answer(method, readLocalRequest(method, { includeInternal: true }));
}
