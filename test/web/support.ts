import { readFile } from "node:fs/promises";
import type { Browser, Locator, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser } from "../support/browser.js";

/** Gives each test fresh pages, and fails it if one throws, breaks the security policy or calls another host. */
export function useBrowser() {
  let browser: Browser;
  const faults: string[] = [];
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  return async function visit(url: string) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (line) => /Content Security|Trusted/i.test(line.text()) && faults.push(line.text()));
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(url).origin || faults.push(request.url()),
    );
    await page.goto(url);
    return page;
  };
}

export const press = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: typeof name === "string" }).click();

export const card = (page: Page, hasText: string) => page.locator("aside .card", { hasText });

export const decide = (page: Page, hasText: string, verb: string) => press(card(page, hasText), verb);

export const shows = (within: Page | Locator, text: string | RegExp) =>
  within.getByText(text).filter({ visible: true }).first().waitFor();

export async function download(page: Page, choice: RegExp) {
  await press(page, "Download");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, choice)]);
  return { name: file.suggestedFilename(), file: new Uint8Array(await readFile(await file.path())) };
}
