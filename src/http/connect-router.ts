import { create, type DescMethod, type Message } from "@bufbuild/protobuf";
import {
  type ConnectError,
  type ConnectRouter,
  createConnectRouter,
  createContextKey,
  type HandlerContext,
  type Interceptor,
} from "@connectrpc/connect";
import type { UniversalHandler } from "@connectrpc/connect/protocol";
import { compressionGzip } from "@connectrpc/connect-node";
import { Health } from "../../gen/grpc/health/v1/health_pb.js";
import { ServerReflection } from "../../gen/grpc/reflection/v1/reflection_pb.js";
import { ServerReflection as AlphaReflection } from "../../gen/grpc/reflection/v1alpha/reflection_pb.js";
import { invokeReading } from "../json/answer.js";
import type { RequestReading } from "../json/read-request.js";
import { toConnectError } from "../rpc/connect-error.js";
import { fileFieldOf, isStrict, methods } from "../rpc/contract.js";
import { grpcHealth } from "../rpc/grpc-health.js";
import { memoize } from "../rpc/memoize.js";
import { reflect } from "../rpc/reflection.js";
import { fileTooLarge, maxBodyBytes } from "../rpc/request-limits.js";
import { addWarnings } from "../sessions/warnings.js";
import { answerInCallersWords, inCallersWords, rpcDialect } from "../tools/advice.js";
import type { Exchange } from "./exchange.js";
import { checkAnswerSize } from "./grpc-answer-size.js";
import type { ServerContext } from "./host.js";

/** One RPC, and whether Connect got as far as running it. */
export interface Attempt {
  readonly exchange: Exchange;
  started: boolean;
  /** The request, if it was read before Connect got the call. */
  reading?: RequestReading;
}

export const attemptKey = createContextKey<Attempt | undefined>(undefined);

/** Notes a failure, and gives it the form that Connect sends. */
export function rpcFailure(exchange: Exchange, thrown: unknown, timedOut = false, method?: DescMethod): ConnectError {
  const failure = inCallersWords(exchange.fail(thrown), rpcDialect, method);
  return toConnectError(failure, { inTrailers: exchange.protocol === "grpc", timedOut });
}

/** The handlers of gRPC, gRPC-Web and Connect, by path. */
export const connectHandlers = memoize((host: ServerContext): ReadonlyMap<string, UniversalHandler> => {
  // Answers are not compressed: a DOCX already is, and the rest is small.
  const router = createConnectRouter({
    acceptCompression: [compressionGzip],
    compressMinBytes: Number.MAX_SAFE_INTEGER,
  });
  for (const method of methods) {
    router.rpc(method, implement(method, host) as never, {
      readMaxBytes: maxBodyBytes(method.input, host.config.maxFileSize),
      jsonOptions: { ignoreUnknownFields: !isStrict(method) },
    });
  }
  addStandardServices(router, host);
  return new Map(router.handlers.map((handler) => [handler.requestPath, handler]));
});

function addStandardServices(router: ConnectRouter, { sessions }: ServerContext): void {
  const noteStart: Interceptor = (next) => (request) => {
    (request.contextValues.get(attemptKey) as Attempt).started = true;
    return next(request);
  };
  const options = { interceptors: [noteStart], readMaxBytes: maxBodyBytes(Health.method.check.input, 0) };
  router.service(Health, grpcHealth(sessions), options);
  router.service(ServerReflection, { serverReflectionInfo: reflect }, options);
  // Older tools know only the alpha version, whose messages are the same on the wire.
  const alpha = { ...ServerReflection.method.serverReflectionInfo, parent: AlphaReflection };
  router.rpc(alpha, reflect, options);
}

function implement(method: DescMethod, { operations, config }: ServerContext): unknown {
  if (method.methodKind === "server_streaming") {
    return async function* (request: Message, context: HandlerContext): AsyncGenerator<object> {
      const exchange = start(context);
      try {
        for await (const answer of operations.stream(method, request, exchange))
          yield answerInCallersWords(answer, rpcDialect, method);
        // A watch ends quietly when its deadline passes, which must not read as success.
        exchange.signal.throwIfAborted();
      } catch (thrown) {
        throw rpcFailure(exchange, thrown, hasTimedOut(context), method);
      }
    };
  }
  return async (sent: Message | AsyncIterable<Message>, context: HandlerContext): Promise<object> => {
    const request = Symbol.asyncIterator in sent ? await joinChunks(method, sent, context, config.maxFileSize) : sent;
    const exchange = start(context);
    try {
      const reading = context.values.get(attemptKey)?.reading ?? { request, warnings: [] };
      const answer = addWarnings(await invokeReading(operations, method, reading, exchange), reading.warnings);
      checkAnswerSize(exchange, method, answer);
      return answerInCallersWords(answer, rpcDialect, method);
    } catch (thrown) {
      throw rpcFailure(exchange, thrown, hasTimedOut(context), method);
    }
  };
}

function hasTimedOut(context: HandlerContext): boolean {
  // A timer may fire just before the clock reaches the deadline.
  return (context.timeoutMs() ?? Number.POSITIVE_INFINITY) <= 1;
}

function start(context: HandlerContext): Exchange {
  const attempt = context.values.get(attemptKey) as Attempt;
  const { exchange } = attempt;
  attempt.started = true;
  // Connect also aborts its signal when a call ends well, and the exchange sees a disconnect by itself.
  const onAbort = (): void => {
    if (hasTimedOut(context)) exchange.cancel("The call's deadline passed.");
  };
  if (context.signal.aborted) onAbort();
  else context.signal.addEventListener("abort", onAbort, { once: true });
  return exchange;
}

/** A client stream is one request cut up: its first message has the fields, and each has a piece of the file. */
async function joinChunks(
  { input }: DescMethod,
  messages: AsyncIterable<Message>,
  context: HandlerContext,
  maxFileSize: number,
): Promise<Message> {
  const key = fileFieldOf(input)?.localName as string;
  const pieces: Uint8Array[] = [];
  let first: Message | undefined;
  let size = 0;
  for await (const message of messages) {
    const piece = Reflect.get(message, key) as Uint8Array;
    first ??= message;
    size += piece.length;
    if (size > maxFileSize) throw rpcFailure(start(context), fileTooLarge(maxFileSize));
    if (piece.length > 0) pieces.push(piece);
  }
  return { ...(first ?? create(input)), [key]: Buffer.concat(pieces, size) };
}
