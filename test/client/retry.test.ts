import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import * as connect from "../../src/client/connect.js";
import * as grpc from "../../src/client/grpc.js";
import { DocumentService, ErrorCode } from "../../src/client/index.js";
import { retryOnce } from "../../src/client/retry.js";
import { MorphError } from "../../src/errors/morph-error.js";
import { toConnectError } from "../../src/rpc/connect-error.js";
import { readSample } from "../support/corpus.js";
import { grpcClient } from "../support/grpc.js";
import { startServer, type TestServer } from "../support/server.js";

const edit = { oldText: "thirty (30) days", newText: "sixty (60) days" };

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.stop());

test("a Connect write whose answer was lost is retried, and applied once", async () => {
  const sessionId = await server.upload(readSample());
  const answers = [];
  const loseFirst = (next) => async (request) => {
    if (answers.push(await next(request)) > 1) return answers[1];
    throw toConnectError(new MorphError("PERSIST_FAILED", "The store did not answer.", { retryAfter: 0 }));
  };
  const interceptors = [connect.retry, loseFirst];
  const client = createClient(DocumentService, createConnectTransport({ baseUrl: server.url, interceptors }));
  const { afterRevision } = await client.replace({ sessionId, ...edit });
  expect([answers.length, afterRevision]).toEqual([2, answers[0].message.afterRevision]);

  const failure = connect.failureOf(await client.replace({ sessionId, ...edit }).catch((error) => error));
  expect([failure.code, failure.retryable]).toEqual([ErrorCode.NO_MATCH, false]);
  expect(connect.failureOf(new ConnectError("offline", Code.Unavailable))).toBeUndefined();
});

test("a gRPC call that is refused waits as told and retries once with its key, but not past its deadline", async () => {
  const full = await startServer({ MORPH_RATE_LIMIT: "60" });
  const client = grpcClient("morph.v1.DocumentService", full.port);
  onTestFinished(() => client.close() ?? full.stop());
  const request = { sessionId: await full.upload(readSample()), ...edit };
  let refusal: unknown;
  while (grpc.failureOf(refusal)?.code !== ErrorCode.RATE_LIMITED) {
    refusal = await client.call("ValidateSession", request).catch((error) => error);
  }
  const keys = [];
  const refusedFirst = (sent, metadata, options, callback) =>
    keys.push(metadata.get("idempotency-key")[0]) === 1
      ? callback(refusal)
      : client.Replace(sent, metadata, options, callback);
  expect(await grpc.call(refusedFirst, request)).toMatchObject({ success: true });
  expect(keys).toEqual([expect.any(String), keys[0]]);

  keys.length = 0;
  await expect(grpc.call(refusedFirst, request, { deadline: Date.now() + 500 })).rejects.toBe(refusal);
});

test("there is one retry at most, and none once the caller has given up", async () => {
  let attempts = 0;
  const fail = () => Promise.reject(new Error(`attempt ${++attempts}`));
  await expect(retryOnce(fail, () => 0)).rejects.toThrow("attempt 2");
  await expect(retryOnce(fail, () => 3600, AbortSignal.timeout(10))).rejects.toThrow("attempt 3");
});
