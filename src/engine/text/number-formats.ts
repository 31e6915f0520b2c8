// The number formats of ECMA-376 17.18.59.
import { cached } from "./cached.js";
import { capitalised } from "./letter-case.js";
import { COUNTING_WORDS, type Format, NUMBER_WORDS } from "./number-words.js";

/** Word counts no higher, and some formats grow with the count. */
const highestCount = 32_767;

/** One sign for each count, as far as the signs go. */
const signs =
  (all: string): Format =>
  (count) =>
    all[count - 1];

/** Signs that begin again after the last. */
const cycle =
  (all: string | readonly string[]): Format =>
  (count) =>
    all[(count - 1) % all.length];

/** After `z` come `aa` and `bb`. After thirty of a letter, Word begins again. */
const letters =
  (all: string | readonly string[]): Format =>
  (count) =>
    cycle(all)(count)?.repeat((Math.floor((count - 1) / all.length) % 30) + 1);

const digits =
  (all: string): Format =>
  (count) =>
    String(count).replace(/\d/g, (digit) => all.charAt(Number(digit)));

const padded =
  (width: number): Format =>
  (count) =>
    String(count).padStart(width, "0");

const upper =
  (format: Format): Format =>
  (count) =>
    format(count)?.toUpperCase();

/** Numerals whose values add up, the largest first. */
const additive =
  (numerals: readonly string[], values: readonly number[]): Format =>
  (count) => {
    let rest = count;
    const written = values.map((value, index) => {
      const times = Math.floor(rest / value);
      rest %= value;
      return numerals[index]?.repeat(times);
    });
    return written.join("") || undefined;
  };

/**
 * East Asian counting, where each digit is followed by the sign of its place. `tidy` drops the signs that are not
 * written.
 */
const counting =
  (numerals: string, places: string, tidy: (text: string) => string): Format =>
  (count) => {
    const parts = [...String(count)].map((digit, index, all) =>
      digit === "0" ? "0" : digit + places.charAt(all.length - index - 2),
    );
    const text = tidy(
      parts
        .join("")
        .replace(/(?<=.)0+$/, "")
        .replace(/0+/g, "0"),
    );
    return text.replace(/\d/g, (digit) => numerals.charAt(Number(digit)));
  };

const roman = additive(
  "m cm d cd c xc l xl x ix v iv i".split(" "),
  [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1],
);
// Fifteen and sixteen are written as nine and six or seven.
const hebrew = additive(
  "ת ש ר ק צ פ ע ס נ מ ל כ יט יח יז טז טו י ט ח ז ו ה ד ג ב א".split(" "),
  [400, 300, 200, 100, 90, 80, 70, 60, 50, 40, 30, 20, 19, 18, 17, 16, 15, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1],
);
const latin = letters("abcdefghijklmnopqrstuvwxyz");
const russian = letters("абвгдежзиклмнопрстуфхцчшщыэюя");
const greek = letters("αβγδεζηθικλμνξοπρστυφχψω");
const hebrewLetter = cycle("אבגדהוזחטיכלמנסעפצקרשת");
const turkish = letters("abcçdefgğhıijklmnoöprsştuüvyz");
const [STEMS, BRANCHES] = ["甲乙丙丁戊己庚辛壬癸", "子丑寅卯辰巳午未申酉戌亥"];
export const HAN_DIGITS = "〇一二三四五六七八九";
const bareTen = (text: string): string => text.replace(/^1十/, "十");
const bareUnits = (text: string): string => text.replace(/(?<=.)0|1(?=[十百千십백천])/g, "");
const chinese = counting(HAN_DIGITS, "十百千万", bareTen);
const chineseToHundred: Format = (count) => (count < 100 ? chinese(count) : digits("○一二三四五六七八九")(count));
const fullWidth = digits("０１２３４５６７８９");
const circled = signs("①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳");

