// The addresses of links. Their secret is in the path, which no log line or error of ours repeats.
import { Role } from "../../gen/morph/v1/options_pb.js";
import { type UploadRequest, UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { MorphError } from "../errors/morph-error.js";
import { readRequest } from "../json/read-request.js";
import { WORD_EXTENSIONS } from "../ooxml/file-names.js";
import { type LinkAddress, linkAt, linkKindOf } from "../rpc/link-urls.js";
import { checkFileSize } from "../rpc/request-limits.js";
import type { Grant } from "../sessions/links/grants.js";
import { readBody } from "./body/read-body.js";
import type { Exchange } from "./exchange.js";
import { nameHeader } from "./file-headers.js";
import { send, sendError, sendJson, sendRefusal, TEXT_TYPE } from "./respond.js";

const FORM = `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Send a document to Morph</title>
<h1>Send a document</h1>
<p>Choose the Word file that your assistant asked for. This link takes one file.
<form method="post" enctype="multipart/form-data">
<label>Word file <input type="file" name="file" accept="${WORD_EXTENSIONS.join()}" required></label>
<button>Send</button>
</form>
`;

const FORM_HEADERS = { "content-security-policy": "default-src 'none'; form-action 'self'; frame-ancestors 'none'" };

const MOST_NAME_LENGTH = 255;

const isBrowser = (exchange: Exchange): boolean => exchange.header("accept")?.includes("text/html") ?? false;

/** A link needs no token. A person who opens one in a browser is answered in words. */
export async function serveLink(exchange: Exchange, verb: string): Promise<void> {
  const link = linkAt(exchange.path);
  exchange.operation = linkKindOf(exchange.path) === "uploads" ? "UploadByLink" : "DownloadByLink";
  // A browser's request for the icon would carry the link into a proxy's log. `no-referrer` would hide the form's origin.
  exchange.response.setHeader("referrer-policy", "strict-origin").setHeader("x-robots-tag", "noindex");
  try {
    exchange.host.gate.admit(exchange, Role.PUBLIC);
    if (!link) throw noSuchLink();
    await (link.kind === "downloads" ? download : upload)(exchange, verb, link);
  } catch (thrown) {
    if (!isBrowser(exchange)) return sendError(exchange, thrown);
    const failure = exchange.fail(thrown);
    const advice = failure.code === "UNSUPPORTED_FILE" ? "Go back, and choose a .docx file." : failure.nextAction;
    sendRefusal(exchange, failure, `${failure.message} ${advice}\n`, TEXT_TYPE);
  }
}

async function download(exchange: Exchange, verb: string, { token }: LinkAddress): Promise<void> {
  requireVerb(verb, ["GET"]);
  const { host, anonymous, tenant } = exchange;
  const found = await host.sessions.links.openDownload(token, anonymous ? undefined : tenant);
  const { file, fileName, contentType } = admitted(exchange, found);
  await exchange.reservation.grow(file.length);
  send(exchange, 200, contentType, file, nameHeader(fileName));
}

async function upload(exchange: Exchange, verb: string, { token }: LinkAddress): Promise<void> {
  requireVerb(verb, ["PUT", "POST", "GET"]);
  const { sessions, config } = exchange.host;
  const grant = admitted(exchange, await sessions.links.openInvitation(token));
  if (verb === "GET") return send(exchange, 200, "text/html; charset=utf-8", FORM, FORM_HEADERS);
  const body = await readBody(exchange, UploadRequestSchema);
  const { file, fileName } = readRequest(UploadRequestSchema, body, { strict: false }).request as UploadRequest;
  checkFileSize(file.length, config.maxFileSize);
  await sessions.links.acceptFile(token, grant, { file, fileName: fileName.slice(-MOST_NAME_LENGTH) });
  if (isBrowser(exchange)) send(exchange, 200, TEXT_TYPE, "The file has arrived. Tell your assistant to go on.\n");
  else sendJson(exchange, { success: true, size: file.length });
}

/** A link's use is logged and limited under its tenant. */
function admitted<G extends Grant>(exchange: Exchange, grant: G | undefined): G {
  if (!grant) throw noSuchLink();
  exchange.loggedTenant = grant.tenant;
  exchange.host.gate.spend(exchange, `links of ${grant.tenant}`);
  return grant;
}

function requireVerb(verb: string, allowed: readonly string[]): void {
  if (allowed.includes(verb)) return;
  throw new MorphError("UNKNOWN_ROUTE", `This link does not take ${verb}.`, { nextAction: `Use ${allowed[0]}.` });
}

function noSuchLink(): MorphError {
  return new MorphError("FORBIDDEN", "This link has ended, or was not copied whole.", {
    nextAction: "Ask for a new link.",
  });
}
