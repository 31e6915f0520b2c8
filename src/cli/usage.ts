import type { DescMethod } from "@bufbuild/protobuf";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { settings } from "../config/settings.js";
import { fileFieldOf, needsSession } from "../rpc/contract.js";
import { agentMethods, commandName, exampleRequestOf, reviewerMethods } from "../tools/catalog.js";
import { toCommand } from "../tools/command.js";
import { columns, listCommands, listFlags, purposeOf } from "../tools/help.js";
import { commandMethods } from "../tools/perform.js";
import { DEFAULT_SERVER } from "./options.js";
import { givesDocument } from "./run-operation.js";

const SERVER_ROWS = [
  ["--server <url>", `The server. By default MORPH_URL, or else ${DEFAULT_SERVER}.`],
  ["--token <secret>", "Its token. By default MORPH_TOKEN."],
] as const;

const SERVE = `Serves REST, gRPC, Connect, MCP and the pages on PORT (${settings.port.fallback}).`;
const MCP = "Serves MCP on standard input and output, with access to local files.";

export const SERVE_USAGE = `Usage: morph serve\n\n${SERVE} All of its settings are environment variables.`;

export const MCP_USAGE = `Usage: morph mcp [--server <url>] [--token <secret>]

${MCP} It holds the sessions itself, unless --server or MORPH_URL names a server.`;

export function usage(): string {
  const forReviewers = reviewerMethods.filter((method) => commandMethods.includes(method));
  return `Morph edits Word contracts as tracked changes.

Usage:
  morph <operation> <file.docx> [flags] [-o <out.docx>]    on a file
  morph <operation> --session-id <id> [flags]              on a running server
  morph <operation> --help

${columns([
  ["serve", SERVE],
  ["mcp", MCP],
])}

Operations:
${listCommands(agentMethods)}

For reviewers:
${listCommands(forReviewers)}`;
}

export function commandUsage(method: DescMethod): string {
  const start = `morph ${commandName(method)}`;
  const files = method === DocumentService.method.combine ? " <copy.docx>..." : " <upload.docx>";
  const operand = fileFieldOf(method.input) ? files : " [request.json]";
  const output = " -o <out.docx>";
  const forms = needsSession(method.input)
    ? [
        `${start} <file.docx>${operand} [flags]${givesDocument(method) ? output : ""}`,
        `${start} --session-id <id>${operand} [flags]${fileFieldOf(method.output) ? output : ""}`,
      ]
    : [`${start}${operand} [flags]`];
  const saving = [
    ["-o, --output <file>", "Where to save the document."],
    ["--in-place", "Saves over the input file."],
  ] as const;
  const example = toCommand(method, exampleRequestOf(method)).map(quoted).join(" ");
  return `Usage: ${forms.join("\n       ")}

${purposeOf(method)}

Flags:
${listFlags(method)}

Options:
${columns([...(givesDocument(method) ? saving : []), ["--json", "Prints the answer as JSON."], ...SERVER_ROWS])}

Example:
  ${example}`;
}

function quoted(argument: string): string {
  return /^[\w./-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", "'\\''")}'`;
}
