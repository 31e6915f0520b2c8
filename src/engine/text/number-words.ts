// How each language writes counts in words. Only English is written past 99.
import { cardinalText, ordinalText } from "./english-numbers.js";

/** Writes a count, or gives nothing if it has no way to. */
export type Format = (count: number) => string | undefined;

/** Lists of words have spaces between the words, and `_` for a space within one. */
interface Spelling {
  /** The words from one up. Counts past them are made of tens and units. */
  readonly first: string;
  /** The words for twenty to ninety. */
  readonly tens?: string;
  /** How tens `T` and units `U` make one count. */
  readonly compound?: string;
  /** The forms that tens and units take in such a count, if they have others there. */
  readonly compoundTens?: string;
  readonly compoundUnits?: string;
  /** What to replace in the result, in this order. */
  readonly mends?: readonly (readonly [RegExp, string])[];
}

function spelt({
  first,
  tens = "",
  compound = "TU",
  compoundTens = tens,
  compoundUnits = first,
  mends = [],
}: Spelling): Format {
  const wordOf = (list: string, at: number): string | undefined => list.split(" ")[at] || undefined;
  return (count) => {
    const ten = wordOf(count % 10 ? compoundTens : tens, Math.floor(count / 10) - 2);
    const unit = wordOf(compoundUnits, (count % 10) - 1);
    const made = ten && unit ? compound.replace(/[TU]/g, (part) => (part === "T" ? ten : unit)) : ten;
    const word = (wordOf(first, count - 1) ?? made)?.replaceAll("_", " ");
    return word && mends.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), word);
  };
}

/** Ordinals that are listed as far as they are irregular, and after that are cardinals with another ending. */
function fromCardinals(cardinal: Format, first: string, mends: Spelling["mends"]): Format {
  const listed = spelt({ first });
  return (count) =>
    listed(count) ?? spelt({ first: cardinal(count)?.replaceAll(" ", "_") ?? "", mends: mends ?? [] })(1);
}

export interface NumberWords {
  /** What follows the digits of an ordinal, by the category that `Intl.PluralRules` gives it. */
  readonly suffixes?: Readonly<Partial<Record<Intl.LDMLPluralRule, string>>>;
  readonly cardinal?: Format;
  readonly ordinal?: Format;
}

const german = spelt({
  first:
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn",
  tens: "zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig",
  compound: "UundT",
  mends: [[/^einsund/, "einund"]],
});
const dutch = spelt({
  first:
    "een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien zeventien achttien negentien",
  tens: "twintig dertig veertig vijftig zestig zeventig tachtig negentig",
  compound: "UenT",
  mends: [[/^(twee|drie)en/, "$1ën"]],
});
// From seventy on, France, Belgium and Switzerland differ.
const french = spelt({
  first:
    "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept dix-huit dix-neuf",
  tens: "vingt trente quarante cinquante soixante",
  compound: "T-U",
  mends: [[/-un$/, " et un"]],
});
const italian = spelt({
  first:
    "uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove",
  tens: "venti trenta quaranta cinquanta sessanta settanta ottanta novanta",
  mends: [
    [/(?<=nt)[ai](?=uno|otto)/, ""],
    [/(?<=.)tre$/, "tré"],
  ],
});
const RUSSIAN_TENS = "двадцать тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто";
const WITH_STOP = { suffixes: { other: "." } };

