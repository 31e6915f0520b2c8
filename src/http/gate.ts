import { isIP } from "node:net";
import { Role } from "../../gen/morph/v1/options_pb.js";
import { type Config, isLoopback } from "../config/config.js";
import { bareHost } from "../config/parsers.js";
import { MorphError } from "../errors/morph-error.js";
import { authenticator, authorize } from "../rpc/access.js";
import type { Identity } from "../rpc/call.js";
import { isListed } from "../rpc/host-list.js";
import { RateLimit } from "../rpc/rate-limit.js";
import type { Exchange } from "./exchange.js";
import { FILE_HEADERS } from "./file-headers.js";
import { httpUrl } from "./listener.js";

const EXPOSED_HEADERS = [
  ...Object.keys(FILE_HEADERS).map((name) => name.toLowerCase()),
  ...["retry-after", "x-request-id", "grpc-status", "grpc-message", "grpc-status-details-bin"],
].join(", ");
const PREFLIGHT_SECONDS = 7200;

/** Decides from its headers whether a request may come in, before any of its body is read. */
export class Gate {
  readonly authenticate: (authorization: string | undefined) => Identity;
  readonly #config: Config;
  readonly #ownHosts: readonly string[];
  readonly #ownOrigins: readonly string[];
  readonly #rateLimit: RateLimit | undefined;
  /** The last `Host` that passed. It is nearly always the next one too. */
  #passedHost: string | undefined;

  constructor(config: Config) {
    const published = config.publicBaseUrl ? [new URL(config.publicBaseUrl)] : [];
    this.#config = config;
    this.#ownHosts = [...config.allowedHosts, ...published.map(({ hostname }) => hostname)];
    this.#ownOrigins = [...config.corsOrigins, ...published.map(({ origin }) => origin)];
    this.#rateLimit = config.rateLimit > 0 ? new RateLimit(config.rateLimit) : undefined;
    this.authenticate = authenticator(config.tokens);
  }

  admit(exchange: Exchange, needed: Role): void {
    if (this.#config.tokens.length === 0) this.#checkHost(exchange);
    this.#checkOrigin(exchange);
    authorize(needed, exchange.identity);
    if (needed === Role.PUBLIC) return;
    this.spend(
      exchange,
      this.#config.tokens.length > 0 ? exchange.identity : (exchange.request.socket.remoteAddress ?? ""),
    );
  }

  answerPreflight(exchange: Exchange): void {
    this.admit(exchange, Role.PUBLIC);
    exchange.response.writeHead(204, {
      "access-control-allow-methods": "GET, POST, PUT, DELETE",
      "access-control-allow-headers": exchange.header("access-control-request-headers") ?? "",
      "access-control-max-age": String(PREFLIGHT_SECONDS),
    });
    exchange.response.end();
  }

  /** The address to put in links. The caller chooses `Host`, so it is used only if it is one of the server's names. */
  baseUrl(exchange: Exchange): string {
    if (this.#config.publicBaseUrl) return this.#config.publicBaseUrl;
    const own = this.#addressesOf(exchange).find((url) => this.#isOwn(url));
    const { localAddress = this.#config.host, localPort = this.#config.port } = exchange.request.socket;
    return own?.origin ?? httpUrl(this.#isSecure(exchange), localAddress, localPort);
  }

  baseUrlWarning(exchange: Exchange): string | undefined {
    const [used] = this.#config.publicBaseUrl ? [] : this.#addressesOf(exchange);
    if (used === undefined || used.origin === this.baseUrl(exchange)) return undefined;
    return (
      "The url does not have the address that you called, which this server does not know for its own. " +
      "Put that address before its path, and ask the operator to set MORPH_PUBLIC_BASE_URL."
    );
  }

  /** Counts a request against the rate limit of this caller. */
  spend({ host }: Exchange, caller: Identity | string): void {
    const retryAfter = this.#rateLimit?.spend(caller);
    if (!retryAfter) return;
    host.sessions.countRateRefusal();
    const max = this.#config.rateLimit;
    throw new MorphError("RATE_LIMITED", `This caller is past MORPH_RATE_LIMIT, which is ${max} requests a minute.`, {
      detail: { limit: "MORPH_RATE_LIMIT", max },
      retryAfter,
    });
  }

  /** Where the request was sent: to a proxy, if one says so, and then here. */
  #addressesOf(exchange: Exchange): URL[] {
    const hosts = [exchange.header("x-forwarded-host")?.split(",")[0]?.trim(), hostHeader(exchange)];
    return hosts.flatMap((host) => hostUrl(host, this.#isSecure(exchange)) ?? []);
  }

  #isSecure(exchange: Exchange): boolean {
    return this.#config.tlsCert !== undefined || /^(https|wss)\b/i.test(exchange.header("x-forwarded-proto") ?? "");
  }

  #isOwn(url: URL): boolean {
    return isLoopback(url.hostname) || isListed(this.#ownHosts, url);
  }

  /** Guards against DNS rebinding: a web page can point its own host name at this machine, but not an IP address. */
  #checkHost(exchange: Exchange): void {
    const sent = hostHeader(exchange);
    if (sent === undefined || sent === this.#passedHost) return;
    const url = hostUrl(sent, this.#config.tlsCert !== undefined);
    if (!url || !(this.#isOwn(url) || isIP(bareHost(url)))) {
      throw new MorphError("FORBIDDEN", "The Host header is not a name of this server, which has no tokens.", {
        nextAction: "Call the server as localhost or by its IP address, or have the name added to MORPH_ALLOWED_HOSTS.",
      });
    }
    this.#passedHost = sent;
  }

  #checkOrigin(exchange: Exchange): void {
    const origin = exchange.header("origin");
    if (origin === undefined) {
      // A page that loads us as an image or a script sends no Origin. Following a link is harmless.
      const embedded = exchange.header("sec-fetch-site")?.endsWith("-site");
      if (embedded && exchange.header("sec-fetch-dest") !== "document") throw foreignPage();
      return;
    }
    const { response } = exchange;
    response.setHeader("vary", "origin");
    if (origin.replace(/^https?:\/\//, "") === hostHeader(exchange) || origin === this.baseUrl(exchange)) return;
    if (!this.#ownOrigins.includes(origin)) throw foreignPage();
    response.setHeader("access-control-allow-origin", origin);
    response.setHeader("access-control-expose-headers", EXPOSED_HEADERS);
  }
}

function hostHeader(exchange: Exchange): string | undefined {
  return exchange.header(":authority") ?? exchange.header("host");
}

function hostUrl(host: string | undefined, secure: boolean): URL | undefined {
  const address = `${secure ? "https" : "http"}://${host ?? ""}`;
  return URL.canParse(address) ? new URL(address) : undefined;
}

function foreignPage(): MorphError {
  return new MorphError("FORBIDDEN", "The request comes from a web page whose origin is not allowed.", {
    nextAction: "Ask the server's operator to add the page's origin to MORPH_CORS_ORIGINS.",
  });
}
