// One request, written as REST takes it, sent through any of the three protocols.
import type { DescMethod } from "@bufbuild/protobuf";
import { ConnectError, createClient, type Transport } from "@connectrpc/connect";
import { createConnectTransport, createGrpcTransport } from "@connectrpc/connect-node";
import { ErrorCode, ErrorSchema } from "../gen/morph/v1/errors_pb.js";
import { readRequest } from "../src/json/read-request.js";
import { type Binding, bindingsOf, methods, pathWith } from "../src/rpc/contract.js";
import type { TestServer } from "../test/support/server.js";

export const protocols = ["REST", "Connect", "gRPC"] as const;
export type Protocol = (typeof protocols)[number];
export type Body = Record<string, unknown>;

/** Prepares a call, so that only sending it and reading the answer are timed. */
export type Client = (method: DescMethod, body: Body) => () => Promise<unknown>;

/** The server's answer that a call failed. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(`${code}: ${message}`);
  }
}

/** An RPC, named as in generated code. */
export function methodNamed(name: string): DescMethod {
  const method = methods.find(({ localName }) => localName === name);
  if (!method) throw new Error(`There is no RPC named ${name}.`);
  return method;
}

function restCall(server: TestServer, binding: Binding, body: Body): ReturnType<Client> {
  const { verb, path } = binding;
  const route = pathWith(binding, String(body.sessionId));
  const payload = verb === "POST" ? Buffer.from(JSON.stringify(body)) : undefined;
  const query = payload || route !== path ? "" : `?${new URLSearchParams(body as Record<string, string>)}`;
  return async () => {
    const answer = await server.send(verb, route + query, payload, { "content-type": "application/json" });
    if (answer.status !== 200) throw new Refusal(answer.body.code, answer.body.error);
    return answer.body ?? answer.bytes;
  };
}

async function* streamOf<T>(message: T): AsyncGenerator<T> {
  yield message;
}

/** A stream that watches is read to its first message, and any other to its end. */
async function drain(method: DescMethod, answers: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of answers) if (method.name.startsWith("Watch")) return;
}

function rpcClient(transport: Transport): Client {
  return (method, body) => {
    const { request: message } = readRequest(method.input, body, { strict: true });
    const send = createClient(method.parent, transport)[method.localName];
    return async () => {
      const leaving = new AbortController();
      try {
        const answer = send(method.methodKind === "client_streaming" ? streamOf(message) : message, {
          signal: leaving.signal,
        });
        return await (method.methodKind === "server_streaming" ? drain(method, answer) : answer);
      } catch (error) {
        const [detail] = ConnectError.from(error).findDetails(ErrorSchema);
        throw detail ? new Refusal(ErrorCode[detail.code], (error as Error).message) : error;
      } finally {
        if (method.methodKind === "server_streaming") leaving.abort();
      }
    };
  };
}

/** The REST client sends streams, and RPCs that have no route, through Connect. */
export function clientOf(server: TestServer, protocol: Protocol): Client {
  if (protocol === "gRPC") return rpcClient(createGrpcTransport({ baseUrl: server.url }));
  const connect = rpcClient(createConnectTransport({ baseUrl: server.url, httpVersion: "1.1" }));
  if (protocol === "Connect") return connect;
  return (method, body) => {
    const [binding] = bindingsOf(method);
    return binding && method.methodKind === "unary" ? restCall(server, binding, body) : connect(method, body);
  };
}
