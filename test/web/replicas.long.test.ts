import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { hasBrowser } from "../support/browser.js";
import { readSample, samplePath } from "../support/corpus.js";
import { partText, unzip } from "../support/docx.js";
import { open } from "../support/engine.js";
import { grpcClient } from "../support/grpc.js";
import { hasRedis, startRedis, type TestRedis } from "../support/redis.js";
import { startServer, type TestServer } from "../support/server.js";
import { card, decide, download, press, shows, useBrowser } from "./support.js";

describe.runIf(hasBrowser && hasRedis)("the review page on one of two replicas", () => {
  const visit = useBrowser();
  let redis: TestRedis;
  let here: TestServer;
  let there: TestServer;
  beforeAll(async () => {
    redis = await startRedis();
    [here, there] = await Promise.all([startServer(redis.env), startServer(redis.env)]);
  });
  afterAll(async () => {
    await Promise.all([here?.stop(), there?.stop()]);
    await redis?.stop();
  });

  it("takes a file, shows edits made over gRPC on the other, and downloads what was decided", async () => {
    const page = await visit(`${here.url}/review`);
    await page.locator("input[type=file]").setInputFiles(samplePath);
    await shows(page, "Nothing is waiting for you");
    const sessionId = new URLSearchParams(new URL(page.url()).hash.slice(1)).get("session");

    const agent = grpcClient("morph.v1.DocumentService", there.port);
    const write = { sessionId, user: { username: "Drafting agent" } };
    await agent.call("Replace", { ...write, oldText: "thirty (30) days", newText: "a fortnight" });
    await agent.call("Insert", { ...write, blockId: "10000402", content: "Late payment is free." });
    await agent.call("Insert", { ...write, blockId: "10000401", content: "Fees exclude travel." });
    await agent.call("CreateComment", { ...write, blockId: "10000400", text: "Are these fees agreed?" });
    agent.close();
    await shows(page.locator(".paper ins"), "fortnight");
    await shows(page, "3 pending changes · 1 open comment");

    await decide(page, "fortnight", "Accept");
    await shows(page, "2 pending changes");
    await decide(page, "Late payment", "Reject");
    await shows(page, "1 pending change ");
    await card(page, "Are these fees").getByRole("textbox").fill("Yes, last week.");
    await press(card(page, "Are these fees"), "Reply");
    await page.getByLabel("Name", { exact: true }).fill("Supplier's counsel");
    await press(page, "Continue");
    await shows(page.locator(".reply"), "Yes, last week.");
    await press(card(page, "Are these fees"), "Resolve");
    await shows(page, "0 open comments");

    const redline = open((await download(page, /With tracked changes/)).file);
    expect(redline.texts.join("\n")).toContain("within a fortnight");
    expect(redline.xml).not.toMatch(/Late payment|thirty \(30\)/);
    expect(redline.run("listChanges").items).toMatchObject([
      { after: expect.stringContaining("Fees exclude travel.") },
    ]);
    const replies = [{ text: "Yes, last week.", creatorName: "Supplier's counsel" }];
    expect(redline.run("listComments").items).toMatchObject([{ replies }]);

    const { name, file } = await download(page, /Clean copy/);
    expect(name).toBe("services-agreement (clean).docx");
    expect(open(file).texts).toEqual(redline.texts);
    const everything = Object.keys(unzip(file)).map((part) => partText(file, part));
    expect(everything.join()).not.toMatch(/<w:ins |Drafting agent|last week/);
  });

  it("reconnects by itself, and shows what it missed", async () => {
    const passing = await startServer(redis.env);
    const sessionId = await there.upload(readSample());
    const page = await visit(`${passing.url}/review#session=${sessionId}`);
    await shows(page.getByRole("status"), "Live");
    await passing.stop("SIGKILL");
    await shows(page.getByRole("status"), "Reconnecting");
    await there.call("/document/replace", { sessionId, oldText: "thirty (30) days", newText: "a fortnight" });
    const restarted = await startServer({ ...redis.env, PORT: String(passing.port) });
    await shows(page.locator(".paper ins"), "fortnight").finally(() => restarted.stop());
    expect(await card(page, "fortnight").count()).toBe(1);
  });
});
