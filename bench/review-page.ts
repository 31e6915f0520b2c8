// Times the review page in Chromium: from following the link to a readable first screen, and from sending an edit
// to seeing it. Usage: npx tsx bench/review-page.ts [file.docx]. Without a file it generates a 221-page contract.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { launchBrowser } from "../test/support/browser.js";
import { startServer } from "../test/support/server.js";
import { contract } from "./documents.js";
import { median } from "./measure.js";

const LOADS = 5;
const EDITS = 15;

/** The time of the first frame that is painted with something that the selector finds. */
function whenPainted(page: Page, selector: string, count = 1): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const look = () => document.querySelectorAll(${JSON.stringify(selector)}).length >= ${count}
      ? setTimeout(() => resolve(Date.now()))
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  })`);
}

function report(what: string, times: number[]): void {
  console.log(`${what}: median ${median(times)} ms, slowest ${Math.max(...times)} ms (${times.join(" ")})`);
}

const file = process.argv[2] ? readFileSync(process.argv[2]) : contract(221, 1).docx;
const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
try {
  const [readable, whole, edits]: number[][] = [[], [], []];
  for (let load = 1; load <= LOADS; load++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const sessionId = await server.upload(file);
    const start = Date.now();
    await page.goto(`${server.url}/review#session=${sessionId}`, { waitUntil: "commit" });
    readable.push((await whenPainted(page, ".paper p")) - start);
    whole.push((await whenPainted(page, "[data-status=live]")) - start);
    await whenPainted(page, "[data-count]");

    const { blocks } = await server.call("/document/structure", { sessionId });
    const long = blocks.filter(({ textLength, story }) => textLength > 100 && story === "body");
    for (let edit = 0; edit < EDITS / LOADS; edit++) {
      const { blockId } = long[Math.floor((long.length * (load + LOADS * edit)) / (EDITS + 1))];
      await page.evaluate(`document.getElementById("${blockId}").scrollIntoView()`);
      await page.waitForTimeout(1000);
      const painted = whenPainted(page, `[id="${blockId}"] del`);
      const sent = Date.now();
      await server.call("/document/replace", { sessionId, blockId, newText: "Not used." });
      edits.push((await painted) - sent);
    }
    await page.close();
    await server.delete(`/session/${sessionId}`);
  }
  report("First screen readable", readable);
  report("Whole document loaded", whole);
  report("Edit sent to edit shown", edits);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
