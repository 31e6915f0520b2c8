import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { errorTable } from "../../src/errors/error-table.js";
import { MorphError } from "../../src/errors/morph-error.js";

const rules = Object.entries(errorTable);

test("exactly the 429s and 503s are retryable, and only a missing session is a 404", () => {
  for (const [code, { http }] of rules) {
    expect(new MorphError(code, "", { retryAfter: 3 }).retryable, code).toBe(http === 429 || http === 503);
    expect(http === 404, code).toBe(code === "SESSION_EXPIRED");
  }
});

test("an unforeseen error becomes ENGINE_FAILURE, and its wording is kept from the caller", () => {
  const failure = MorphError.from(new Error("ENOENT /srv/secret"));
  expect(failure).toMatchObject({ code: "ENGINE_FAILURE", retryable: true });
  expect(failure.message).not.toContain("secret");
});

test("an error crosses threads whole", () => {
  const sent = new MorphError("ADMISSION", "Full.", { detail: { slots: 8 }, nextAction: "Wait.", retryAfter: 15 });
  expect(MorphError.fromPlain(structuredClone(sent.toPlain())).toPlain()).toEqual(sent.toPlain());
});

test("docs/errors.md gives every code with its statuses", () => {
  const page = readFileSync(new URL("../../docs/errors.md", import.meta.url), "utf8");
  for (const [code, { http, rpc }] of rules) {
    const status = rpc
      .replace(/\B[A-Z]/g, "_$&")
      .toUpperCase()
      .replace("CANCELED", "CANCELLED");
    expect(page).toContain(`| \`${code}\` | ${http} | \`${status}\` |`);
  }
});
