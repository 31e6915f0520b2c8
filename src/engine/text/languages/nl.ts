import type { Language } from "./language.js";

export const DUTCH: Language = {
  code: "nl",
  name: "Dutch",
  commonWords: "van het een voor zijn niet op wordt worden aan deze bij",

  // Clauses and schedules
  outline: {
    clauses: "artikel/artikelen/art. clausule/clausules",
    subclauses: "lid/leden sub onder paragraaf/paragrafen onderdeel/onderdelen",
    attachments: "bijlage/bijlagen aanhangsel/aanhangsels",
    parts: "deel/delen hoofdstuk/hoofdstukken afdeling/afdelingen",
    numberSigns: "nr.",
    ordinalSigns: "e",
    links: "van bij in de het deze overeenkomst",
    contents: "inhoudsopgave|inhoud",
    page: "pagina",
    continued: "vervolg",
    closings: [
      /aldus (?:overeengekomen|opgemaakt|ondertekend|getekend|in \p{sc=Latin}+voud)/u,
      /ondertekening\W*$/u,
      /ten blijke waarvan/u,
      /met vriendelijke groet|hoogachtend/u,
    ],
    signatureLines: [/handtekening/u, /voor akkoord/u],
  },

  // Citations
  references: {
    and: String.raw`en/of|en|of|jo\.?|juncto`,
    through: "tot en met|t/m|tot",
    of: "van|der|des",
    in: "bij|in|uit",
    determiners: "de|het|die|dat|genoemde|een|uw|je|jouw|onze|ons|zijn|haar",
    said: "(?:voor)?genoemde?|dat",
    own: "deze|dit|onderhavige",
    here: "hiervan",
    there: "daarvan",
    asides: String.raw`e\.v\.?|en verder|(?:eerste|tweede|derde|vierde|laatste) (?:lid|zin|volzin)|(?:aanhef en )?onder [a-z]`,
    laws: String.raw`\p{sc=Latin}*(?:wet|wetboek|verordening|richtlijn|verdrag|besluit)`,
    lawAbbreviations: "BW|AVG|UAVG|Rv|Awb|Wft|Wwft|Fw|Sr",
    documents: String.raw`\p{sc=Latin}*(?:overeenkomst|contract|voorwaarden|akte)|statuten|cao`,
    amends: String.raw`(?:wordt|worden) als volgt (?:gewijzigd|aangevuld)|(?:komt|komen) (?:als volgt )?te (?:luiden|vervallen\.)`,
    agreement: "overeenkomst|contract",
    wholeClauseWords: "paragraaf",
    lawWord: "artikel",
    units: String.raw`\p{sc=Latin}*dagen|weken|maanden|jaar|jaren|uur|procent|euro`,
    directions: "hierboven/hieronder hiervoor/hierna",
  },

  // Defined terms
  terms: {
    articles: "de |het |een ",
    means: String.raw`(?:betekent|betekenen|wordt verstaan|duidt op)\b`,
    points: "(?:(?:heeft|hebben) de betekenis|zoals (?:gedefinieerd|bedoeld))",
    adds: "omvat",
    asides: "in|voor|met",
    theTerm: "(?:term|begrip) ",
    notTerms: "Dit|Dat|Deze|Het",
    possessives: "",
    is: String.raw`(?:is|zijn)\b`,
    names: "(?:te noemen|aangeduid als|aan te duiden als|wordt verstaan onder):?",
    hereinafter:
      "(?:hierna|verder|nader(?= te noemen)),?(?: (?:ook|wel|tevens|gezamenlijk|afzonderlijk|te noemen|genoemd|aangeduid als|aan te duiden als))*:?",
    endsName: "genoemd|te noemen",
    deems: "(?:geldt|gelden) als|aangemerkt als",
    leads: "gezamenlijk|afzonderlijk|tezamen|elk|ieder",
    mentions: "bijvoorbeeld|bijv|term|woord|begrip",
    joins: "en/of|of|en",
    links: "van|en|voor|der",
    glossary: "definities?|begrip(?:pen|sbepalingen|somschrijvingen)",
    term: "begrip|term",
    meaning: "betekenis|definitie|omschrijving",
    announces: "volgende (?:betekenis|definities|begrippen)|wordt verstaan onder",
    inflections: [
      [/$/, "s"],
      [/$/, "en"],
      [/$/, "n"],
      [/s$|en$/, ""],
      [/n$/, ""],
      [/heid$/, "heden"],
      [/heden$/, "heid"],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: "redactionele (?:noot|opmerking)|noot (?:voor|van) de opsteller",
    instruction: String.raw`(?:noot|NB|opmerking|toelichting)\s*:|doorhalen|alleen opnemen`,
    imperative: String.raw`(?:schrappen|verwijderen|controleren)\b`,
    prompt: String.raw`(?:invullen|invoegen|vul|naam|omschrijving)\b`,
    settled: "vervallen|gereserveerd|handtekeningenpagina.*",
    undecided: String.raw`NTB|n\.t\.b\.|N\.T\.B\.`,
    yesOrNo: "ja|nee",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: "nul=0",
      ordinal: "",
      scale: "honderd=100 duizend=1e3 miljoen=1e6 miljard=1e9",
      part: "half=2 halve=2 kwart=4",
      article: "",
      and: "en",
      point: "komma",
      of: "",
      cents: "cent=0.01 eurocent=0.01",
      unit: "euro euro's dollar zegge",
      percent: "procent percent",
      period: "uur=1 uren=1 dag=2 dagen=2 werkdagen=2 week=3 weken=3 maand=4 maanden=4 jaar=5 jaren=5",
    },
    signs: String.raw`(?:door|namens)(?=\s*[:_])|handtekening|ondertekend|getekend|paraaf`,
    signer: "naam|functie|titel|datum|plaats|getuige",
    formTitle: "model|formulier",
    borrows: "(?:begrippen|termen|woorden)[^.]{0,80}?hoofdletter[^.]{0,160}?(?:betekenis|gedefinieerd)[^.]{0,60}? in",
    capitals: {
      isNounFirst: false,
      singular: [
        [/heden$/, "heid"],
        [/(?:en|s|e)$/, ""],
        [/(.)\1/g, "$1"],
      ],
      articles: "de het haar hun diens",
      quantifiers: "een elk elke ieder iedere alle enige geen",
      definites: "elk elke",
      demonstratives: "deze dit onderhavige",
      links: "van de het der en voor op in te of",
      of: "van",
      separators: "of",
      roles: "als",
      verbs: "is zijn zal zullen kan kunnen moet moeten wordt worden",
      smallWords: "als indien bij met na tenzij zonder tijdens",
      nameEnds: `wet wetboek besluit verordening richtlijn verdrag rechtbank hof raad commissie ministerie minister
                directeur voorzitter staat gemeente provincie koninkrijk unie kamer belastingdienst bureau
                instituut universiteit kadaster straat weg laan plein bv nv internet`,
      nameWords: "nationale europese nederlandse nederlands koninklijke amsterdam rotterdam utrecht haag brussel",
      parts: `artikel bijlage hoofdstuk boek titel afdeling`,
      stockNames: "partij overeenkomst raad_van_bestuur algemene_voorwaarden",
      identifies: "d\\.d\\.|gedateerd|zoals gedefinieerd|in de zin van",
      defines: "gedefinieerd|bedoeld",
      bodies: "vennootschap autoriteit bank groep fonds stichting",
      nouns: `datum dienst gegevens gehuurde huurder informatie klant koper leverancier opdracht opdrachtgever
              opdrachtnemer overeenkomst partij periode prijs product project termijn verhuurder verkoper werkdag`,
      nounEndings: "(?:ing|heid|hed|tie|schap|datum|termijn|prijs|periode|dienst|niveau)(?:en|s)?$",
      adjectiveEndings: "(?:se|sche)$",
    },
  },

  // Quotation marks
  quotes: { pair: "“”" },
};
