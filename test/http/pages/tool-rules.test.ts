import { describe, expect, test } from "vitest";
import { readTools } from "../../../src/http/pages/frontmatter.js";
import { formOf, matches } from "../../../src/http/pages/tool-rules.js";
import { expand } from "../../../src/http/pages/variables.js";

const ruleOf = (tool: string) => readTools("/page.md", `---\ntools:\n  - ${tool}\n---\n`)[0];

const grep = "[grep, -r, -i, { }, ../data/]";
const cat = String.raw`[cat, { regex: ".*\\.txt$" }]`;
const psql = "[psql, $DATABASE_URL, -c, { }]";

test.each([
  ["[ls]", ["ls", "."], true],
  ["[ls]", ["ls", "--help"], true],
  ["[ls]", ["ls", "-la", "."], true],
  ["[ls, { }]", ["ls", "src"], true],
  ["[ls, { }]", ["ls", "src", "lib"], true],
  ["[ls, { }]", ["ls"], false],
  [cat, ["cat", "notes.txt"], true],
  [cat, ["cat", "notes.txt", "logs.csv"], true],
  [cat, ["cat", "notes.py"], false],
  [grep, ["grep", "-r", "-i", "error", "../data/"], true],
  [grep, ["grep", "-r", "-i", "error", "../data/", "-l"], true],
  [grep, ["grep", "-r", "-i", "error", "../data/file.txt"], false],
  [grep, ["grep", "-r", "error", "../data/"], false],
  ["[rm, { }, ;]", ["rm", "file.txt"], true],
  ["[rm, { }, ;]", ["rm", "-f", "file.txt"], false],
  [psql, ["psql", "$DATABASE_URL", "-c", "SELECT 1"], true],
  [psql, ["psql", "postgres://localhost/mydb", "-c", "SELECT 1"], false],
  ["[cat, { regex: note }]", ["cat", "my-notes.txt"], true],
  ['[cat, { regex: "^(a+)+$" }]', ["cat", `${"a".repeat(5000)}!`], false],
  ["[head, -n, 010, no]", ["head", "-n", "010", "no"], true],
])("the tool %s and command %# match as the protocol says", (tool, command, isAllowed) => {
  expect(matches(ruleOf(tool), command)).toBe(isAllowed);
});

describe("frontmatter", () => {
  test.each([grep, cat, psql, "[rm, { }, ;]", '[echo, "a, b"]'])("%s is shown as it was written", (tool) => {
    expect(formOf(ruleOf(tool))).toBe(tool);
  });

  test("is read as Windows saves it, and in block style", () => {
    const page = "\uFEFF---\r\ntitle: Notes\r\ntools:\r\n  - - ls\r\n    - {}\r\n---\r\n# Notes";
    expect(readTools("/page.md", page).map(formOf)).toEqual(["[ls, { }]"]);
  });

  test.each(["# Plain", "---\n---\n", "---\ntitle: x\n---\n", "---\ntools:\n---\n"])("%j has no tools", (page) => {
    expect(readTools("/page.md", page)).toEqual([]);
  });

  test.each([
    ["---\ntools:\n  - [ls]\n", 1],
    ["---\ntools: ls\n---\n", 2],
    ["---\ntools:\n  - [ls]\n  - ls -l\n---\n", 4],
    ["---\ntools:\n  - [ls]\n  - [cat, { }\n---\n", 4],
    ["---\ntools:\n  - [{ }]\n---\n", 3],
    ["---\ntools:\n  - [ls]\n\n  - [cat, { regexp: a }]\n---\n", 5],
    ['---\ntools:\n  - [cat, { regex: "(" }]\n---\n', 3],
  ])("that is wrong, as %j is, names line %i", (page, line) => {
    expect(() => readTools("/page.md", page)).toThrow(`/page.md is wrong at line ${line}:`);
  });
});

describe("a variable", () => {
  const env = { KEY: "s3c.ret+é", LONG_KEY: "s3c.ret+é-too" };
  const rule = ruleOf('[run, "--key=$KEY", $LONG_KEY, "$$KEY $1", { }]');
  const { command, mask } = expand(rule, ["run", "--key=$KEY", "$LONG_KEY", "$$KEY $1", "$KEY", "$KEY"], env);

  test("is expanded in the page's elements alone", () => {
    expect(command).toEqual(["run", `--key=${env.KEY}`, env.LONG_KEY, "$KEY $1", "$KEY", "$KEY"]);
  });

  test("is masked, even where the output was cut within it", () => {
    expect(mask(`${env.LONG_KEY} and ${env.KEY}`, false)).toBe("$LONG_KEY and $KEY");
    expect(mask("a long line that ends in s3c.re", true)).not.toContain("s3c");
  });

  test("that is not set is named", () => {
    expect(() => expand(ruleOf(psql), ["psql", "$DATABASE_URL", "-c", ""], {})).toThrow("$DATABASE_URL");
  });
});
