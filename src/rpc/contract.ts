import {
  type DescField,
  type DescMessage,
  type DescMethod,
  type DescService,
  getOption,
  hasOption,
  ScalarType,
} from "@bufbuild/protobuf";
import { http } from "../../gen/google/api/annotations_pb.js";
import { CapacityService } from "../../gen/morph/v1/capacity_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { Effect, type Operation, operation } from "../../gen/morph/v1/options_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { ServerService } from "../../gen/morph/v1/server_service_pb.js";
import { CreateUploadLinkRequestSchema, UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { memoize } from "./memoize.js";
import { kebabCase } from "./spelling.js";

/** A REST route of an RPC. */
export interface Binding {
  readonly verb: string;
  /** The path, with fields in braces, such as `/session/{session_id}`. */
  readonly path: string;
  /** The field of the response that is the whole REST body. */
  readonly responseBody: DescField | undefined;
}

export const services: readonly DescService[] = [ServerService, CapacityService, DocumentService, ReviewService];

export const methods: readonly DescMethod[] = services.flatMap((service) => service.methods);

export const operationOf = memoize((method: DescMethod): Operation => getOption(method, operation));

/** Whether an unknown field is refused. A write that skipped a misspelt field could edit the wrong text. */
export function isStrict(method: DescMethod): boolean {
  const { effect, strict } = operationOf(method);
  return strict || effect === Effect.WRITE;
}

/** Whether it leaves everything as it was. */
export function onlyReads(method: DescMethod): boolean {
  return operationOf(method).effect === Effect.READ || bindingsOf(method)[0]?.verb === "GET";
}

/** Every request with a session id must give one, but for an upload or its link, which is then given a random one. */
export function needsSession(desc: DescMessage): boolean {
  return "sessionId" in desc.field && desc !== UploadRequestSchema && desc !== CreateUploadLinkRequestSchema;
}

/** The routes of an RPC, the main one first. */
export function bindingsOf(method: DescMethod): Binding[] {
  if (!hasOption(method, http)) return [];
  const rule = getOption(method, http);
  return [rule, ...rule.additionalBindings].map(({ pattern, responseBody }) => ({
    verb: String(pattern.case).toUpperCase(),
    path: String(pattern.value),
    responseBody: method.output.fields.find(({ name }) => name === responseBody),
  }));
}

export interface Route extends Binding {
  readonly method: DescMethod;
}

export const routes: readonly Route[] = methods.flatMap((method) =>
  bindingsOf(method).map((binding) => ({ ...binding, method })),
);

/** A route's path, with this in the place of its session's id. */
export const pathWith = ({ path }: Binding, sessionId: string): string => path.replace("{session_id}", () => sessionId);

/** Whether it is the operation that lists the others. */
export const isCatalog = (method: DescMethod): boolean => method === ServerService.method.listTools;

/** The field in which a message carries a file, if it does. */
export const fileFieldOf = memoize((desc: DescMessage): DescField | undefined =>
  desc.fields.find((field) => field.fieldKind === "scalar" && field.scalar === ScalarType.BYTES),
);

export function toolId(method: DescMethod): string {
  return operationOf(method).id || kebabCase(method.localName);
}

/** Whether the answer to a request is a file. Where an operation has several formats, only `docx` is one. */
export function givesFile({ input, output }: DescMethod, { format }: Readonly<Record<string, unknown>>): boolean {
  return fileFieldOf(output) !== undefined && (!("format" in input.field) || /docx$/i.test(String(format)));
}
