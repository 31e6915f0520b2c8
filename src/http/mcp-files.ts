// Over HTTP, MCP's files travel by links: a model cannot write base64, and should not be given it to read.
import type { DescMethod } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import type { ExportRequest } from "../../gen/morph/v1/session_pb.js";
import { MorphError } from "../errors/morph-error.js";
import type { JsonObject } from "../json/entries.js";
import { readRequest } from "../json/read-request.js";
import { booleanOf } from "../json/read-scalar.js";
import type { Call } from "../rpc/call.js";
import { fileFieldOf } from "../rpc/contract.js";
import { linkUrl } from "../rpc/link-urls.js";
import { addWarnings } from "../sessions/warnings.js";
import { type Perform, performHere, type Result } from "../tools/perform.js";
import type { Exchange } from "./exchange.js";

const SEND_BY_LINK = "For a file that you or your user has, first call POST /upload-link.";

export function performWithLinks(exchange: Exchange): Perform {
  const perform = performHere(exchange.host.operations, exchange);
  const withLink: Perform = (method, body) => {
    if (!fileFieldOf(method.output)) return perform(method, body);
    const { embed, ...fields } = body;
    return booleanOf(embed) ? perform(method, fields) : giveByLink(exchange, method, fields);
  };
  return (method, body) =>
    withLink(method, body).catch((thrown) => {
      const failure = MorphError.from(thrown);
      if (failure.code !== "VALIDATION" || failure.detail.field !== "base64") throw failure;
      throw MorphError.fromPlain({ ...failure.toPlain(), nextAction: `${failure.nextAction} ${SEND_BY_LINK}` });
    });
}

async function giveByLink(exchange: Exchange, method: DescMethod, body: JsonObject): Promise<Result> {
  const { sessions, operations } = exchange.host;
  const { sessionId, includeInternal } = readRequest(method.input, body, { strict: false }).request as ExportRequest;
  // The operation says better what is wrong with the session.
  const basis = await sessions.links.basisOf(exchange, sessionId).catch(() => undefined);
  const result = await performHere(operations, neverDelivered(exchange))(method, body);
  const { json, file } = result;
  if (!file) return result;
  const offer = {
    fileName: String(json.fileName),
    contentType: String(json.contentType),
    includesInternal: includeInternal,
    quotesComments: method !== DocumentService.method.export,
  };
  // A store that takes no writes must not keep the work from leaving it.
  const link =
    basis && (await sessions.links.offerFile(exchange, sessionId, { ...offer, basis }, file).catch(() => {}));
  if (!link) return { json: addWarnings(json, ["The store could keep no link, so the file is embedded."]), file };
  const url = linkUrl(exchange, { kind: "downloads", token: link.token });
  const needsToken = includeInternal && exchange.role !== undefined;
  const about = { url, expiresAt: link.expiresAt.toISOString(), size: file.length, ...json };
  const advice = needsToken && "As the file may hold internal comments, the url needs your Authorization header.";
  return {
    json: addWarnings(
      about,
      [advice, exchange.baseUrlWarning].flatMap((warning) => warning || []),
    ),
  };
}

/** An export that is delivered shortens its session's life. A link may never be opened, or only by a preview. */
function neverDelivered({ tenant, role, anonymous, signal, baseUrl, reservation }: Call): Call {
  return { tenant, role, anonymous, signal, baseUrl, reservation, onDelivered() {} };
}
