import {
  type DescField,
  type DescMessage,
  type DescMethod,
  getOption,
  type MessageInitShape,
} from "@bufbuild/protobuf";
import { field as fieldRules } from "../../gen/buf/validate/validate_pb.js";
import { Effect, Role } from "../../gen/morph/v1/options_pb.js";
import type { ListToolsResponseSchema, ToolSchema } from "../../gen/morph/v1/server_service_pb.js";
import { bindingsOf, methods, operationOf } from "./contract.js";
import { descriptionOf } from "./descriptors.js";
import { restOptionsOf } from "./field-options.js";
import { agentContract } from "./guidance.js";
import { needsSession } from "./validate.js";

/** The operations that agents are offered. */
export const agentMethods: readonly DescMethod[] = methods.filter((method) => {
  const { hidden, role } = operationOf(method);
  return !hidden && role !== Role.REVIEWER && bindingsOf(method).length > 0;
});

export function toolId(method: DescMethod): string {
  return operationOf(method).id || method.localName.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

function hintOf(field: DescField): string {
  const required = getOption(field, fieldRules).required ? "required" : "";
  return [required, descriptionOf(field)].filter(Boolean).join(". ") || "optional";
}

function hintsOf(desc: DescMessage): [string, string][] {
  return desc.fields.flatMap((field): [string, string][] => {
    return restOptionsOf(field).inline && field.message ? hintsOf(field.message) : [[field.jsonName, hintOf(field)]];
  });
}

function toTool(method: DescMethod): MessageInitShape<typeof ToolSchema> {
  const [binding] = bindingsOf(method);
  const { when, effect } = operationOf(method);
  const body = Object.fromEntries(hintsOf(method.input));
  if (needsSession(method.input)) body.sessionId = "required";
  return {
    id: toolId(method),
    method: binding?.verb,
    path: binding?.path.replace("{session_id}", ":sessionId"),
    purpose: descriptionOf(method),
    when,
    body,
    writes: effect === Effect.WRITE,
  };
}

export function listTools(): MessageInitShape<typeof ListToolsResponseSchema> {
  return { tools: agentMethods.map(toTool), contract: agentContract };
}
