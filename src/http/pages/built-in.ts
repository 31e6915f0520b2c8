import { readdirSync, readFileSync } from "node:fs";
import type { DescMethod } from "@bufbuild/protobuf";
import { givesFile, isCatalog } from "../../rpc/contract.js";
import { agentMethods, commandName, exampleRequestOf, findTool } from "../../tools/catalog.js";
import { toCommand } from "../../tools/command.js";
import { purposeOf } from "../../tools/help.js";
import { formOf, type ToolRule } from "./tool-rules.js";

export interface ServedPage {
  readonly content: string | Uint8Array;
  readonly type: string;
  readonly tools: readonly ToolRule[];
}

export const MARKDOWN = "text/markdown; charset=utf-8";
export const OUR_README = "/morph/README.md";

/** A line such as `{{command replace}}` stands for that operation's section, and declares it as a tool of the page. */
const SECTION = /^\{\{command (\S+)\}\}$/gm;
/** Stands for the operations that no page has placed, so that a new one is never missing. */
const OTHERS = "{{other commands}}";

const directory = new URL("text/", import.meta.url);
const sources = new Map(readdirSync(directory).map((name) => [name, readFileSync(new URL(name, directory), "utf8")]));

/** The catalog is far longer than a command's help, which says the same. */
export const pageMethods = agentMethods.filter((method) => !isCatalog(method));

function placedIn(source: string): DescMethod[] {
  return [...source.matchAll(SECTION)].map(([, name]) => findTool(name as string, pageMethods));
}

const placed = new Set([...sources.values()].flatMap(placedIn));
const others = pageMethods.filter((method) => !placed.has(method));

function sectionOf(method: DescMethod): string {
  const command = [
    ...toCommand(method, exampleRequestOf(method)),
    ...(givesFile(method, exampleRequestOf(method)) ? ["--base64"] : []),
  ];
  const example = `{"command": [${command.map((argument) => JSON.stringify(argument)).join(", ")}]}`;
  return `### ${commandName(method)}\n\n${purposeOf(method)}\n\n\`\`\`json\n${example}\n\`\`\``;
}

function toPage(name: string, source: string): ServedPage & { readonly content: string } {
  const isReadme = name === "README.md";
  const own = [...placedIn(source), ...(source.includes(OTHERS) ? others : [])];
  const commands = isReadme ? ["--help", ...pageMethods.map(commandName)] : own.map(commandName);
  const tools = commands.map((command) => ({ elements: ["morph", command], isLocked: false }));
  const frontmatter = tools[0] ? `---\ntools:\n${tools.map((tool) => `  - ${formOf(tool)}\n`).join("")}---\n\n` : "";
  const body = source
    .replace(SECTION, (_, command: string) => sectionOf(findTool(command, pageMethods)))
    .replace(OTHERS, () => others.map(sectionOf).join("\n\n"))
    .replace("{{other names}}", () => others.map(commandName).join(", "));
  return { content: frontmatter + body, type: MARKDOWN, tools };
}

const pages = new Map([...sources].map(([name, source]) => [name.toLowerCase(), toPage(name, source)]));

/** One of our own pages, by its file's name in any letter case. */
export function builtInPage(name: string, baseUrl: string): ServedPage | undefined {
  const page = pages.get(name.toLowerCase());
  return page && { ...page, content: page.content.replaceAll("{{url}}", () => baseUrl) };
}
