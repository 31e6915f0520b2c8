import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport, createGrpcWebTransport } from "@connectrpc/connect-web";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CapacityService } from "../../gen/morph/v1/capacity_pb.js";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ErrorCode, ErrorSchema } from "../../gen/morph/v1/errors_pb.js";
import { docx, p, partText, unzip } from "../support/docx.js";
import { grpcClient, typedError } from "../support/grpc.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const contract = docx([p("Pay within thirty days."), p("Notice is written."), p("Notice is final.")]);

let server: TestServer;
let documents: ReturnType<typeof grpcClient>;

beforeAll(async () => {
  server = await startServer();
  documents = grpcClient("morph.v1.DocumentService", server.port);
});

afterAll(async () => {
  documents.close();
  await server.stop();
  expect(server.stderr()).toBe("");
});

const routes = {
  inspect: "/document/inspect",
  query: "/document/query",
  getBlock: "/document/block",
  replace: "/document/replace",
};

/** Each protocol as one function that makes a call, and throws Morph's typed error. */
const protocols = {
  async REST(method, request) {
    if (method === "upload") return { sessionId: await server.upload(request.file) };
    if (method === "export") return { file: await server.download(request.sessionId) };
    const { status, body } =
      method === "deleteSession"
        ? await server.delete(`/session/${request.sessionId}`)
        : await server.post(routes[method], request);
    if (status !== 200) throw body;
    return body;
  },
  "grpc-js": (method, request) =>
    documents.call(method, request).catch((failure) => Promise.reject(typedError(failure))),
  "Connect JSON": webCaller(createConnectTransport, { useBinaryFormat: false }),
  "Connect binary": webCaller(createConnectTransport, { useBinaryFormat: true }),
  "gRPC-Web": webCaller(createGrpcWebTransport, {}),
};

function webCaller(createTransport, options) {
  return (method, request) =>
    createClient(DocumentService, createTransport({ baseUrl: server.url, ...options }))
      [method](request)
      .catch((failure) => {
        const [error] = ConnectError.from(failure).findDetails(ErrorSchema);
        throw { ...error, code: ErrorCode[error.code] };
      });
}

describe.each(Object.entries(protocols))("over %s", (_, call) => {
  test("a contract is uploaded, read, redlined and exported", async () => {
    const { sessionId } = await call("upload", { user: counsel, file: contract });
    const { blocks, targeting } = await call("inspect", { sessionId });
    expect(blocks).toHaveLength(3);
    expect(targeting).toContain("Never from/to");
    const { items, evaluatedRevision } = await call("query", { sessionId, pattern: "thirty" });
    const edit = { sessionId, target: items[0].target, newText: "sixty", expectedRevision: evaluatedRevision };
    const receipt = await call("replace", edit);
    expect(receipt).toMatchObject({ success: true, beforeRevision: evaluatedRevision, expiresAt: expect.anything() });
    const block = await call("getBlock", { sessionId, blockId: blocks[0].blockId });
    expect(block.redline).toBe("Pay within <del>thirty</del><ins>sixty</ins> days.");
    const xml = partText((await call("export", { sessionId })).file);
    expect(xml).toMatch(/<w:del [^>]*w:author="Buyer(&apos;|')s counsel".*thirty.*<w:ins .*sixty/);
    await call("deleteSession", { sessionId });
    await expect(call("inspect", { sessionId })).rejects.toMatchObject({ code: "SESSION_EXPIRED" });
  });

  test("a failure is typed, and says what to do next", async () => {
    const { sessionId } = await call("upload", { user: counsel, file: contract });
    await expect(call("replace", { sessionId, oldText: "Notice", newText: "Word" })).rejects.toMatchObject({
      code: "AMBIGUOUS_MATCH",
      retryable: false,
      detail: { matchCount: 2, candidates: [{ blockId: expect.any(String) }, { blockId: expect.any(String) }] },
      nextAction: expect.stringMatching(/\w/),
    });
    await expect(call("replace", { sessionId, oldText: "thirty" })).rejects.toMatchObject({
      code: "VALIDATION",
      message: "newText is required.",
    });
  });

  test("an edit that was answered is not taken for a retry when it is sent again", async () => {
    const { sessionId } = await call("upload", { user: counsel, file: contract });
    const edit = { sessionId, oldText: "Pay", newText: "Pay up" };
    const first = await call("replace", edit);
    expect((await call("replace", edit)).beforeRevision).toBe(first.afterRevision);
  });
});

