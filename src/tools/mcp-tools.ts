import type { DescField, DescMethod } from "@bufbuild/protobuf";
import type { Tool } from "@modelcontextprotocol/server";
import { SelectorSchema } from "../../gen/morph/v1/query_pb.js";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import type { JsonObject } from "../json/entries.js";
import { requestSchema, type Schema, type SchemaStyle } from "../json/json-schema.js";
import { fileFieldOf, isCatalog, toolId } from "../rpc/contract.js";
import { descriptionOf } from "../rpc/descriptors.js";
import { modelOptionsOf } from "../rpc/field-options.js";
import { type Dialect, reword } from "./advice.js";
import { agentMethods, commandName, exampleRequestOf, findTool } from "./catalog.js";
import { describeToModel, purposeOf } from "./help.js";
import { annotationsOf } from "./mcp-annotations.js";
import { givesPartCursors } from "./model/answer.js";

const HELP = "Explains each field of a tool, with an example.";

/** Model providers allow no dots in a tool's name. */
export function toolName(method: DescMethod): string {
  return commandName(method).replace(/[.-]/g, "_");
}

export const mcpDialect: Dialect = {
  operation: (method, called) =>
    `the tool "${toolName(method)}"${isCatalog(method) && called ? ` with id "${toolName(called)}"` : ""}`,
  field: ({ jsonName }) => jsonName,
};

/** A message that has a short form is given in that, unless its other fields are needed. */
function prefersShort({ parent, message }: DescField): boolean {
  return parent !== UploadRequestSchema && message !== SelectorSchema;
}

/** It has every field but second ways to say the same, in the keywords that every provider takes. */
function inputSchemaOf(method: DescMethod, describe: SchemaStyle["describe"]): Schema {
  const omits = (field: DescField): boolean => modelOptionsOf(field).omitted;
  const schema = requestSchema(method.input, { describe, omits, prefersShort, isBrief: true, isForTools: true });
  const properties = schema.properties as Schema;
  if (givesPartCursors(method) && "sessionId" in properties) properties.cursor ??= { type: "string" };
  // Gemini refuses an object with no properties.
  if (Object.keys(properties).length === 0) properties.full = { type: "boolean" };
  return schema;
}

/**
 * The list is in a model's context for a whole conversation, so a field has only its hint, and that in the first tool
 * that has it. With `hasFiles`, tools that take or give a document also take the path of a local file, and
 * none needs a link.
 */
export function listMcpTools(hasFiles: boolean): Tool[] {
  const given = new Set<string>();
  const hintOnce = (field: DescField): string => {
    const { hint } = modelOptionsOf(field);
    const key = `${field.jsonName} ${hint}`;
    return given.has(key) ? "" : given.add(key) && hint;
  };
  const offered = agentMethods.filter((method) => !hasFiles || toolId(method) !== "upload-link");
  return offered.map((method) => {
    const inputSchema = inputSchemaOf(method, hintOnce);
    Object.assign(inputSchema.properties as Schema, hasFiles ? pathFields(method) : linkFields(method));
    return {
      name: toolName(method),
      description: isCatalog(method) ? HELP : descriptionOf(method),
      inputSchema: inputSchema as Tool["inputSchema"],
      annotations: annotationsOf(method, hasFiles),
    };
  });
}

/** What the tool `tools` answers. The catalog that REST gives would name routes, and repeat the list. */
export function explainTool(id: unknown): JsonObject {
  if (!id) return { tools: agentMethods.map((method) => ({ id: toolName(method) })), more: "Send one of these as id." };
  const method = findTool(String(id), agentMethods, toolName);
  const schema = inputSchemaOf(method, (field) => reword(describeToModel(field, method), mcpDialect, method));
  return {
    tools: [
      { id: toolName(method), purpose: purposeOf(method, mcpDialect), schema, example: exampleRequestOf(method) },
    ],
  };
}

function linkFields({ output }: DescMethod): Schema {
  return fileFieldOf(output) ? { embed: { type: "boolean", description: "The file in base64, not a url." } } : {};
}

function pathFields({ input, output }: DescMethod): Schema {
  const source = fileFieldOf(input) && { type: "string", description: "A local DOCX, in place of base64." };
  if (!fileFieldOf(output)) return source ? { path: source } : {};
  return {
    path: { type: "string", description: "The local file to save." },
    overwrite: { type: "boolean", description: "Allows replacing a file that is there." },
    ...(source && { inputPath: source }),
  };
}
