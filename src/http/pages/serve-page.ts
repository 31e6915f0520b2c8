import { unescape as decodeLeniently } from "node:querystring";
import { Role } from "../../../gen/morph/v1/options_pb.js";
import { limitExceeded, MorphError } from "../../errors/morph-error.js";
import { clipName } from "../../rpc/spelling.js";
import type { Exchange } from "../exchange.js";
import { send, sendError, sendJson } from "../respond.js";
import { unknownRoute } from "../routes.js";
import { appPage, checkArgument } from "./app-directory.js";
import { builtInPage, OUR_README, type ServedPage } from "./built-in.js";
import { readCommand } from "./read-command.js";
import { runMorph } from "./run-morph.js";
import { type Output, runProgram } from "./run-program.js";
import { formOf, isFixed, matches, type ToolRule } from "./tool-rules.js";
import { expand } from "./variables.js";

const PROTOCOL_PAGE = /^\/(agents\.md)?$/i;
const OUR_PAGE = /^\/morph(?:\/(.*))?$/i;

const MAX_ARGUMENTS = 256;
const MAX_CHARACTERS = 16_384;

/** Serves the Statespace protocol: GET reads a page, and POST runs a tool that the page declares. */
export async function servePage(exchange: Exchange, verb: string): Promise<void> {
  const path = decodeLeniently(exchange.path).replace(/\/+/g, "/");
  exchange.protocol = "page";
  exchange.operation = verb === "POST" ? "PageTool" : "Page";
  try {
    // This page needs no token, as it tells a caller how to send one.
    exchange.host.gate.admit(exchange, verb === "GET" && PROTOCOL_PAGE.test(path) ? Role.PUBLIC : Role.UNSPECIFIED);
    const page = verb === "GET" || verb === "POST" ? await findPage(exchange, path) : undefined;
    if (page === undefined) throw noSuchPage(verb, path);
    if (verb === "GET") return send(exchange, 200, page.type, page.content);
    sendJson(exchange, await runTool(exchange, page, await readCommand(exchange)));
  } catch (thrown) {
    if (verb !== "POST") throw thrown;
    const failure = MorphError.from(thrown);
    sendError(exchange, failure, { stdout: "", stderr: `${failure.message} ${failure.nextAction}\n`, returncode: 1 });
  }
}

async function findPage({ host, baseUrl, reservation }: Exchange, path: string): Promise<ServedPage | undefined> {
  if (PROTOCOL_PAGE.test(path)) return builtInPage("AGENTS.md", baseUrl);
  const ours = OUR_PAGE.exec(path);
  if (ours) return builtInPage(ours[1] || "README.md", baseUrl);
  const { appDir } = host.config;
  const isReadme = path.toLowerCase() === "/readme.md";
  const page = appDir ? await appPage(appDir, isReadme ? "/README.md" : path, reservation) : undefined;
  return page ?? (isReadme ? builtInPage("README.md", baseUrl) : undefined);
}

function noSuchPage(verb: string, path: string): MorphError {
  if (!path.endsWith(".md")) return unknownRoute(verb, path);
  return new MorphError("UNKNOWN_ROUTE", `There is no page to ${verb} at ${clipName(path)}.`, {
    detail: { method: verb, url: path },
    nextAction: "GET /README.md, and follow its links.",
  });
}

async function runTool(exchange: Exchange, page: ServedPage, sent: readonly string[]): Promise<Output> {
  const rule = page.tools.find((each) => matches(each, sent));
  if (rule === undefined) throw undeclared(page.tools, sent, exchange.baseUrl);
  const { command, mask } = expand(rule, sent, process.env);
  const { stdout, stderr, returncode, stopped } =
    sent[0] === "morph" ? await runMorph(exchange, command.slice(1)) : await runAppProgram(exchange, rule, command);
  const isCut = stopped !== undefined;
  const note = isCut ? `\nThe program was stopped, as ${stopped}.\n` : "";
  return { stdout: mask(stdout, isCut), stderr: mask(stderr, isCut) + note, returncode };
}

/** Only an app's page declares a program other than `morph`. */
function runAppProgram({ host, signal }: Exchange, rule: ToolRule, command: readonly string[]): Promise<Output> {
  const cwd = host.config.appDir as string;
  const supplied = command.filter((_, index) => !isFixed(rule, index));
  if (supplied.length > MAX_ARGUMENTS || supplied.join("").length > MAX_CHARACTERS) {
    const message = `A program takes at most ${MAX_ARGUMENTS} arguments, of ${MAX_CHARACTERS} characters in all.`;
    throw limitExceeded(message, "program arguments");
  }
  for (const argument of supplied) checkArgument(cwd, argument);
  return runProgram(command, { cwd, timeoutMs: host.config.appTimeoutMs, signal });
}

function undeclared(tools: readonly ToolRule[], command: readonly string[], baseUrl: string): MorphError {
  const isOurs = builtInPage("README.md", baseUrl)?.tools.some((tool) => matches(tool, command));
  const advice = tools[0]
    ? "Send one of detail.allowed. Keep its fixed elements, put one argument for each { }, and add none after a ;."
    : "This page has no tools. GET /README.md, and POST to a page that declares the tool.";
  return new MorphError("VALIDATION", `This page does not declare the command "${clipName(command.join(" "))}".`, {
    detail: { field: "command", allowed: tools.map(formOf) },
    nextAction: isOurs ? `POST this command to ${OUR_README}, which declares it.` : advice,
  });
}