const formats = new Map<string, Format>(
  Object.entries({
    none: () => "",
    bullet: () => "",
    decimal: String,
    decimalHalfWidth: String,
    decimalZero: padded(2),
    "001, 002, 003, ...": padded(3),
    "0001, 0002, 0003, ...": padded(4),
    "00001, 00002, 00003, ...": padded(5),
    numberInDash: (count: number) => `- ${count} -`,
    hex: upper((count) => count.toString(16)),
    lowerRoman: roman,
    upperRoman: upper(roman),
    lowerLetter: latin,
    upperLetter: upper(latin),
    chicago: letters("*†‡§"),
    russianLower: russian,
    russianUpper: upper(russian),
    "α, β, γ, ...": greek,
    "Α, Β, Γ, ...": upper(greek),
    "a, ç, ĝ, ...": turkish,
    "A, Ç, Ĝ, ...": (count: number) => turkish(count)?.toLocaleUpperCase("tr"),
    hebrew1: hebrew,
    hebrew2: (count: number) => hebrewLetter(count) && "ת".repeat(Math.floor((count - 1) / 22)) + hebrewLetter(count),
    arabicAlpha: letters("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
    arabicAbjad: letters("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
    hindiNumbers: digits("०१२३४५६७८९"),
    // In Word these two have each other's letters.
    hindiVowels: letters("कखगघङचछजझञटठडढणतथदधन\u0929पफबभमयर\u0931लळ\u0934वशषसह"),
    hindiConsonants: letters([..."अआइईउऊऋऌऍऎएऐऑऒओऔ", "अं", "अः"]),
    thaiNumbers: digits("๐๑๒๓๔๕๖๗๘๙"),
    thaiLetters: letters("กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ"),
    decimalFullWidth: fullWidth,
    decimalFullWidth2: fullWidth,
    decimalEnclosedCircle: circled,
    decimalEnclosedCircleChinese: circled,
    decimalEnclosedParen: signs("⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇"),
    decimalEnclosedFullstop: signs("⒈⒉⒊⒋⒌⒍⒎⒏⒐⒑⒒⒓⒔⒕⒖⒗⒘⒙⒚⒛"),
    ideographDigital: digits(HAN_DIGITS),
    ideographEnclosedCircle: signs("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
    ideographTraditional: signs(STEMS),
    ideographZodiac: signs(BRANCHES),
    ideographZodiacTraditional: (count: number) => cycle(STEMS)(count)?.concat(cycle(BRANCHES)(count) as string),
    ideographLegalTraditional: counting("零壹貳參肆伍陸柒捌玖", "拾佰仟萬", String),
    chineseCounting: chineseToHundred,
    chineseCountingThousand: chinese,
    chineseLegalSimplified: counting("零壹贰叁肆伍陆柒捌玖", "拾佰仟萬", String),
    taiwaneseCounting: chineseToHundred,
    taiwaneseCountingThousand: counting("零一二三四五六七八九", "十百千萬", bareTen),
    taiwaneseDigital: digits("○一二三四五六七八九"),
    japaneseCounting: counting(HAN_DIGITS, "十百千万", bareUnits),
    japaneseDigitalTenThousand: digits(HAN_DIGITS),
    japaneseLegal: counting("〇壱弐参四伍六七八九", "拾百阡萬", bareUnits),
    aiueo: cycle("ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉﾊﾋﾌﾍﾎﾏﾐﾑﾒﾓﾔﾕﾖﾗﾘﾙﾚﾛﾜｦﾝ"),
    aiueoFullWidth: cycle(
      "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
    ),
    iroha: cycle("ｲﾛﾊﾆﾎﾍﾄﾁﾘﾇﾙｦﾜｶﾖﾀﾚｿﾂﾈﾅﾗﾑｳヰﾉｵｸﾔﾏｹﾌｺｴﾃｱｻｷﾕﾒﾐｼヱﾋﾓｾｽﾝ"),
    irohaFullWidth: cycle(
      "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
    ),
    ganada: cycle("가나다라마바사아자차카타파하"),
    chosung: cycle("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
    koreanDigital: digits("영일이삼사오육칠팔구"),
    koreanDigital2: digits("零一二三四五六七八九"),
    koreanCounting: counting("영일이삼사오육칠팔구", "십백천만", bareUnits),
  }),
);

const ordinalRules = new Map<string, Intl.PluralRules>();

function ordinalDigits(count: number, language: string): string | undefined {
  const suffixes = NUMBER_WORDS.get(language)?.suffixes;
  if (!suffixes) return undefined;
  const rules = cached(ordinalRules, language, () => new Intl.PluralRules(language, { type: "ordinal" }));
  return `${count}${suffixes[rules.select(count)] ?? suffixes.other}`;
}

/** The formats that need words. Where one gives nothing, Word shows something that Morph does not know. */
const worded = new Map<string, (count: number, language: string) => string | undefined>(
  Object.entries({
    ...COUNTING_WORDS,
    ordinal: ordinalDigits,
    cardinalText: (count: number, language: string) =>
      capitalised(NUMBER_WORDS.get(language)?.cardinal?.(count) ?? "") || undefined,
    ordinalText: (count: number, language: string) =>
      capitalised(NUMBER_WORDS.get(language)?.ordinal?.(count) ?? "") || undefined,
  }),
);

/** The format that a `w:numFmt` means. A custom one is named by a sample of its first counts, such as `i, ii, iii, ...`. */
export function knownFormat(name: string): string | undefined {
  if (formats.has(name) || worded.has(name)) return name;
  const sampleOf = (format: string): string =>
    `${[1, 2, 3].map((count) => formatCount(count, format)).join(", ")}, ...`;
  return name.endsWith("...")
    ? [...formats.keys(), ...worded.keys()].find((each) => sampleOf(each) === name)
    : undefined;
}

/** A count as Word shows it in a format and a language such as `de-CH`, or nothing if Morph cannot be sure of that. */
export function writeCount(count: number, format: string, language = "en"): string | undefined {
  if (count < 0 || count > highestCount) return String(count);
  const write = formats.get(format);
  // Word falls back on Arabic numerals where a format has no sign.
  if (write) return write(count) ?? String(count);
  return worded.get(format)?.(count, language.toLowerCase().replace(/[-_].*/s, ""));
}

/** The same, but in Arabic numerals where Morph cannot be sure. */
export function formatCount(count: number, format: string): string {
  return writeCount(count, format) ?? String(count);
}