/** By the language's ISO 639 code. */
export const NUMBER_WORDS: ReadonlyMap<string, NumberWords> = new Map(
  Object.entries<NumberWords>({
    en: { suffixes: { one: "st", two: "nd", few: "rd", other: "th" }, cardinal: cardinalText, ordinal: ordinalText },
    de: {
      ...WITH_STOP,
      cardinal: german,
      ordinal: fromCardinals(german, "erste zweite dritte vierte fünfte sechste siebte achte", [
        [/ig$/, "igs"],
        [/$/, "te"],
      ]),
    },
    nl: {
      suffixes: { other: "e" },
      cardinal: dutch,
      ordinal: fromCardinals(dutch, "eerste tweede derde vierde vijfde zesde zevende achtste", [
        [/$/, "de"],
        [/igde$/, "igste"],
      ]),
    },
    fr: {
      suffixes: { one: "er", other: "e" },
      cardinal: french,
      ordinal: fromCardinals(french, "premier", [
        [/q$/, "qu"],
        [/f$/, "v"],
        [/e?$/, "ième"],
      ]),
    },
    it: {
      suffixes: { other: "°" },
      cardinal: italian,
      ordinal: fromCardinals(italian, "primo secondo terzo quarto quinto sesto settimo ottavo nono decimo", [
        [/sei$/, "seie"],
        [/tré$/, "tree"],
        [/.$/, "esimo"],
      ]),
    },
    es: {
      suffixes: { other: "º" },
      cardinal: spelt({
        first:
          "uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho " +
          "diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete veintiocho veintinueve",
        tens: "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa",
        compound: "T y U",
      }),
      ordinal: spelt({
        first:
          "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo undécimo duodécimo decimotercero " +
          "decimocuarto decimoquinto decimosexto decimoséptimo decimoctavo decimonoveno",
        tens: "vigésimo trigésimo cuadragésimo quincuagésimo sexagésimo septuagésimo octogésimo nonagésimo",
        compound: "T U",
      }),
    },
    pt: {
      suffixes: { other: "º" },
      // From fourteen on, Portugal and Brazil differ.
      cardinal: spelt({ first: "um dois três quatro cinco seis sete oito nove dez onze doze treze" }),
      ordinal: spelt({
        first:
          "primeiro segundo terceiro quarto quinto sexto sétimo oitavo nono décimo décimo_primeiro décimo_segundo " +
          "décimo_terceiro décimo_quarto décimo_quinto décimo_sexto décimo_sétimo décimo_oitavo décimo_nono",
        tens: "vigésimo trigésimo quadragésimo quinquagésimo sexagésimo septuagésimo octogésimo nonagésimo",
        compound: "T U",
      }),
    },
    ru: {
      suffixes: { other: "-й" },
      cardinal: spelt({
        first:
          "один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать тринадцать четырнадцать " +
          "пятнадцать шестнадцать семнадцать восемнадцать девятнадцать",
        tens: RUSSIAN_TENS,
        compound: "T U",
      }),
      ordinal: spelt({
        first:
          "первый второй третий четвертый пятый шестой седьмой восьмой девятый десятый одиннадцатый двенадцатый " +
          "тринадцатый четырнадцатый пятнадцатый шестнадцатый семнадцатый восемнадцатый девятнадцатый",
        tens: "двадцатый тридцатый сороковой пятидесятый шестидесятый семидесятый восьмидесятый девяностый",
        compoundTens: RUSSIAN_TENS,
        compound: "T U",
      }),
    },
    sv: { suffixes: { one: ":a", other: ":e" } },
    ...Object.fromEntries(
      ["cs", "da", "fi", "hu", "nb", "nn", "no", "pl", "sk", "tr"].map((code) => [code, WITH_STOP]),
    ),
  }),
);

/** The words of the formats that are in one language, whatever the document's. */
export const COUNTING_WORDS = {
  koreanLegal: spelt({
    first: "하나 둘 셋 넷 다섯 여섯 일곱 여덟 아홉 열 열하나 열둘 열셋 열넷 열다섯 열여섯 열일곱 열여덟 열아홉",
    tens: "스물 서른 마흔 쉰 예순 일흔 여든 아흔",
  }),
  hindiCounting: spelt({
    first: "एक दो तीन चार पाँच छः सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस बीस",
  }),
  thaiCounting: spelt({
    first: "หนึ่ง สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ สิบเอ็ด สิบสอง สิบสาม สิบสี่ สิบห้า สิบหก สิบเจ็ด สิบแปด สิบเก้า",
    tens: "ยี่สิบ สามสิบ สี่สิบ ห้าสิบ หกสิบ เจ็ดสิบ แปดสิบ เก้าสิบ",
    compoundUnits: "เอ็ด สอง สาม สี่ ห้า หก เจ็ด แปด เก้า",
  }),
  vietnameseCounting: spelt({
    first:
      "một hai ba bốn năm sáu bảy tám chín mười mười_một mười_hai mười_ba mười_bốn mười_lăm mười_sáu mười_bảy mười_tám mười_chín",
    tens: "hai_mươi ba_mươi bốn_mươi năm_mươi sáu_mươi bảy_mươi tám_mươi chín_mươi",
    compoundUnits: "mốt hai ba bốn lăm sáu bảy tám chín",
    compound: "T U",
  }),
} satisfies Record<string, Format>;
