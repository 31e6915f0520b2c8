import { unescape as decodeLeniently } from "node:querystring";
import { MorphError } from "../errors/morph-error.js";
import { type Route, routes } from "../rpc/contract.js";
import { clipName, nearestName } from "../rpc/spelling.js";
import { agentMethods } from "../tools/catalog.js";

export interface RouteMatch {
  readonly route: Route;
  /** The fields that the path holds. */
  readonly fields?: Record<string, string>;
}

const fixed = new Map(routes.map((route) => [`${route.verb} ${route.path}`, { route }]));

/** A field takes all that is left of the path, since an id may hold a slash. */
const templated = routes
  .filter(({ path }) => path.includes("{"))
  .map((route) => ({ route, pattern: new RegExp(`^${route.path.replace(/\{(\w+)\}/g, "(?<$1>.+)")}$`) }));

/** The key of a fixed route. Letter case, doubled slashes and a trailing slash make no difference. */
export function routeKey(verb: string, path: string): string {
  return `${verb} ${path
    .toLowerCase()
    .replace(/\/+/g, "/")
    .replace(/(.)\/$/, "$1")}`;
}

export function findRoute(verb: string, path: string): RouteMatch | undefined {
  const match = fixed.get(`${verb} ${path}`) ?? fixed.get(routeKey(verb, path));
  if (match) return match;
  for (const { route, pattern } of templated) {
    const groups = route.verb === verb ? pattern.exec(path)?.groups : undefined;
    if (groups === undefined) continue;
    return {
      route,
      fields: Object.fromEntries(Object.entries(groups).map(([key, text]) => [key, decodeLeniently(text)])),
    };
  }
  return undefined;
}

/** Names the right method for a known path, or else the nearest path that an agent may use. */
export function unknownRoute(verb: string, path: string): MorphError {
  const offered = routes.filter(({ method }) => agentMethods.includes(method));
  const nearPath = nearestName(
    path,
    offered.map((route) => route.path),
  );
  const meant =
    ["POST", "GET", "DELETE"].map((other) => findRoute(other, path)?.route).find(Boolean) ??
    offered.find((route) => route.path === nearPath);
  const suggestion = meant && `${meant.verb} ${meant.path}`;
  return new MorphError("UNKNOWN_ROUTE", `There is no route ${verb} ${clipName(path)}.`, {
    detail: { method: verb, url: path, suggestion },
    nextAction: suggestion && `Did you mean ${suggestion}? GET /document/tools lists the routes.`,
  });
}
