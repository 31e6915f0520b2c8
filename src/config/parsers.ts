import { opendirSync, readFileSync, realpathSync } from "node:fs";

/** Reads one setting's text. It throws the rest of a sentence that starts with the setting's name. */
export type Parser<T> = (text: string) => T;

export type Role = "agent" | "reviewer";

export interface AccessToken {
  readonly tenant: string;
  readonly role: Role;
  readonly secret: string;
}

/** The longest wait that Node's timers can hold. */
const MAX_TIMER_MS = 2 ** 31 - 1;

export const text: Parser<string> = (value) => value;

export function integer(min: number, max = MAX_TIMER_MS): Parser<number> {
  return (value) => {
    if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
    throw new Error(`must be a whole number from ${min} to ${max}, not "${value}"`);
  };
}

export function oneOf<const T extends string>(...choices: T[]): Parser<T> {
  return (value) => {
    const choice = choices.find((name) => name === value.toLowerCase());
    if (choice === undefined) throw new Error(`must be ${choices.join(" or ")}, not "${value}"`);
    return choice;
  };
}

export const flag: Parser<boolean> = (value) => oneOf("true", "false")(value) === "true";

export function listOf<T>(parse: Parser<T>): Parser<T[]> {
  return (value) =>
    value
      .split(",")
      .map((entry) => entry.trim())
      .filter(Boolean)
      .map((entry) => parse(entry));
}

/** A URL with one of the given schemes. The message leaves the value out, as it may hold a password. */
function url(value: string, ...schemes: string[]): URL {
  const parsed = URL.canParse(value) ? new URL(value) : undefined;
  if (parsed?.hostname && schemes.includes(parsed.protocol.slice(0, -1))) return parsed;
  throw new Error(`must be a URL that starts with ${schemes.map((scheme) => `${scheme}://`).join(" or ")}`);
}

export const redisUri: Parser<string> = (value) => {
  const parsed = url(value, "redis", "rediss");
  const { pathname, search, hash, username, password } = parsed;
  // What follows an unescaped `/`, `?` or `#` in a password would be taken for the rest of the URL.
  if ((pathname + search + hash).includes("@") || hash || !isPercentEncoded(`${username}:${password}`)) {
    throw new Error(
      "must have each @, /, ?, # and % of its user and password percent-encoded, and nothing after its path",
    );
  }
  if (search) {
    const names = [...search.matchAll(/[?&]([\w.-]+)=/g)].map(([, name]) => name).join(", ");
    throw new Error(
      `has query options${names && ` (${names})`}, which Morph does not read. Remove them, and use the MORPH_REDIS_ settings`,
    );
  }
  if (!/^\/?\d*$/.test(pathname)) throw new Error("must have a database number as its path, or no path");
  return parsed.href;
};

function isPercentEncoded(value: string): boolean {
  try {
    decodeURIComponent(value);
    return true;
  } catch {
    return false;
  }
}

export interface HostAndPort {
  readonly host: string;
  readonly port: number;
}

/** A URL's host as an address is written outside URLs, without the brackets of IPv6. */
export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, "");
}

export function hostAndPortOf(url: URL, defaultPort: number): HostAndPort {
  return { host: bareHost(url), port: Number(url.port || defaultPort) };
}

/** The message leaves the value out, as somebody may have put a password in it. */
export const sentinels: Parser<HostAndPort[]> = (value) => {
  const entries = listOf(text)(value);
  if (entries.length === 0 || entries.some((entry) => /[@/?#]/.test(entry) || !URL.canParse(`redis://${entry}`))) {
    throw new Error("must list addresses such as sentinel-1.internal:26379");
  }
  return entries.map((entry) => hostAndPortOf(new URL(`redis://${entry}`), 26_379));
};

/** An HTTP URL with no trailing slash. A bare host name stands for HTTPS. */
export const baseUrl: Parser<string> = (value) => {
  const absolute = value.includes("://") ? value.replace(/^ws/i, "http") : `https://${value}`;
  return url(absolute, "http", "https").href.replace(/\/+$/, "");
};

export const origin: Parser<string> = (value) => {
  const parsed = url(value, "http", "https");
  if (parsed.href !== `${parsed.origin}/`) throw new Error(`must list origins with no path, not "${value}"`);
  return parsed.origin;
};

/** A host name or address, with or without a port, spelt as `URL` spells it. */
export const host: Parser<string> = (value) => {
  const [, name, port = ""] = /^(\[[\da-f:.]+\]|[^\s:/@*?#]+)(:\d+)?$/i.exec(value) ?? [];
  if (!name || !URL.canParse(`http://${value}`))
    throw new Error(`must list hosts such as files.example.com:8080, not "${value}"`);
  return new URL(`http://${name}`).hostname + port;
};

export const fileContents: Parser<Buffer> = (path) => {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new Error(`must name a file that can be read (${(error as Error).message})`);
  }
};

/** The real path of a directory that exists. */
export const directory: Parser<string> = (value) => {
  try {
    opendirSync(value).closeSync();
    return realpathSync(value);
  } catch (error) {
    throw new Error(`must name a directory that can be read (${(error as NodeJS.ErrnoException).code})`);
  }
};

export const tokens: Parser<AccessToken[]> = (value) => {
  const entries = listOf(text)(value).map((entry, index): AccessToken => {
    const [, tenant, role, secret] = /^([^:\s]+):(agent|reviewer):([!-~]+)$/.exec(entry) ?? [];
    if (tenant && role && secret) return { tenant, role: role as Role, secret };
    throw new Error(`must list tenant:role:secret with the role agent or reviewer, and entry ${index + 1} does not`);
  });
  if (entries.length === 0) throw new Error("must list at least one tenant:role:secret");
  if (new Set(entries.map(({ secret }) => secret)).size < entries.length) throw new Error("must not repeat a secret");
  return entries;
};
