// Advice is written once, with REST's routes and field names. Here it is put into the words of any other caller.
import type { DescField, DescMessage, DescMethod } from "@bufbuild/protobuf";
import { MorphError } from "../errors/morph-error.js";
import { isObject, type JsonObject } from "../json/entries.js";
import { jsonSlotsOf } from "../json/json-schema.js";
import { routes } from "../rpc/contract.js";
import { memoize } from "../rpc/memoize.js";

/** How one kind of caller names things. */
export interface Dialect {
  /** `called` is the operation that the advice answers, if one was named. */
  operation(method: DescMethod, called?: DescMethod): string;
  /** A field of a request. Without this, fields keep their names. */
  field?(field: DescField): string;
  /** Any other rewording of a message or of advice. */
  wording?(text: string): string;
}

/** A field that REST calls by another word, as `phrase` for `old_text`, is named as the contract has it. */
export const rpcDialect: Dialect = {
  operation: ({ parent, name }) => `${parent.name}.${name}`,
  field: ({ name, jsonName, localName }) => (jsonName === localName ? jsonName : name),
};

/** The fields of answers that hold advice. No other text is reworded, as it may be the document's. */
const ADVICE_FIELDS = new Set(["warnings", "nextAction", "notChecked", "targeting", "headline"]);

/** Quoted words are the caller's or the document's, so they are matched only to be passed over. */
const QUOTED = /"[^"]*"|“[^”]*”/.source;
const ROUTE = new RegExp(`${QUOTED}|(?:\\b(GET|POST) )?(?<![\\w/.:-])(/[a-z][a-z/-]*[a-z])(?![\\w/]|\\.\\w)`, "g");
/** A name in camel case or in backticks, or a plain word where only a field can stand, as `cursor` in "without cursor,". */
const FIELD = new RegExp(
  [
    QUOTED,
    /(?<![\w.[-])([a-z]+[A-Z]\w*)(?![\w[(]|\.\w)/.source,
    /`([a-z]\w*)`/.source,
    /(?<=\b(?:[Ss]end|with|without|[Ll]eave out|a larger) )([a-z]+)(?=[,.:] |\.$| "| (?:as|from|with|and|or)\b)/.source,
  ].join("|"),
  "g",
);

/** A field of a request, by its name in JSON or by the name that the engine knows it by. */
function fieldNamed(name: string, among: readonly DescMethod[]): DescField | undefined {
  const fields = among.flatMap(({ input }) => jsonSlotsOf(input).map(({ field }) => field));
  return fields.find(({ jsonName }) => jsonName === name) ?? fields.find(({ localName }) => localName === name);
}

/** Names the operations in a text, and their fields and those of `called`, as this caller does. */
export function reword(text: string, dialect: Dialect, called?: DescMethod): string {
  const named = called ? [called] : [];
  const withOperations = text.replace(ROUTE, (match, verb: string | undefined, path: string, at: number) => {
    const method = routes.find((route) => route.path === path && (verb ?? route.verb) === route.verb)?.method;
    if (!method) return match;
    named.push(method);
    const name = dialect.operation(method, called);
    return at === 0 || text.endsWith(". ", at) ? name.replace(/^the /, "The ").replace(/^a /, "A ") : name;
  });
  const withFields = withOperations.replace(FIELD, (match, camel?: string, ticked?: string, plain?: string) => {
    const field = dialect.field && fieldNamed(camel ?? ticked ?? plain ?? "", named);
    return field && dialect.field ? match.replace(/\w+/, dialect.field(field)) : match;
  });
  return dialect.wording?.(withFields) ?? withFields;
}

/** A failure in the caller's words. Its message may quote anything, so only the field that it starts with is renamed. */
export function inCallersWords(thrown: unknown, dialect: Dialect, called?: DescMethod): MorphError {
  const failure = MorphError.from(thrown);
  const { field: name = "" } = failure.detail;
  const field = called && failure.message.startsWith(`${name} `) ? fieldNamed(name, [called]) : undefined;
  const message = field && dialect.field ? dialect.field(field) + failure.message.slice(name.length) : failure.message;
  return MorphError.fromPlain({
    ...failure.toPlain(),
    message: dialect.wording?.(message) ?? message,
    nextAction: reword(failure.nextAction, dialect, called),
  });
}

/** The fields of a message that are advice, or that hold some. */
const adviceFieldsOf = memoize((desc: DescMessage): DescField[] => {
  const holdsAdvice = ({ jsonName, message }: DescField, around: readonly DescMessage[]): boolean =>
    message
      ? !around.includes(message) && message.fields.some((field) => holdsAdvice(field, [...around, message]))
      : ADVICE_FIELDS.has(jsonName);
  return desc.fields.filter((field) => holdsAdvice(field, [desc]));
});

/** An answer, as JSON or as a message, with its warnings and other advice in the caller's words. */
export function answerInCallersWords<Answer extends object>(
  answer: Answer,
  dialect: Dialect,
  called: DescMethod,
): Answer {
  const inValue = (desc: DescMessage | undefined, value: unknown): unknown => {
    if (typeof value === "string") return reword(value, dialect, called);
    if (Array.isArray(value)) return value.map((item) => inValue(desc, item));
    if (!desc || !isObject(value)) return value;
    const copy: JsonObject = { ...value };
    for (const { jsonName, message } of adviceFieldsOf(desc)) {
      if (value[jsonName]) copy[jsonName] = inValue(message, value[jsonName]);
    }
    return copy;
  };
  return inValue(called.output, answer) as Answer;
}
