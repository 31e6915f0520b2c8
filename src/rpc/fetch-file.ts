import { lookup } from "node:dns";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { isIP, type LookupFunction } from "node:net";
import type { Config } from "../config/config.js";
import { bareHost } from "../config/parsers.js";
import { MorphError } from "../errors/morph-error.js";
import type { Call } from "./call.js";
import { isListed } from "./host-list.js";
import { isPublicIp } from "./public-address.js";
import { checkFileSize } from "./request-limits.js";

const MAX_REDIRECTS = 5;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);

type Download = Pick<Call, "signal"> & Partial<Pick<Call, "reservation">>;

/** Downloads a file that a caller names, without letting the caller reach the server's own network. */
export async function fetchFile(address: string, call: Download, config: Config): Promise<Uint8Array> {
  const timeout = AbortSignal.timeout(config.fetchTimeoutMs);
  const signal = AbortSignal.any([call.signal, timeout]);
  try {
    let url = toHttpUrl(address);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await get(url, isListed(config.fetchAllow, url), signal);
      try {
        const { statusCode = 0, headers } = response;
        if (statusCode === 200) return await readFile(response, call, config.maxFileSize);
        // The status is left out, as it would tell the caller about a server that only Morph can reach.
        if (!REDIRECTS.has(statusCode) || !headers.location)
          throw badUrl("did not answer with a file. It may have expired, or need a login");
        url = toHttpUrl(headers.location, url);
      } finally {
        response.destroy();
      }
    }
    throw badUrl(`redirects more than ${MAX_REDIRECTS} times`);
  } catch (thrown) {
    call.signal.throwIfAborted();
    if (thrown instanceof MorphError) throw thrown;
    if (!timeout.aborted) throw badUrl("could not be reached, or broke off the download");
    throw badUrl(`took longer than FETCH_TIMEOUT, which is ${config.fetchTimeoutMs} ms`, "LIMIT_EXCEEDED");
  }
}

function badUrl(problem: string, code: "VALIDATION" | "LIMIT_EXCEEDED" = "VALIDATION"): MorphError {
  return new MorphError(code, `url ${problem}.`, {
    detail: { field: "url" },
    nextAction: "Check the url, or send the file itself in its place.",
  });
}

function notPublic(): MorphError {
  return badUrl("leads to a private, loopback or link-local address, and its host is not in MORPH_FETCH_ALLOW");
}

function toHttpUrl(address: string, base?: URL): URL {
  const url = URL.canParse(address, base?.href) ? new URL(address, base) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:")
    throw badUrl("must lead to an http:// or https:// address");
  return url;
}

/** Checks the addresses that the socket will use, so a name cannot change its answer between check and use. */
const publicLookup: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family);
    const addresses = typeof found === "string" ? [found] : found.map(({ address }) => address);
    done(addresses.every(isPublicIp) ? null : notPublic(), found, family);
  });
};

function get(url: URL, allowed: boolean, signal: AbortSignal): Promise<IncomingMessage> {
  // A literal address is never looked up, so it is checked here.
  const host = bareHost(url);
  if (!allowed && isIP(host) && !isPublicIp(host)) throw notPublic();
  const headers = { "user-agent": "morph", accept: "*/*", "accept-encoding": "identity" };
  const options = { signal, headers, agent: false, lookup: allowed ? undefined : publicLookup };
  return new Promise((resolve, reject) => {
    (url.protocol === "https:" ? https : http).get(url, options, resolve).on("error", reject);
  });
}

async function readFile(response: IncomingMessage, call: Download, max: number): Promise<Uint8Array> {
  checkFileSize(Number(response.headers["content-length"]), max);
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response as AsyncIterable<Buffer>) {
    size += chunk.length;
    checkFileSize(size, max);
    await call.reservation?.grow(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
