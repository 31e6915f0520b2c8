// Helpers for Connect clients, in Node or in a browser.
import { ConnectError, type Interceptor } from "@connectrpc/connect";
import { ErrorSchema, type Error as Failure } from "../../gen/morph/v1/errors_pb.js";
import { newIdempotencyKey, retryOnce } from "./retry.js";

/** Morph's typed error in what a call threw. A failure of the network has none. */
export function failureOf(thrown: unknown): Failure | undefined {
  return ConnectError.from(thrown).findDetails(ErrorSchema)[0];
}

/** Retries a unary call once, after the wait that the server asks for. A write is still applied only once. */
export const retry: Interceptor = (next) => (request) => {
  if (request.stream) return next(request);
  if (!request.header.has("idempotency-key")) request.header.set("idempotency-key", newIdempotencyKey());
  return retryOnce(
    () => next(request),
    (thrown) => failureOf(thrown)?.retryAfter,
    request.signal,
  );
};

/** Sends a token with every call. */
export function bearer(token: string): Interceptor {
  return (next) => (request) => {
    request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
}
