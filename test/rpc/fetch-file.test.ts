import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { docx, p } from "../support/docx.js";
import { counsel, startServer, type TestServer } from "../support/server.js";

const contract = docx(p("Pay within thirty days."));

/** A file server on loopback, which notes the paths that it is asked for. */
async function fileServer() {
  const asked = [];
  const listener = createServer((request, response) => {
    const url = new URL(request.url, "http://localhost");
    asked.push(url.pathname);
    if (url.pathname === "/redirect") response.writeHead(302, { location: url.searchParams.get("to") }).end();
    else if (url.pathname === "/loop") response.writeHead(307, { location: "/loop" }).end();
    else if (url.pathname === "/teapot") response.writeHead(418).end();
    else if (url.pathname === "/unannounced") response.write(Buffer.alloc(200_000));
    else if (url.pathname === "/slow") response.write("PK");
    else response.end(contract);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${listener.address().port}`;
  return { asked, host, url: `http://${host}`, close: () => listener.close().closeAllConnections() };
}

let server: TestServer;
let allowed: Awaited<ReturnType<typeof fileServer>>;
let unlisted: typeof allowed;

beforeAll(async () => {
  [allowed, unlisted] = await Promise.all([fileServer(), fileServer()]);
  server = await startServer({ MORPH_FETCH_ALLOW: allowed.host, MAX_FILE_SIZE: "100000", FETCH_TIMEOUT: "2000" });
});

afterAll(async () => {
  await server.stop();
  allowed.close();
  unlisted.close();
});

const upload = async (url, fields = {}) => (await server.post("/upload", { user: counsel, url, ...fields })).body;

test("a file is fetched from an allowed host, and named after its URL", async () => {
  const { sessionId, fileName } = await upload(`${allowed.url}/deals/Master%20Agreement.docx?signature=1`);
  expect(fileName).toBe("Master Agreement.docx");
  expect(await server.download(sessionId)).toEqual(contract);
});

test("redirects are followed", async () => {
  expect(await upload(`${allowed.url}/redirect?to=/a.docx`, { fileName: "b.docx" })).toMatchObject({
    fileName: "b.docx",
  });
});

test("loopback is refused by address, by name and through a redirect, and is never connected to", async () => {
  const byName = unlisted.url.replace("127.0.0.1", "localhost");
  const mapped = unlisted.url.replace("127.0.0.1", "[::ffff:127.0.0.1]");
  for (const url of [unlisted.url, byName, mapped, `${allowed.url}/redirect?to=${unlisted.url}`]) {
    expect(await upload(url)).toMatchObject({
      code: "VALIDATION",
      message: expect.stringContaining("MORPH_FETCH_ALLOW"),
    });
  }
  expect(unlisted.asked).toEqual([]);
});

test("nothing is fetched for a request that is refused anyway", async () => {
  expect((await upload(`${allowed.url}/unwanted`, { user: null })).code).toBe("MISSING_USER");
  expect(allowed.asked).not.toContain("/unwanted");
});

test("only HTTP and HTTPS are fetched", async () => {
  for (const url of [import.meta.url, "contract.docx", `${allowed.url}/redirect?to=${import.meta.url}`]) {
    expect((await upload(url)).message).toContain("http://");
  }
});

test.each([
  ["/teapot", "VALIDATION", /^url did not answer with a file\D*$/],
  ["/loop", "VALIDATION", /redirects more than/],
  ["/unannounced", "LIMIT_EXCEEDED", /MAX_FILE_SIZE/],
  ["/slow", "LIMIT_EXCEEDED", /FETCH_TIMEOUT/],
])("a download of %s fails with %s, which is not retryable", async (path, code, message) => {
  expect(await upload(allowed.url + path)).toMatchObject({
    code,
    message: expect.stringMatching(message),
    retryable: false,
  });
});

test("a deadline cancels the download, and nothing is stored", async () => {
  const request = { sessionId: "late", user: counsel, url: `${allowed.url}/slow` };
  const { body } = await server.post("/morph.v1.DocumentService/Upload", request, { "connect-timeout-ms": "100" });
  expect(body).toMatchObject({ code: "deadline_exceeded", details: [{ type: "morph.v1.Error" }] });
  expect((await server.get("/validate-session/late")).status).toBe(404);
});
