// Writes gen/library.ts, the types of `morph/engine`, from the descriptors. `npm run generate` runs it.
// Generated messages will not do: the library speaks the REST dialect, whose spellings are options in the contract.
import { writeFileSync } from "node:fs";
import {
  type DescEnum,
  type DescField,
  type DescMessage,
  type DescMethod,
  getOption,
  ScalarType,
} from "@bufbuild/protobuf";
import { TimestampSchema } from "@bufbuild/protobuf/wkt";
import { shape } from "../gen/morph/v1/options_pb.js";
import { jsonSlotsOf } from "../src/json/json-schema.js";
import { type JsonSlot, layoutOf, shorthandFieldOf } from "../src/json/layout.js";
import { insteadOfServerField, libraryDialect, libraryMethods } from "../src/library/methods.js";
import { descriptionOf } from "../src/rpc/descriptors.js";
import { restOptionsOf, rulesOf } from "../src/rpc/field-options.js";
import { namedValuesOf, spellingsOfValue } from "../src/rpc/spelling.js";
import { reword } from "../src/tools/advice.js";

const INTRODUCTION = `// Generated from proto/ by \`npm run generate\`. Do not edit.`;

const HELPERS = `/** A \`Uint8Array\` with an \`ArrayBuffer\` of its own, in any version of TypeScript. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

type Maybe<T> = T | null | undefined;`;

/** The messages that have been named so far. Each set grows while it is written out. */
const inputs = new Set<DescMessage>();
const outputs = new Set<DescMessage>();
const responses = new Set(libraryMethods.map(({ output }) => output));
const imports = new Set<string>();

const nameOf = ({ typeName }: DescMessage | DescEnum): string => typeName.replace("morph.v1.", "").replaceAll(".", "_");
const literals = (words: readonly string[]): string => words.map((word) => JSON.stringify(word)).join(" | ");
const isRequired = (field: DescField): boolean => rulesOf(field).required;

/** The name under which buf's type for a message or an enum is imported. */
function generatedType(desc: DescMessage | DescEnum): string {
  imports.add(`import type { ${nameOf(desc)} as Generated${nameOf(desc)} } from "./${desc.file.name}_pb.js";`);
  return `Generated${nameOf(desc)}`;
}

function member(description: string, declaration: string): string {
  return `${description && `  /** ${description.replaceAll("*/", "*\\/")} */\n`}  ${declaration};\n`;
}

function enumWords(desc: DescEnum): string[][] {
  return namedValuesOf(desc).map(spellingsOfValue);
}

function scalarType(scalar: ScalarType | undefined): string {
  if (scalar === ScalarType.STRING) return "string";
  return scalar === ScalarType.BOOL ? "boolean" : "number";
}

function inputName(desc: DescMessage): string {
  inputs.add(desc);
  return `${nameOf(desc)}Input`;
}

function outputName(desc: DescMessage): string {
  outputs.add(desc);
  return nameOf(desc);
}

function inputValue(field: DescField): string {
  if (field.enum) return `${literals(enumWords(field.enum).flat())} | ${generatedType(field.enum)}`;
  if (field.scalar === ScalarType.BYTES) return "Uint8Array | ArrayBuffer";
  if (!field.message) return scalarType(field.scalar);
  if (field.message === TimestampSchema) return 'string | Date | import("@bufbuild/protobuf/wkt").Timestamp';
  const short = shorthandFieldOf(field.message);
  return short ? `${inputName(field.message)} | ${inputType(short)}` : inputName(field.message);
}

function inputType(field: DescField): string {
  if (field.fieldKind === "list") return `ReadonlyArray<${inputValue(field)}>`;
  return field.fieldKind === "map" ? `Readonly<Record<string, ${inputValue(field)}>>` : inputValue(field);
}

/** A field is read under each of its names. A required one must be sent under one of them. */
function namesRead(field: DescField): string[] {
  return [...new Set([field.jsonName, field.localName, ...restOptionsOf(field).aliases])];
}

