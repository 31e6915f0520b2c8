import { parseArgs } from "node:util";
import type { DescMethod } from "@bufbuild/protobuf";
import { ConfigError } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { briefErrorBody } from "../json/error-body.js";
import { version } from "../rpc/version.js";
import { answerInCallersWords, inCallersWords } from "../tools/advice.js";
import { findTool } from "../tools/catalog.js";
import { exitCodeOf, parseCommand } from "../tools/command.js";
import { commandDialect } from "../tools/command-dialect.js";
import { commandMethods } from "../tools/perform.js";
import { OPTIONS, SERVER_OPTIONS } from "./options.js";
import { formatFailure, formatResult } from "./print.js";
import type { ServerOptions } from "./remote.js";
import { runOperation } from "./run-operation.js";
import { commandUsage, MCP_USAGE, SERVE_USAGE, usage } from "./usage.js";

const HELP = ["--help", "-h", "help"];

/** Runs any command but the server itself, and resolves to the exit code. */
export async function run(name: string, args: string[]): Promise<number> {
  let method: DescMethod | undefined;
  try {
    if (HELP.includes(name)) return args[0] ? await run(args[0], ["--help"]) : print(usage());
    if (name === "--version") return print(version);
    if (name === "serve") return explainServe(args);
    if (name === "mcp") return await runMcp(args);
    method = findTool(name, commandMethods);
    const command = parseCommand(method, args, OPTIONS);
    if (command.options.help) return print(commandUsage(method));
    const json = answerInCallersWords(await runOperation(method, command), commandDialect, method);
    return print(command.options.json ? JSON.stringify(json) : await formatResult(json));
  } catch (thrown) {
    const failure = inCallersWords(thrown instanceof ConfigError ? badSetting(thrown) : thrown, commandDialect, method);
    const body = briefErrorBody(failure);
    console.error(args.includes("--json") ? JSON.stringify(body) : await formatFailure(body));
    // Nothing else logs what went wrong in this process.
    if (failure.cause !== undefined && !args.includes("--json")) console.error(failure.cause);
    return exitCodeOf(failure);
  }
}

function explainServe(args: string[]): number {
  if (args.some((arg) => HELP.includes(arg))) return print(SERVE_USAGE);
  throw new MorphError("VALIDATION", "morph serve takes no arguments.", {
    nextAction: "Its settings are environment variables, as in PORT=8080 morph serve.",
  });
}

async function runMcp(args: string[]): Promise<number> {
  if (args.some((arg) => HELP.includes(arg))) return print(MCP_USAGE);
  let options: ServerOptions;
  try {
    options = parseArgs({ args, options: SERVER_OPTIONS }).values;
  } catch (error) {
    throw new MorphError("VALIDATION", (error as Error).message, { nextAction: "See morph mcp --help." });
  }
  await (await import("./mcp.js")).serveStdio(options);
  return 0;
}

function badSetting({ message }: ConfigError): MorphError {
  return new MorphError("VALIDATION", message, { nextAction: "Change that environment variable, and run again." });
}

function print(text: string): number {
  console.log(text);
  return 0;
}
