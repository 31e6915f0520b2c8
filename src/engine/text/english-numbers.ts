const units = (
  "zero one two three four five six seven eight nine ten eleven twelve " +
  "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split(" ");
const tens = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const irregularOrdinals: Readonly<Record<string, string>> = {
  one: "first",
  two: "second",
  three: "third",
  five: "fifth",
  eight: "eighth",
  nine: "ninth",
  twelve: "twelfth",
};

function words(count: number): string {
  if (count < 20) return units[count] as string;
  const size = count < 100 ? 10 : count < 1000 ? 100 : 1000;
  const [whole, rest] = [Math.floor(count / size), count % size];
  const head = size === 10 ? (tens[whole - 2] as string) : `${words(whole)} ${size === 100 ? "hundred" : "thousand"}`;
  return rest === 0 ? head : `${head}${size === 10 ? "-" : " "}${words(rest)}`;
}

/** `twenty-one`. */
export function cardinalText(count: number): string {
  return words(count);
}

/** `twenty-first`. */
export function ordinalText(count: number): string {
  return words(count).replace(/\w+$/, (last) => irregularOrdinals[last] ?? `${last.replace(/y$/, "ie")}th`);
}
