import { isCatalog } from "../rpc/contract.js";
import { clipName, kebabCase } from "../rpc/spelling.js";
import type { Dialect } from "./advice.js";
import { commandName } from "./catalog.js";

export function flagOf(name: string): string {
  return `--${kebabCase(name)}`;
}

/** How the reader of requests speaks of a key that it does not know. Within JSON, a key is still a field. */
const UNKNOWN_KEY = /Unknown field "([\w-]+)"\.(?: Did you mean "(\w+)"\?)?/g;

/** On a page and in a shell, operations are commands and fields are flags. */
export const commandDialect: Dialect = {
  operation(method, called) {
    if (!isCatalog(method)) return `morph ${commandName(method)}`;
    return called ? `morph ${commandName(called)} --help` : "morph --help";
  },
  field: ({ jsonName }) => flagOf(jsonName),
  wording: (text) => text.replace(UNKNOWN_KEY, (_, name: string, meant?: string) => unknownFlagMessage(name, meant)),
};

export function unknownFlagMessage(name: string, meant: string | undefined): string {
  return `Unknown flag --${clipName(name)}.${meant ? ` Did you mean ${flagOf(meant)}?` : ""}`;
}
