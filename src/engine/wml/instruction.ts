/** A field's code, parsed. */
export interface Instruction {
  /** The first word in capitals, such as `REF`. */
  readonly type: string;
  /** The first argument that belongs to no switch: the bookmark of a `REF`, or the address of a `HYPERLINK`. */
  readonly target: string | undefined;
  /** In lower case, without their backslashes. */
  readonly switches: readonly string[];
  /** Every token that is not a switch, without its quotes. */
  readonly words: readonly string[];
}

const TOKEN = /"([^"\\]*(?:\\.[^"\\]*)*)"?|\\(.)|([^\s"\\]+)/gs;

/** The switches that take an argument: those of every field, and those of the fields whose target is used. */
const GENERAL_SWITCHES = "*#@";

const VALUE_SWITCHES: Readonly<Record<string, string>> = { HYPERLINK: "lot", REF: "d" };

export function parseInstruction(code: string): Instruction {
  const switches: string[] = [];
  const words: string[] = [];
  let type = "";
  let target: string | undefined;
  let isSwitchValue = false;
  for (const [, quoted, name, bare] of code.matchAll(TOKEN)) {
    if (name !== undefined) {
      switches.push(name.toLowerCase());
      isSwitchValue = (GENERAL_SWITCHES + (VALUE_SWITCHES[type] ?? "")).includes(name.toLowerCase());
      continue;
    }
    const word = bare ?? (quoted as string).replace(/\\(["\\])/g, "$1");
    if (words.push(word) === 1) type = word.toUpperCase();
    else if (!isSwitchValue) target ??= word;
    isSwitchValue = false;
  }
  return { type, target, switches, words };
}
