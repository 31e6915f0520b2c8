import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, it } from "vitest";
import { insteadOfServerField, libraryMethods } from "../../src/library/methods.js";
import { exampleRequestOf } from "../../src/tools/catalog.js";
import { runProcess, scratch } from "../support/cli.js";

const root = resolve(import.meta.dirname, "../..");

const examples = libraryMethods.map((method) => {
  const fields = Object.entries(exampleRequestOf(method)).filter(
    ([key]) => !method.input.field[key] || !insteadOfServerField(method.input.field[key]),
  );
  const request = JSON.stringify(Object.fromEntries(fields)).replaceAll('"<base64>"', "bytes");
  return fields.length > 0 ? `doc.${method.localName}(${request});` : `doc.${method.localName};`;
});

const program = `
import { MorphError, open, type Receipt } from "morph/engine";
import { Side } from "morph/v1/addresses_pb.js";
const bytes = new Uint8Array();
const doc = await open(bytes, { author: "Ann" });
const receipt: Receipt = doc.replace({ oldText: "a", newText: "b" });
doc.insertText({ oldText: "a", content: receipt.afterRevision, position: "after" });
doc.insertText({ oldText: "a", content: "b", position: Side.AFTER });
for (const { target } of doc.query({ pattern: "a" }).items) doc.replace({ target, newText: "b" });
doc.listTerms({ related: { other: doc } });
new Blob([doc.save()]);
export const advice = (error: unknown) => error instanceof MorphError && error.code === "NO_MATCH" && error.nextAction;
// @ts-expect-error
doc.replace({ oldText: "a", newTxt: "b" });
// @ts-expect-error
doc.replace({ oldText: "a" });
// @ts-expect-error
doc.insertText({ oldText: "a", content: "b", position: "afer" });
// @ts-expect-error
receipt.redlines;
${examples.join("\n")}
`;

it("a strict program compiles against the declarations, with every example of the contract", async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/morph"));
  writeFileSync(join(cwd, "program.mts"), program);
  const flags = "--noEmit --strict --exactOptionalPropertyTypes --module nodenext --target es2022".split(" ");
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  expect(await runProcess(process.execPath, [tsc, ...flags, "program.mts"], { cwd })).toMatchObject({
    code: 0,
    stdout: "",
  });
});
