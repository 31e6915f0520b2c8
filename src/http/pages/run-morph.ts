import type { DescMethod } from "@bufbuild/protobuf";
import { asBuffer } from "../../ooxml/as-buffer.js";
import { bindingsOf, fileFieldOf, givesFile } from "../../rpc/contract.js";
import { clipName } from "../../rpc/spelling.js";
import { inCallersWords } from "../../tools/advice.js";
import { commandName, exampleRequestOf, findTool } from "../../tools/catalog.js";
import { exitCodeOf, misuse, type OwnOptions, parseCommand, toCommand } from "../../tools/command.js";
import { commandDialect } from "../../tools/command-dialect.js";
import { describeToModel, listCommands, listFlags, purposeOf } from "../../tools/help.js";
import { answerModel, failureForModel, givesPartCursors } from "../../tools/model/answer.js";
import { commandMethods, performHere } from "../../tools/perform.js";
import type { Exchange } from "../exchange.js";
import { pageMethods } from "./built-in.js";
import type { Output } from "./run-program.js";

const OPTIONS: OwnOptions = {
  help: { type: "boolean", short: "h" },
  json: { type: "boolean" },
  full: { type: "boolean" },
};

/** Runs a `morph` command in this process, as the page's caller. No argument is ever read as a file's name. */
export async function runMorph(exchange: Exchange, [name = "--help", ...args]: readonly string[]): Promise<Output> {
  let method: DescMethod | undefined;
  try {
    method = name === "--help" ? undefined : findTool(name, commandMethods);
    const stdout = method
      ? await run(exchange, method, args)
      : `morph <command> --help\n\n${listCommands(pageMethods)}`;
    return { stdout: `${stdout}\n`, stderr: "", returncode: 0 };
  } catch (thrown) {
    const failure = inCallersWords(exchange.fail(thrown), commandDialect, method);
    const body = failureForModel(failure, { full: args.includes("--full") }, commandDialect);
    return { stdout: "", stderr: `${JSON.stringify(body)}\n`, returncode: exitCodeOf(failure) };
  }
}

async function run(exchange: Exchange, method: DescMethod, args: readonly string[]): Promise<string> {
  exchange.operation = method.name;
  const route = `${exchange.baseUrl}${bindingsOf(method)[0]?.path}`;
  const own: OwnOptions = {
    ...OPTIONS,
    ...(fileFieldOf(method.output) && { base64: { type: "boolean" } }),
    ...(givesPartCursors(method) && { cursor: { type: "string" } }),
  };
  const { body, options, operands } = parseCommand(method, args, own);
  if (options.help) return helpOf(method, route);
  if (operands[0] !== undefined) {
    const sendFile = `Send the file itself, as /morph/README.md shows: curl ${route} -F file=@contract.docx ...`;
    throw misuse(
      method,
      `"${clipName(operands[0])}" follows no flag. Each flag and each value is one element, and a page opens no files.`,
      fileFieldOf(method.input) && sendFile,
    );
  }
  // A file in base64 would fill a model's context, so it is given only when asked for.
  if (givesFile(method, body) && !options.base64) {
    const download = `POST ${JSON.stringify(body)} to ${route} and save the answer's body, which is the DOCX.`;
    throw misuse(method, "A page cannot save a file.", `${download} Or add --base64 to have the file printed.`);
  }
  const sent = { ...body, ...(options.cursor && { cursor: options.cursor }), full: options.full };
  const perform = performHere(exchange.host.operations, exchange);
  const { json, file } = await answerModel(perform, method, sent, commandDialect);
  return JSON.stringify({ ...json, ...(file && { base64: asBuffer(file).toString("base64") }) });
}

function helpOf(method: DescMethod, route: string): string {
  const hasFile = fileFieldOf(method.input) ?? fileFieldOf(method.output);
  const asHttp = hasFile ? `\n\nTo send or fetch the file itself, POST to ${route}, as /morph/files.md shows.` : "";
  const example = JSON.stringify({ command: toCommand(method, exampleRequestOf(method)) });
  return `morph ${commandName(method)}: ${purposeOf(method)}\n\n${listFlags(method, describeToModel)}\n\n${example}${asHttp}`;
}
