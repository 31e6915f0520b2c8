import type { DescMethod, JsonObject, MessageInitShape } from "@bufbuild/protobuf";
import { Effect, Role } from "../../gen/morph/v1/options_pb.js";
import type { ListToolsRequest, ListToolsResponseSchema, ToolSchema } from "../../gen/morph/v1/server_service_pb.js";
import { MorphError } from "../errors/morph-error.js";
import { type RequestField, requestFields, requestSchema } from "../json/json-schema.js";
import { bindingsOf, methods, operationOf, pathWith, toolId } from "../rpc/contract.js";
import { descriptionOf } from "../rpc/descriptors.js";
import { agentContract } from "../rpc/guidance.js";
import { memoize } from "../rpc/memoize.js";
import { clipName, foldName, nearestName } from "../rpc/spelling.js";

export const reviewerMethods: readonly DescMethod[] = methods.filter(
  (method) => operationOf(method).role === Role.REVIEWER,
);

/** The operations that agents are offered. */
export const agentMethods: readonly DescMethod[] = methods.filter(
  (method) => !operationOf(method).hidden && !reviewerMethods.includes(method) && bindingsOf(method).length > 0,
);

/** The operation's name as a command, and with underscores as an MCP tool. */
export function commandName(method: DescMethod): string {
  return toolId(method).replace(/^mutations\./, "");
}

/** The offered operation that has this id or command name, however it is punctuated. */
export function findTool(name: string, offered: readonly DescMethod[], nameOf = commandName): DescMethod {
  const found = offered.find((method) => [toolId(method), commandName(method)].map(foldName).includes(foldName(name)));
  if (found) return found;
  const allowed = offered.map(nameOf);
  const suggestion = nearestName(name, allowed);
  throw new MorphError("UNKNOWN_ROUTE", `There is no operation "${clipName(name)}".`, {
    detail: { suggestion, allowed },
    nextAction: suggestion ? `Did you mean ${suggestion}?` : "Use one of detail.allowed.",
  });
}

export function exampleRequestOf(method: DescMethod): JsonObject {
  return JSON.parse(operationOf(method).example || "{}");
}

function hintOf({ field, required }: RequestField): string {
  return [required && "required", descriptionOf(field)].filter(Boolean).join(". ") || "optional";
}

const toTool = memoize((method: DescMethod): MessageInitShape<typeof ToolSchema> => {
  const [binding] = bindingsOf(method);
  const { when, effect } = operationOf(method);
  const body = Object.fromEntries(requestFields(method.input).map((each) => [each.field.jsonName, hintOf(each)]));
  return {
    id: toolId(method),
    method: binding?.verb,
    path: binding && pathWith(binding, ":sessionId"),
    purpose: descriptionOf(method),
    when,
    body,
    writes: effect === Effect.WRITE,
    schema: requestSchema(method.input, { describe: descriptionOf, isForTools: true }),
    example: exampleRequestOf(method),
  };
});

export function listTools({ id }: ListToolsRequest): MessageInitShape<typeof ListToolsResponseSchema> {
  return { tools: (id ? [findTool(id, agentMethods)] : agentMethods).map(toTool), contract: agentContract };
}