function inputMembers({ field }: JsonSlot): string {
  if (field.localName === "relatedSessionIds")
    return member("The contract's other files, by name.", "related?: Maybe<Readonly<Record<string, DocumentMethods>>>");
  if (field.localName === "fromSessionId")
    return member("The other file, or its bytes.", "from?: Maybe<DocumentMethods | Uint8Array | ArrayBuffer>");
  if (insteadOfServerField(field)) return "";
  return namesRead(field)
    .map((name) => member(describe(field), `${name}?: Maybe<${inputType(field)}>`))
    .join("");
}

function requirementsOf(desc: DescMessage): string[] {
  return jsonSlotsOf(desc)
    .filter(({ field }) => isRequired(field))
    .map(
      ({ field }) =>
        `(${namesRead(field)
          .map((name) => `{ ${name}: ${inputType(field)} }`)
          .join(" | ")})`,
    );
}

function declareInput(desc: DescMessage): string {
  const ignored = getOption(desc, shape).ignored.map((key) => member("Has no effect.", `${key}?: unknown`));
  const unions = layoutOf(desc).unions.map(({ oneof, discriminator, content, members }) => {
    const choices = members.map(({ tags, message }) => {
      const tag = `${discriminator}: ${literals(tags)}`;
      return content ? `{ ${tag}; ${content}?: ${inputName(message)} }` : `({ ${tag} } & ${inputName(message)})`;
    });
    return `(\n  | ${[...choices, `Pick<${generatedType(desc)}, "${oneof.localName}">`].join("\n  | ")}\n)`;
  });
  const fields = `{\n${[...jsonSlotsOf(desc).map(inputMembers), ...ignored].join("")}}`;
  return `export type ${inputName(desc)} = ${[fields, ...requirementsOf(desc), ...unions].join(" & ")};`;
}

function outputValue(field: DescField): string {
  if (field.enum) return literals(enumWords(field.enum).map(([written = ""]) => written));
  if (field.scalar === ScalarType.BYTES) return "Bytes";
  if (!field.message) return scalarType(field.scalar);
  if (restOptionsOf(field).isRequest) return inputName(field.message);
  return field.message === TimestampSchema ? "string" : outputName(field.message);
}

function outputMember({ field, nullable, omitUnset }: JsonSlot): string {
  if (field.localName === "expiresAt") return "";
  let type = outputValue(field);
  let canBeUnset = nullable || field.fieldKind === "enum";
  if (field.fieldKind === "list") [type, canBeUnset] = [`Array<${type}>`, true];
  else if (field.fieldKind === "map") [type, canBeUnset] = [`Record<string, ${type}>`, false];
  else if (canBeUnset && !omitUnset) type += " | null";
  return member(describe(field), `${field.jsonName}${canBeUnset && omitUnset ? "?" : ""}: ${type}`);
}

function declareOutput(desc: DescMessage): string {
  const members = jsonSlotsOf(desc).map(outputMember);
  if (responses.has(desc) && !("warnings" in desc.field))
    members.push(member("Names the fields of the request that were ignored.", "warnings?: Array<string>"));
  return `export interface ${nameOf(desc)} {\n${members.join("")}}`;
}

function declareMethod(method: DescMethod): string {
  const parameter = `request${requirementsOf(method.input).length > 0 ? "" : "?"}: ${inputName(method.input)}`;
  return member(describe(method), `${method.localName}(${parameter}): ${outputName(method.output)}`);
}

const declarations = [`export interface DocumentMethods {\n${libraryMethods.map(declareMethod).join("")}}`];
for (const desc of inputs) declarations.push(declareInput(desc));
for (const desc of outputs) declarations.push(declareOutput(desc));
const sections = [INTRODUCTION, [...imports].sort().join("\n"), HELPERS, ...declarations];
writeFileSync(new URL("../gen/library.ts", import.meta.url), `${sections.join("\n\n")}\n`);

function describe(desc: DescField | DescMethod): string {
  return reword(descriptionOf(desc), libraryDialect);
}
