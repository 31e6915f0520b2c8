// Writes docs/api.md from the descriptors. `npm run generate` runs it.
import { writeFileSync } from "node:fs";
import type { DescField, DescMessage, DescMethod } from "@bufbuild/protobuf";
import { Effect } from "../gen/morph/v1/options_pb.js";
import { requestFields, typeName } from "../src/json/json-schema.js";
import { layoutOf } from "../src/json/layout.js";
import { bindingsOf, methods, operationOf, pathWith } from "../src/rpc/contract.js";
import { descriptionOf } from "../src/rpc/descriptors.js";
import { restOptionsOf } from "../src/rpc/field-options.js";
import { agentMethods, commandName, reviewerMethods } from "../src/tools/catalog.js";
import { commandMethods } from "../src/tools/perform.js";

const INTRODUCTION = `<!-- Generated from proto/ by \`npm run generate\`. Do not edit. -->

# API reference

Every operation, with its fields as JSON spells them. [Protocols](protocols.md) says how to call one, and [Errors](errors.md) how it fails. The examples work on \`samples/services-agreement.docx\`, uploaded as the session \`demo\`. A value in angle brackets stands for one of your own.`;

const requests = new Set(methods.map(({ input }) => input));
/** The messages that have been linked to. It grows while it is written out. */
const linked = new Set<DescMessage>();

function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [head, head.map(() => "---"), ...rows].map(line).join("\n");
}

function methodLink({ name }: DescMethod): string {
  return `[${name}](#${name.toLowerCase()})`;
}

function messageLink(desc: DescMessage): string {
  const owner = methods.find(({ input }) => input === desc);
  if (owner) return methodLink(owner);
  linked.add(desc);
  return `[${desc.name}](#type-${desc.name.toLowerCase()})`;
}

function typeOf(field: DescField): string {
  const isOurs = field.message?.typeName.startsWith("morph.");
  const name = typeName(field).replaceAll("|", ", ");
  return field.message && isOurs ? name.replace("object", messageLink(field.message)) : name;
}

/** Some descriptions spell out Markdown, which the page must show and not obey. */
function withMarkupQuoted(description: string): string {
  return description.replace(/\*+\w+\*+|<u>\w+<\/u>|\[\w+\]\(\w+\)/g, "`$&`");
}

function fieldsOf(desc: DescMessage): string {
  const rows = requestFields(desc).map(({ field, required }) => {
    const { aliases } = restOptionsOf(field);
    const also = aliases.length > 0 && `Also read as ${aliases.map((alias) => `\`${alias}\``).join(", ")}.`;
    const isRequired = required && (requests.has(desc) || field.localName !== "sessionId");
    const meaning = [isRequired && "Required.", withMarkupQuoted(descriptionOf(field)), also].filter(Boolean).join(" ");
    return [`\`${field.jsonName}\``, typeOf(field), meaning];
  });
  const choices = layoutOf(desc).unions.map(({ discriminator, content, members }) =>
    table(
      [`\`${discriminator}\``, content ? `\`${content}\`` : "Fields"],
      members.map(({ tags, message }) => [tags.map((tag) => `\`${tag}\``).join(", "), messageLink(message)]),
    ),
  );
  return [rows.length > 0 ? table(["Field", "Type", "Meaning"], rows) : "No fields.", ...choices].join("\n\n");
}

function routesOf(method: DescMethod): string {
  const routes = bindingsOf(method).map((binding) => `\`${binding.verb} ${pathWith(binding, "{sessionId}")}\``);
  return routes.join(", ") || "RPC only";
}

function sectionOf(method: DescMethod): string {
  const { when, example, effect } = operationOf(method);

  const names = [routesOf(method), `\`${method.parent.name}/${method.name}\``];
  if (commandMethods.includes(method)) names.push(`\`morph ${commandName(method)}\``);
  const answer = `${method.methodKind === "server_streaming" ? "Streams" : "Answers with"} ${messageLink(method.output)}.`;
  return [
    `### ${method.name}`,
    [descriptionOf(method), when, effect === Effect.WRITE && "It is a write.", answer].filter(Boolean).join(" "),
    names.join(" · "),
    fieldsOf(method.input),
    example && `\`\`\`json\n${example}\n\`\`\``,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const others = methods.filter((method) => !agentMethods.includes(method) && !reviewerMethods.includes(method));
const groups = Object.entries({
  "For agents": agentMethods,
  "For reviewers": reviewerMethods,
  "Other operations": others,
});

const parts = [INTRODUCTION];
for (const [title, group] of groups) {
  const index = group.map((method) => [methodLink(method), routesOf(method)]);
  parts.push(`## ${title}`, table(["Operation", "Route"], index), ...group.map(sectionOf));
}
parts.push("## Types");
for (const desc of linked) parts.push(`### Type ${desc.name}`, descriptionOf(desc), fieldsOf(desc));

writeFileSync(new URL("../docs/api.md", import.meta.url), `${parts.filter(Boolean).join("\n\n")}\n`);
