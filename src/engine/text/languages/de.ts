import type { Language } from "./language.js";

export const GERMAN: Language = {
  code: "de",
  name: "German",
  commonWords: "der die und ist nicht mit von für dem eine einer werden wird zu zur auf im oder sind bei",

  // Clauses and schedules
  outline: {
    clauses:
      "§/§§ paragraph/paragraphen/paragraf/paragrafen artikel/artikels/artikeln/art. ziffer/ziffern/ziff. klausel/klauseln punkt/punkte/punkten/pkt.",
    subclauses: "absatz/absätze/absätzen/absatzes/abs. nummer/nummern/nr. buchstabe/buchstaben/buchst./lit.",
    attachments: "anlage/anlagen anhang/anhänge/anhängen/anhangs/anhanges beilage/beilagen",
    parts: "teil/teile/teilen/teils abschnitt/abschnitte/abschnitten/abschnitts kapitel/kapiteln/kapitels",
    numberSigns: "nr.",
    ordinalEndings: "e er es en em",
    links: "der des von zu zur zum in im dieses vertrags vertrages",
    contents: "inhaltsverzeichnis|inhaltsübersicht|inhalt|gliederung",
    page: "seite",
    continued: "fortsetzung",
    closings: [
      /(?:\p{sc=Latin}+ )?unterschriften\W*$/u,
      /zu urkund dessen/u,
      /unterschriftenseite/u,
      /mit freundlichen grü/u,
    ],
    signatureLines: [
      /unterschrift/u,
      /ort, datum/u,
      /[\p{sc=Latin}_. ]{2,30}, den [\d_.[]/u,
      /für (?:den|die) [\p{sc=Latin} ()]{3,40}:\s*$/u,
    ],
  },

  // Citations
  references: {
    and: String.raw`und/oder|und|oder|sowie|bzw\.|i\. ?v\. ?m\.|in verbindung mit`,
    through: "bis",
    of: "des",
    in: "der|zum|zur|im",
    determiners: "jeweiligen|geltenden|genannten|allgemeinen",
    said: "(?:vor)?genannten?|besagten?",
    own: "diese[smnr]?|vorliegenden?",
    there: String.raw`a\. ?a\. ?o\.|ebenda|desselben gesetzes`,
    asides: String.raw`ff?\.|(?:satz|s\.|sätze|halbsatz|hs\.|alt\.|var\.|uabs\.) ?\d+(?:(?:,| und| bis) \d+)*|[an]\. ?f\.`,
    laws: String.raw`\p{sc=Latin}*(?:gesetz(?:es|buch(?:e?s)?)?|ordnung|richtlinie|übereinkommens?|verfassung)`,
    lawAbbreviations: "[A-Z][A-Za-zÄÖÜäöü]{0,10}(?:G|GB|VO|[A-Za-z]V|[a-zP]O)|DS-GVO|VOB/[ABC]|HOAI|AO|OR",
    documents: String.raw`\p{sc=Latin}*(?:vertr[aä]g(?:e?s|e)?|vereinbarung|bedingungen|satzung|urkunde)|nachtrag(?:e?s)?|agb`,
    amends:
      "(?:wird|werden) (?:wie folgt (?:geändert|ergänzt|neu ?gefasst|ersetzt)|(?:ersatzlos )?gestrichen)|erhält folgende[n]? (?:fassung|wortlaut)",
    agreement: "vertrag(?:e?s)?|vereinbarung",
    lawWord: "artikel",
    units: String.raw`\p{sc=Latin}*tagen?|wochen?|monaten?|jahren?|stunden?|prozent|euro?`,
    directions: "oben/unten vorstehend/nachstehend",
    capitalisesNouns: true,
    leadingDirections: "vorstehend/nachstehend vorangehend/nachfolgend oben/unten",
  },

  // Defined terms
  terms: {
    articles: "der |die |das |den |eine? ",
    means: String.raw`(?:bedeute[tn]|bezeichne[tn]|mein(?:t|en)|im Sinne diese[rs] \p{sc=Latin}+ (?:ist|sind)|i\.\s?S\.\s?d\. \p{sc=Latin}+ (?:ist|sind))(?!\p{sc=Latin})`,
    points: String.raw`(?:ha(?:t|ben) die [^.;]{0,50}?Bedeutung|wie in)(?!\p{sc=Latin})`,
    adds: String.raw`umfass(?:t|en)\b`,
    asides: "im|in|für",
    theTerm: "Begriffe? ",
    notTerms: "Dies|Diese[rs]?|Das|Es",
    possessives: "",
    is: String.raw`(?:ist|sind)\b`,
    names: "(?:gemeinsam|zusammen|einzeln|jeweils)(?: auch)?(?: als)?",
    hereinafter:
      "(?:nachfolgend|nachstehend|im Folgenden|im Weiteren|fortan)(?: (?:auch|kurz|gemeinsam|zusammen|einzeln|als))*:?",
    endsName: "genannt|bezeichnet",
    deems: "(?:gilt|gelten) als",
    leads: "auch|kurz|jeweils|als",
    mentions: String.raw`z\.\s?B|d\.\s?h|Begriff|Wort|Überschrift`,
    joins: String.raw`oder|und|bzw\.`,
    links: "der|des|für|und",
    glossary: "Begriff(?:e|sbestimmung(?:en)?)|Definition(?:en)?",
    term: "Begriff",
    meaning: "Bedeutung|Definition",
    announces: "folgenden? (?:Bedeutung|Definitionen|Begriffe)",
    inflections: [
      [/$/, "s"],
      [/$/, "es"],
      [/$/, "e"],
      [/$/, "n"],
      [/$/, "en"],
      [/e?n$|e$/, ""],
      [/e(?= )/, "en"],
      [/e(?= )/, "er"],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: String.raw`(?:Bearbeitungs|Ausfüll|Redaktions)hinweis|Anmerkung (?:des|für den) \p{sc=Latin}+`,
    instruction: String.raw`(?:Hinweis|Anmerkung|Anm\.)\s*:|(?:Nicht|Un)zutreffendes|(?:bitte |ggf\. )streichen|nur (?:aufnehmen|verwenden)`,
    imperative: String.raw`(?:bitte )?(?:streichen|prüfen)\b`,
    prompt: String.raw`(?:bitte )?(?:einfügen|ergänzen|eintragen|angeben|Name|Beschreibung)\b`,
    settled: String.raw`entfällt|entfallen|gestrichen|bleibt frei|Unterschrift(?:en|enseiten?) folg\w+`,
    undecided: String.raw`N\.\s?N\.`,
    yesOrNo: "ja|nein",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: "null=0 ein=1 eine=1 einem=1 einen=1 einer=1 eines=1 zwo=2 dreissig=30",
      ordinal: "",
      scale: "hundert=100 tausend=1e3 million=1e6 millionen=1e6 mio.=1e6 milliarde=1e9 milliarden=1e9",
      part: "halb=2 drittel=3 viertel=4 fünftel=5 zehntel=10",
      article: "",
      and: "und",
      point: "komma",
      of: "",
      cents: "cent=0.01 rappen=0.01",
      unit: "euro franken dollar in_worten i.w.",
      percent: "prozent vom_hundert v.h.",
      period: `stunde=1 stunden=1 tag=2 tage=2 tagen=2 werktage=2 werktagen=2 woche=3 wochen=3 monat=4 monate=4
               monaten=4 jahr=5 jahre=5 jahren=5`,
    },
    signs: "unterschrift(?:en)?|unterzeichnet|stempel|gez|ort, datum",
    signer: "name|funktion|position|datum|ort|den|zeuge",
    formTitle: "muster|formular|vorlage",
    borrows: "",
  },

  // Quotation marks
  quotes: { pair: "„“" },
};
