// Helpers for @grpc/grpc-js clients.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fromBinary } from "@bufbuild/protobuf";
import { anyUnpack } from "@bufbuild/protobuf/wkt";
import { type CallOptions, Metadata, type ServiceError } from "@grpc/grpc-js";
import { StatusSchema } from "../../gen/google/rpc/status_pb.js";
import { ErrorSchema, type Error as Failure } from "../../gen/morph/v1/errors_pb.js";
import { newIdempotencyKey, retryOnce } from "./retry.js";

const root = dirname(createRequire(import.meta.url).resolve("#package"));

/** Where the `.proto` files and their imports are, for `@grpc/proto-loader` or `protoc -I`. */
export const includeDirs = [join(root, "proto"), join(root, "third_party")];

/** Morph's typed error in what a call failed with. A failure of the network has none. */
export function failureOf(thrown: unknown): Failure | undefined {
  const [status] = (thrown as Partial<ServiceError> | undefined)?.metadata?.get("grpc-status-details-bin") ?? [];
  if (!(status instanceof Uint8Array)) return undefined;
  return fromBinary(StatusSchema, status)
    .details.map((detail) => anyUnpack(detail, ErrorSchema))
    .find(Boolean);
}

export type UnaryMethod<Request, Response> = (
  request: Request,
  metadata: Metadata,
  options: CallOptions,
  callback: (error: ServiceError | null, response?: Response) => void,
) => unknown;

export interface UnaryOptions extends CallOptions {
  readonly token?: string;
  readonly metadata?: Metadata;
}

/**
 * Calls a unary method, bound to its client, and retries once after the wait that the server asks for, unless that
 * would pass the deadline. A write is still applied only once.
 */
export function call<Request, Response>(
  method: UnaryMethod<Request, Response>,
  request: Request,
  { token, metadata: given, ...options }: UnaryOptions = {},
): Promise<Response> {
  const metadata = given?.clone() ?? new Metadata();
  if (token) metadata.set("authorization", `Bearer ${token}`);
  if (metadata.get("idempotency-key").length === 0) metadata.set("idempotency-key", newIdempotencyKey());
  const attempt = (): Promise<Response> =>
    new Promise((resolve, reject) => {
      method(request, metadata, options, (error, response) => (error ? reject(error) : resolve(response as Response)));
    });
  return retryOnce(attempt, (thrown) => {
    const seconds = failureOf(thrown)?.retryAfter;
    return Date.now() + 1000 * (seconds ?? 0) >= Number(options.deadline ?? Number.POSITIVE_INFINITY)
      ? undefined
      : seconds;
  });
}
