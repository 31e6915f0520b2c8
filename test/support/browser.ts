// Real Chromium. With CI set, a machine that lacks it fails the tests instead of skipping them.
import { spawnSync } from "node:child_process";
import { chromium } from "playwright-core";

const executablePath =
  process.env.CHROMIUM_PATH ||
  spawnSync("sh", ["-c", "command -v chromium || command -v chromium-browser || command -v google-chrome"], {
    encoding: "utf8",
  }).stdout?.trim();

export const hasBrowser = Boolean(executablePath || process.env.CI);

if (!hasBrowser) process.stderr.write("Skipping the review page's tests: install Chromium, or set CHROMIUM_PATH.\n");

export const launchBrowser = () => chromium.launch({ executablePath: executablePath || "chromium" });
