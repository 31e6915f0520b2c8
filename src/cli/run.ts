import { parseArgs } from "node:util";
import type { DescMethod } from "@bufbuild/protobuf";
import { ConfigError } from "../config/config.js";
import { MorphError } from "../errors/morph-error.js";
import { asCommandFailure, exitCodeOf, parseCommand } from "../http/commands/command.js";
import { commandMethods } from "../http/commands/perform.js";
import { briefErrorBody } from "../http/respond.js";
import { findTool } from "../rpc/catalog.js";
import { version } from "../rpc/version.js";
import { OPTIONS, SERVER_OPTIONS } from "./options.js";
import { formatFailure, formatResult } from "./print.js";
import { runOperation } from "./run-operation.js";
import { commandUsage, MCP_USAGE, SERVE_USAGE, usage } from "./usage.js";

const HELP = ["--help", "-h", "help"];

/** Runs any command but the server itself, and resolves to the exit code. */
export async function run(name: string, args: string[]): Promise<number> {
  let method: DescMethod | undefined;
  try {
    if (HELP.includes(name)) return args[0] ? await run(args[0], ["--help"]) : print(usage());
    if (name === "--version") return print(version);
    if (name === "serve" || name === "mcp") return await runService(name, args);
    method = findTool(name, commandMethods);
    const command = parseCommand(method, args, OPTIONS);
    if (command.options.help) return print(commandUsage(method));
    const json = await runOperation(method, command);
    return print(command.options.json ? JSON.stringify(json) : await formatResult(json));
  } catch (thrown) {
    const failure = asCommandFailure(thrown instanceof ConfigError ? badSetting(thrown) : thrown, method);
    const body = briefErrorBody(failure);
    console.error(args.includes("--json") ? JSON.stringify(body) : await formatFailure(body));
    // Nothing else logs what went wrong in this process.
    if (failure.cause !== undefined && !args.includes("--json")) console.error(failure.cause);
    return exitCodeOf(failure);
  }
}

async function runService(name: "serve" | "mcp", args: string[]): Promise<number> {
  const help = name === "serve" ? SERVE_USAGE : MCP_USAGE;
  if (args.some((arg) => HELP.includes(arg))) return print(help);
  let options: { server?: string; token?: string };
  try {
    options = parseArgs({ args, options: name === "mcp" ? SERVER_OPTIONS : {} }).values;
  } catch (error) {
    throw new MorphError("VALIDATION", (error as Error).message, { nextAction: `See morph ${name} --help.` });
  }
  if (name === "serve") await (await import("./serve.js")).serve();
  else await (await import("./mcp.js")).serveStdio(options);
  return Number(process.exitCode ?? 0);
}

function badSetting({ message }: ConfigError): MorphError {
  return new MorphError("VALIDATION", message, { nextAction: "Change that environment variable, and run again." });
}

function print(text: string): number {
  console.log(text);
  return 0;
}
