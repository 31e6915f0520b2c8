import { parseArgs } from "node:util";
import { type DescField, type DescMethod, ScalarType } from "@bufbuild/protobuf";
import { UploadRequestSchema } from "../../gen/morph/v1/session_pb.js";
import { MorphError } from "../errors/morph-error.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { jsonSlotsOf } from "../json/json-schema.js";
import { acceptedKeysOf, layoutOf, namesOf } from "../json/layout.js";
import { nestKeys } from "../json/parse-form.js";
import { parseJson } from "../json/parse-json.js";
import { isWordFileName } from "../ooxml/file-names.js";
import { isStrict } from "../rpc/contract.js";
import { clipName, foldName, nearestName } from "../rpc/spelling.js";
import { commandName } from "./catalog.js";
import { flagOf, unknownFlagMessage } from "./command-dialect.js";

/** Options that are not fields of the request, in the form that `parseArgs` takes. */
export type OwnOptions = Readonly<Record<string, { readonly type: "string" | "boolean"; readonly short?: string }>>;

/** The arguments of `morph <operation>`, sorted. */
export interface Command {
  /** The request as a REST body. Its values are read and checked as any other body's are. */
  readonly body: JsonObject;
  readonly options: Readonly<Record<string, string | undefined>>;
  readonly operands: string[];
}

const INLINE_JSON = /^\s*(\{\s*["}]|\[\s*\{)/;
const TRUTH = /^(true|false)$/i;

export function isSwitch(field: DescField | undefined): boolean {
  return field?.fieldKind === "scalar" && field.scalar === ScalarType.BOOL;
}

export function misuse(method: DescMethod, message: string, nextAction?: string): MorphError {
  return new MorphError("VALIDATION", message, {
    nextAction: nextAction ?? `morph ${commandName(method)} --help lists what it takes.`,
  });
}

/** Any spelling that REST takes for a field is a flag: `--old-text`, `--oldText`, `--user.username`. */
export function parseCommand(method: DescMethod, args: readonly string[], own: OwnOptions): Command {
  const fieldOf = (name: string): DescField | undefined =>
    jsonSlotsOf(method.input).find(({ keys }) => keys.includes(foldName(name)))?.field;
  const nameOf = (name: string): string => fieldOf(name)?.jsonName ?? name;
  const isNegation = (name: string): boolean => name.startsWith("no-") && isSwitch(fieldOf(name.slice(3)));
  const names = args.flatMap((arg) => /^--([^=]+)/.exec(arg)?.[1] ?? []);
  const types = names.map((name) => [
    name,
    { type: isSwitch(fieldOf(name)) || isNegation(name) ? "boolean" : "string" },
  ]);
  const declared: OwnOptions = { ...Object.fromEntries(types), ...own };
  const { tokens } = parseArgs({ args: [...args], options: declared, strict: false, tokens: true });

  const fields: [string, string][] = [];
  const options: Record<string, string> = {};
  const operands: string[] = [];
  let switchAt = Number.NaN;
  for (const token of tokens) {
    if (token.kind === "positional") {
      const last = fields.at(-1);
      if (last && token.index === switchAt + 1 && TRUTH.test(token.value)) last[1] = token.value;
      else operands.push(token.value);
    } else if (token.kind === "option") {
      const { name, rawName, value, inlineValue } = token;
      if (!Object.hasOwn(declared, name)) throw misuse(method, `Unknown flag ${clipName(rawName)}.`);
      // Otherwise a forgotten value would put the next flag into the contract.
      const tookFlag = !inlineValue && /^(--[a-z][\w.-]*(=|$)|-o$)/i.test(value ?? "");
      const lacksValue = declared[name]?.type === "string" && (value === undefined || tookFlag);
      const isKnown = Object.hasOwn(own, name) || isNegation(name) || isKnownKey(method, name);
      // A read only warns of an unknown flag, unless that may be a switch, which has taken the next argument.
      if (!isKnown && (isStrict(method) || lacksValue || isWordFileName(value ?? "")))
        throw unknownFlag(method, name, own);
      if (lacksValue) {
        throw misuse(
          method,
          `${clipName(rawName)} needs a value. One that starts with dashes is written ${clipName(rawName)}=VALUE.`,
        );
      }
      if (Object.hasOwn(own, name)) options[name] = value ?? "true";
      else if (isNegation(name)) fields.push([nameOf(name.slice(3)), "false"]);
      else {
        const [key = name, ...inner] = name.split(".");
        fields.push([[nameOf(key), ...inner].join("."), value ?? "true"]);
        if (value === undefined) switchAt = token.index;
      }
    }
  }
  const inline = operands.filter((operand) => INLINE_JSON.test(operand));
  const body = Object.assign({}, ...inline.map((text) => bodyFromJson(method, text)), nestKeys(fields));
  return { body: withUserId(method, body), options, operands: operands.filter((each) => !inline.includes(each)) };
}

/** A list stands for the request's one list of objects, such as a plan's steps. */
export function bodyFromJson(method: DescMethod, text: string): JsonObject {
  const json = parseJson(text);
  const list = method.input.fields.find((field) => field.fieldKind === "list" && field.message);
  if (Array.isArray(json) && list) return { [list.jsonName]: json };
  if (!isObject(json)) throw misuse(method, "The JSON must be an object with the fields of the request.");
  return json;
}

/** An upload needs an id beside the author's name, and `--user NAME` gives both. */
function withUserId(method: DescMethod, body: JsonObject): JsonObject {
  const { user } = body;
  if (method.input !== UploadRequestSchema || typeof user !== "string" || INLINE_JSON.test(user)) return body;
  return { ...body, user: { userid: user, username: user } };
}

/** The command that sends this body. */
export function toCommand(method: DescMethod, body: JsonObject): string[] {
  const flags = Object.entries(body).flatMap(([key, value]) => {
    if (value === true) return [flagOf(key)];
    return [flagOf(key), typeof value === "string" ? value : JSON.stringify(value)];
  });
  return ["morph", commandName(method), ...flags];
}

/** Whether the request takes this key, or refuses it with advice of its own. */
function isKnownKey({ input }: DescMethod, name: string): boolean {
  const key = foldName(name.split(".")[0] as string);
  return acceptedKeysOf(input).has(key) || layoutOf(input).forbidden.some(({ path }) => path[0] === key);
}

function unknownFlag(method: DescMethod, name: string, own: OwnOptions): MorphError {
  const meant = nearestName(name, [...namesOf(method.input), ...Object.keys(own)]);
  const fix = meant ? `Rename it to ${flagOf(meant)}` : "Remove it";
  return new MorphError("VALIDATION", unknownFlagMessage(name, meant), {
    detail: { field: clipName(name), suggestion: meant && flagOf(meant) },
    nextAction: `${fix}, and send again. Nothing was changed. morph ${commandName(method)} --help lists the flags.`,
  });
}

/** 2 for a command that is wrong in itself, 75 (EX_TEMPFAIL) for one that may work later, and otherwise 1. */
export function exitCodeOf({ code, retryable }: MorphError): number {
  if (retryable) return 75;
  return code === "VALIDATION" || code === "UNKNOWN_ROUTE" ? 2 : 1;
}
