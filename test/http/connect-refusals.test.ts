// Real clients of each protocol make calls that reach no handler. A change in Connect's own errors shows here.
import { Code, ConnectError } from "@connectrpc/connect";
import {
  compressionGzip,
  createConnectTransport,
  createGrpcTransport,
  createGrpcWebTransport,
} from "@connectrpc/connect-node";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ErrorCode, ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
import { startServer, type TestServer } from "../support/server.js";

const secret = "a-secret-of-the-agent-0123456789";
const authorized = { authorization: `Bearer ${secret}` };
let server: TestServer;

beforeAll(async () => {
  server = await startServer({ MORPH_TOKENS: `buyer:agent:${secret}` });
});

afterAll(async () => {
  await server.stop();
  expect(server.stderr()).toBe("");
});

const protocols = { Connect: createConnectTransport, gRPC: createGrpcTransport, "gRPC-Web": createGrpcWebTransport };
const cases = Object.keys(protocols).flatMap((protocol) =>
  ["binary", "JSON"].flatMap((format) => ["query", "exportStream"].map((name) => [protocol, format, name])),
);

describe.each(cases)("over %s in %s, %s", (protocol, format, name) => {
  const method = DocumentService.method[name];

  /** The typed error that the call fails with, and its RPC code. */
  async function refusal({ sent = method, request = {}, headers = authorized, options = {} }) {
    const httpVersion = protocol === "gRPC" ? "2" : "1.1";
    const useBinaryFormat = format === "binary";
    const transport = protocols[protocol]({ baseUrl: server.url, httpVersion, useBinaryFormat, ...options });
    async function* requests() {
      yield request;
    }
    try {
      if (method.methodKind === "unary") await transport.unary(sent, undefined, undefined, headers, request);
      else for await (const _ of (await transport.stream(sent, undefined, undefined, headers, requests())).message);
    } catch (thrown) {
      const failure = ConnectError.from(thrown);
      const [error] = failure.findDetails(ErrorSchema);
      return { ...error, code: ErrorCode[error?.code], rpcCode: Code[failure.code] };
    }
  }

  test("an unknown RPC is a typed error", async () => {
    expect(await refusal({ sent: { ...method, name: "Nothing" } })).toMatchObject({
      code: "UNKNOWN_ROUTE",
      rpcCode: "Unimplemented",
      nextAction: expect.stringContaining("reflection"),
    });
  });

  test("so is a call with no token", async () => {
    expect(await refusal({ headers: {} })).toMatchObject({ code: "UNAUTHENTICATED", rpcCode: "Unauthenticated" });
  });

  test("so is a message that cannot be decoded, with Connect's reason", async () => {
    const options = {
      compressMinBytes: 0,
      sendCompression: { name: "gzip", compress: async () => Uint8Array.of(1, 2, 3) },
    };
    expect(await refusal({ request: { sessionId: "deal" }, options })).toMatchObject({
      code: "VALIDATION",
      rpcCode: "InvalidArgument",
      message: "The request cannot be read: decompression failed.",
    });
  });

  test("so is a message that inflates past the limit", async () => {
    const request = { sessionId: "x".repeat(5_000_000) };
    expect(await refusal({ request, options: { sendCompression: compressionGzip } })).toMatchObject({
      code: "LIMIT_EXCEEDED",
      rpcCode: "InvalidArgument",
    });
  });
});

test.each([
  ["PUT", "application/json", "its HTTP method must be POST"],
  ["POST", "text/plain", "its Content-Type is not"],
  ["POST", "application/json", "JSON"],
])("a %s of %s that is no call gets a Connect error in JSON", async (verb, type, reason) => {
  const headers = { ...authorized, "content-type": type };
  const { status, body } = await server.send(verb, "/morph.v1.DocumentService/Query", "{", headers);
  expect([status, body]).toMatchObject([
    400,
    { code: "invalid_argument", message: expect.stringContaining(reason), details: [{ type: "morph.v1.Error" }] },
  ]);
});
