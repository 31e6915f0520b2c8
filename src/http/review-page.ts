import { readFile } from "node:fs/promises";
import { Role } from "../../gen/morph/v1/options_pb.js";
import type { IrregularRoute } from "./irregular-routes.js";
import { send } from "./respond.js";

/** Only our own script and styles run, they call only this server, and no string can become markup. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' blob:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join("; ");

const HEADERS = {
  "content-security-policy": POLICY,
  "referrer-policy": "no-referrer",
  "cross-origin-opener-policy": "same-origin",
};

/** A file that `npm run build` has put in `dist/bundles/web`. It holds no document, so it needs no token. */
function builtFile(name: string, type: string): IrregularRoute {
  return {
    operation: "ReviewPage",
    role: Role.PUBLIC,
    async serve(exchange) {
      // The page names its files relative to `/review`, so that it also works under a proxy's prefix.
      if (exchange.path !== "/" && exchange.path.endsWith("/"))
        return send(exchange, 308, type, "", { location: "../review" });
      const file = await readFile(new URL(`../web/${name}`, import.meta.url));
      send(exchange, 200, `${type}; charset=utf-8`, file, HEADERS);
    },
  };
}

export const reviewPage = builtFile("index.html", "text/html");

/** A browser asks for HTML first. Agents ask for anything, or for Markdown. */
export const wantsPage = (accept = ""): boolean => /^text\/html\b/i.test(accept) && !/markdown/i.test(accept);

export const reviewPageRoutes: Readonly<Record<string, IrregularRoute>> = {
  "GET /review": reviewPage,
  "GET /review/main.js": builtFile("main.js", "text/javascript"),
  "GET /review/main.css": builtFile("main.css", "text/css"),
  "GET /review/icon.svg": builtFile("icon.svg", "image/svg+xml"),
};
