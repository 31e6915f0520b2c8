import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compilePattern, type Pattern } from "../../../src/engine/text/patterns.js";

/** The text with each match in brackets. */
function marked(text: string, options: Pattern): string {
  return compilePattern(options)(text).reduceRight(
    (rest, { start, end }) => `${rest.slice(0, start)}[${rest.slice(start, end)}]${rest.slice(end)}`,
    text,
  );
}

describe.each([false, true])("plain words, with regex %s", (regex) => {
  it.each<[string, Pattern, string]>([
    ["ignore case by default", { pattern: "fee" }, "[Fee] and [FEE]s"],
    ["keep to case on request", { pattern: "Fee", caseSensitive: true }, "[Fee] and fee"],
    ["never overlap", { pattern: "aa" }, "[aa][aa]a"],
    ["keep offsets after letters that change length or take two units", { pattern: "x" }, "İ😀ß [X]"],
    ["take both forms of sigma", { pattern: "οδος" }, "[ΟΔΟΣ]Α [οδος]"],
    [
      "are whole beside punctuation",
      { pattern: "Fee", wholeWord: true },
      "[Fee] [Fee], Fees, coffee, [Fee]’s, Fee_1 ([Fee])",
    ],
    ["are not whole beside any letter", { pattern: "ber", wholeWord: true }, "über 𝐚ber ü\u00adber [ber]"],
    ["are whole in a script without spaces", { pattern: "甲方", wholeWord: true }, "由[甲方]支付"],
    ["are found whole after a near miss", { pattern: "a a", wholeWord: true }, "ba [a a]"],
    ["match nothing when empty", { pattern: "" }, "text"],
  ])("%s", (_, options, expected) => {
    expect(marked(expected.replace(/[[\]]/g, ""), { ...options, regex })).toBe(expected);
  });
});

describe("literal text", () => {
  it("has no syntax, and needs no word edge at its own punctuation", () => {
    expect(marked("4.2(a) and 4x2(a)", { pattern: ".2(a)", wholeWord: true })).toBe("4[.2(a)] and 4x2(a)");
  });

  it("never parts a letter from its accent, or a surrogate pair", () => {
    expect(marked("cafe\u0301 cafe", { pattern: "cafe" })).toBe("cafe\u0301 [cafe]");
    expect(() => compilePattern({ pattern: "\ud83d" })).toThrow(/surrogate/);
  });

  it("finds what splitting the text finds", () => {
    const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(..."ab .(😀"), minLength: 1, maxLength });
    fc.assert(
      fc.property(text(40), text(3), (haystack, pattern) => {
        expect(marked(haystack, { pattern })).toBe(haystack.split(pattern).join(`[${pattern}]`));
      }),
      { seed: 1 },
    );
  });
});

describe("regular expressions", () => {
  const regex = true;

  it("gives no empty match, and anchors to the text's ends", () => {
    expect(marked("😀a 12😀 3", { pattern: "\\d*", regex })).toBe("😀a [12]😀 [3]");
    expect(marked("aaa", { pattern: "^a|a$", regex })).toBe("[a]a[a]");
  });

  it("tries every alternative for a whole word", () => {
    expect(marked("days daylight day", { pattern: "day|days", regex, wholeWord: true })).toBe("[days] daylight [day]");
  });

  it("finishes where a backtracking engine would not", () => {
    expect(compilePattern({ pattern: "(a+)+$", regex })(`${"a".repeat(20_000)}!`)).toEqual([]);
  });

  it.each(["(unclosed", "(?=ahead)", "(a)\\1", "a)(b"])("refuses %s, and says what to send", (pattern) => {
    expect(() => compilePattern({ pattern, regex, wholeWord: true })).toThrow(
      expect.objectContaining({ code: "VALIDATION", nextAction: expect.stringContaining("RE2") }),
    );
  });

  it.each(["a".repeat(2001), ".{1000}".repeat(9)])("refuses an expression past a limit", (pattern) => {
    expect(() => compilePattern({ pattern, regex })).toThrow(expect.objectContaining({ code: "LIMIT_EXCEEDED" }));
  });
});