describe("gRPC", () => {
  test("carries a file past a client's 4 MB limit in streams", async () => {
    const picture = randomBytes(6_000_000);
    const related = [{ id: "rId9", type: "image", target: "media/a.png", contentType: "image/png", content: picture }];
    const file = docx(p("Large."), { related });
    const { sessionId } = await new Promise((resolve, reject) => {
      const upload = documents.uploadStream((error, response) => (error ? reject(error) : resolve(response)));
      upload.write({ user: counsel, fileName: "large.docx" });
      for (let start = 0; start < file.length; start += 2 ** 20)
        upload.write({ file: file.slice(start, start + 2 ** 20) });
      upload.end();
    });
    const pieces = await documents.exportStream({ sessionId }).toArray();
    expect(pieces[0].fileName).toBe("large.docx");
    expect(picture.equals(unzip(Buffer.concat(pieces.map((piece) => piece.file)))["word/media/a.png"])).toBe(true);
  });

  test("keeps an error small enough for its trailers", async () => {
    const sessionId = await server.upload(contract);
    const request = { sessionId, oldText: "thirty", newText: "ten", expectedText: "条項".repeat(40_000) };
    const failure = await documents.call("replace", request).catch((error) => error);
    expect(typedError(failure)).toMatchObject({ code: "PRECONDITION_FAILED", status: "FAILED_PRECONDITION" });
    expect(failure.metadata.get("grpc-status-details-bin")[0].length).toBeLessThan(5000);
  });

  test.each([
    ["/morph.v1.DocumentService/Nothing", Buffer.alloc(0), "UNKNOWN_ROUTE", "UNIMPLEMENTED"],
    ["/morph.v1.DocumentService/Query", Buffer.from([255, 255]), "VALIDATION", "INVALID_ARGUMENT"],
    ["/morph.v1.DocumentService/Query", Buffer.alloc(5_000_000), "LIMIT_EXCEEDED", "INVALID_ARGUMENT"],
  ])("types the failure of a call that reaches no handler (%#)", async (path, bytes, code, status) => {
    const same = (value) => value;
    const failure = await new Promise((resolve) => documents.makeUnaryRequest(path, same, same, bytes, resolve));
    expect(typedError(failure)).toMatchObject({ code, status });
  });

  test("has the standard health service", async () => {
    const health = grpcClient("grpc.health.v1.Health", server.port);
    expect(await health.call("check", { service: "morph.v1.DocumentService" })).toEqual({ status: "SERVING" });
    await expect(health.call("check", { service: "other" })).rejects.toMatchObject({ code: Code.NotFound });
    health.close();
  });

  test.each(["v1", "v1alpha"])("has %s reflection, with comments", async (version) => {
    const reflection = grpcClient(`grpc.reflection.${version}.ServerReflection`, server.port);
    const stream = reflection.serverReflectionInfo();
    stream.write({ listServices: "*" });
    stream.end({ fileContainingSymbol: "morph.v1.DocumentService.Upload" });
    const [listed, described] = await stream.toArray();
    expect(listed.listServicesResponse.service).toContainEqual({ name: "morph.v1.ReviewService" });
    const file = fromBinary(FileDescriptorProtoSchema, described.fileDescriptorResponse.fileDescriptorProto[0]);
    expect(JSON.stringify(file.sourceCodeInfo)).toContain("Starts a session");
    reflection.close();
  });
});

test("Connect refuses a misspelt field of a write in JSON, with a typed error", async () => {
  const { status, body } = await server.post("/morph.v1.DocumentService/ReplaceAll", { excludeBlockId: ["1"] });
  expect(status).toBe(400);
  expect(body.message).toContain("excludeBlockId");
  expect(body.details[0].type).toBe("morph.v1.Error");
});

describe("capacity streams", () => {
  test("to grpc-js", async () => {
    const capacity = grpcClient("morph.v1.CapacityService", server.port);
    const stream = capacity.watchCapacity({ intervalMs: 100 }).on("error", () => {});
    const reports = [(await once(stream, "data"))[0], (await once(stream, "data"))[0]];
    stream.cancel();
    capacity.close();
    expect(reports.map(({ budget }) => budget.assumedMb)).toEqual([2048, 2048]);
  });

  test("to connect-web, until the deadline", async () => {
    const client = createClient(CapacityService, createConnectTransport({ baseUrl: server.url }));
    const watch = async () => {
      for await (const report of client.watchCapacity({}, { timeoutMs: 300 })) expect(report.budget).toBeDefined();
    };
    await expect(watch()).rejects.toMatchObject({ code: Code.DeadlineExceeded });
  });

  test.each(["morph.v1.CapacityService/WatchCapacity", "grpc.health.v1.Health/Watch"])(
    "%s reports the deadline to a client that has no timer of its own",
    async (path) => {
      const response = await fetch(`${server.url}/${path}`, {
        method: "POST",
        headers: { "content-type": "application/connect+json", "connect-timeout-ms": "300" },
        body: Buffer.from("\0\0\0\0\x02{}"),
      });
      const stream = await response.text();
      expect(stream).toContain('"code":"deadline_exceeded"');
      expect(stream).not.toContain("NOT_SERVING");
    },
  );

  test("as server-sent events", async () => {
    const response = await fetch(`${server.url}/document/capacity/watch?intervalMs=100`);
    expect(response.headers.get("content-type")).toBe("text/event-stream");
    let text = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (text.split("\n\n").length > 2) break;
    }
    const events = text.split("\n\n", 2).map((event) => JSON.parse(event.replace("data: ", "")));
    expect(events.map(({ requests }) => requests.maxConcurrentWrites)).toEqual([8, 8]);
  });
});
