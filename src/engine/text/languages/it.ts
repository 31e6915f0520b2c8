import type { Language } from "./language.js";

export const ITALIAN: Language = {
  code: "it",
  name: "Italian",
  commonWords: "di il che della delle dei dell degli è gli nel nella alla sono ed",

  // Clauses and schedules
  outline: {
    clauses: "articolo/articoli/art./artt. clausola/clausole sezione/sezioni",
    subclauses: "comma/commi paragrafo/paragrafi/par. punto/punti lettera/lettere/lett.",
    attachments: "allegato/allegati/all. appendice/appendici",
    parts: "titolo/titoli capo/capi capitolo/capitoli parte/parti",
    numberSigns: "n. n°",
    ordinalSigns: "° º ª",
    ordinalEndings: "o a",
    otherNumerals: { unico: 1 },
    insertions: "bis ter quater quinquies",
    links: "di del dell della dello al nel l il la presente contratto",
    contents: "indice|sommario",
    page: "pagina",
    continued: "segue|continua",
    closings: [
      /letto,? (?:confermato|approvato)/u,
      /in fede\b/u,
      /firme\W*$/u,
      /(?:distinti|cordiali) saluti/u,
      /(?:voglia(?:te)?|(?:la|vi) preghiamo di(?: voler\p{sc=Latin}*)?) restituir/u,
    ],
    signatureLines: [/firma(?:to)?\b/u, /luogo e data/u, /\p{sc=Latin}[\p{sc=Latin} ]{2,25}, l[ìi] [\d_.]/u],
  },

  // Citations
  references: {
    and: "e/o|ed?|o",
    through: "a|al",
    of: "di|del|dell[aeo]|dell['’]|dei|degli",
    in: "al|alla|nel|nella",
    determiners: "su[oa]|[nv]ostr[oa]|medesim[oa]|citat[oa]|stess[oa]|predett[oa]",
    said: "citat[oa]|predett[oa]|medesim[oa]|stess[oa]",
    own: "presente|quest[oa]|quest['’]",
    there: String.raw`cit\.`,
    asides: String.raw`e (?:seguenti|ss\.|segg\.)|ss\.|(?:primo|secondo|terzo|ultimo) comma|co\. ?\d+|n\. ?\d+`,
    laws: "codice|legge|decreto|regolamento|direttiva|trattato|costituzione|testo unico",
    lawAbbreviations: String.raw`c\. ?c\.?|c\.p\.(?:[cp]\.)?|cod\. ?(?:civ|pen|proc)\.|[Dd]\. ?[Ll]gs\.?|D\.P\.R\.|[Dd]\.[Ll]\.|[Ll]\.(?= ?(?:n\. ?)?\d+/)|Cost\.|TU[BF]|CCNL`,
    documents: String.raw`(?:contratto|accordo)(?: quadro| principale| originario| di \p{sc=Latin}+)?|statuto|capitolato|condizioni (?:generali|particolari)|polizza|convenzione`,
    amends:
      "(?:è|sono|viene|vengono) (?:così (?:modificat|sostituit)|(?:modificat|sostituit|integrat)[oaie] (?:come segue|da(?:l|i) seguent)|soppress)",
    agreement: "contratto|accordo|scrittura",
    wholeClauseWords: "punto paragrafo",
    lawWord: "articolo",
    units: "giorn[oi]|settiman[ae]|mes[ei]|ann[oi]|or[ae]|euro",
    directions: "sopra/sotto precedente/seguente",
    leadingDirections: "precedente/successivo precedenti/successivi",
    ordinalFollowsWord: true,
  },

  // Defined terms
  terms: {
    articles: "il |lo |la |i |gli |le |l['’]|un[oa]? ",
    means: String.raw`(?:significa(?:no)?|indica(?:no)?|si intend(?:e|ono)|designa(?:no)?)(?!\p{sc=Latin})`,
    points: "(?:(?:ha|hanno) il significato|come definit[oaie])",
    adds: "include|comprende",
    asides: "ai|nel|per",
    theTerm: "termin[ei] ",
    notTerms: "Quest[aeio]|Ciò|Il",
    possessives: "",
    is: String.raw`(?:è|sono)(?!\p{sc=Latin})`,
    names:
      "(?:denominat|definit|indicat)[oaie](?: (?:anche|congiuntamente|singolarmente|come))+|denominat[oaie]|si intende per",
    hereinafter:
      "(?:di seguito|nel prosieguo|nel seguito|in seguito|più avanti|in breve|d['’]ora in (?:poi|avanti)),?(?: (?:anche|solo|per brevità|semplicemente|congiuntamente|singolarmente|(?:denominat|definit|indicat|chiamat|dett)[oaie]|come),?)*:?",
    endsName: "da una parte|dall['’]altra",
    deems: "(?:sarà|saranno) considerat[oaie]|costituirà",
    leads: "congiuntamente|singolarmente|collettivamente|ciascun[oa]|anche",
    mentions: "ad esempio|termine|parola|espressione|intitolat[oa]",
    joins: "e/o|o|e|ovvero",
    links: "di|del|della|dei|e|in",
    glossary: "definizion[ei]|termini definiti|glossario",
    term: "termin[ei]",
    meaning: "significato|definizione",
    announces: "seguent[ei] significat[oi]|significato di seguito|seguenti (?:definizioni|termini)",
    inflections: [
      [/[oe]$/, "i"],
      [/a$/, "e"],
      [/io$/, "i"],
      [/i$/, "o"],
      [/i$/, "e"],
      [/i$/, "io"],
      [/e$/, "a"],
      [/(?<=\p{sc=Latin}{3})[oe](?= \p{Lu}|$)/gu, "i"],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: "nota (?:alla bozza|redazionale|interna)|NdR",
    instruction: String.raw`(?:nota|NB|commento)\s*:|barrare\b|(?:eliminare|cancellare|inserire) (?:solo )?se\b`,
    imperative: String.raw`(?:da )?(?:eliminare|cancellare|verificare|discutere)\b`,
    prompt: String.raw`(?:inserire|indicare|specificare|completare|descrivere|nome)\b`,
    settled: "riservato|omissis|soppresso|abrogato|(?:segue )?pagina (?:delle )?firme.*",
    undecided: "DA DEFINIRE|DA COMPLETARE",
    yesOrNo: "sì|no",
  },

  // Proofreading
  proofreading: {
    numbers: {
      // After `cento`, `otto` loses its first letter.
      count: "zero=0 un=1 una=1 tto=8 ttanta=80 ttantuno=81 ttantotto=88",
      ordinal: "",
      scale: "cento=100 cent=100 mille=1e3 mila=1e3 milione=1e6 milioni=1e6 miliardo=1e9 miliardi=1e9",
      part: "mezzo=2 terzi=3 quarti=4 quinti=5",
      article: "",
      and: "e",
      point: "virgola",
      of: "di",
      cents: "centesimo=0.01 centesimi=0.01",
      unit: "euro franchi dollari diconsi in_lettere /00",
      percent: "per_cento",
      period: "ora=1 ore=1 giorno=2 giorni=2 settimana=3 settimane=3 mese=4 mesi=4 anno=5 anni=5",
    },
    signs: "firm[ae]|firmato|timbro|sottoscritto",
    signer: "nome|qualifica|carica|data|luogo|testimone",
    formTitle: "modello di|modulo|fac-?simile",
    borrows: "termini[^.]{0,80}?maiuscol[^.]{0,160}?(?:significato|definit)[^.]{0,60}? (?:in|nel|nella|nelle|dal)",
    capitals: {
      isNounFirst: true,
      singular: [
        [/h?[aeio]$/, ""],
        [/i$/, ""],
      ],
      articles: `il lo la i gli le l del dello della dei degli delle dell al alla ai alle all dal dalla dai dall
                nel nella nei nell sul sulla suo sua`,
      quantifiers: "un uno una ogni ciascun ciascuna qualsiasi tutti tutte nessun nessuna tale",
      definites: "ciascun ciascuna",
      demonstratives: "questo questa presente presenti",
      links: "di del della dei delle dell e a al per in su o",
      of: "di",
      separators: "o",
      roles: "come quale",
      verbs: "è sono sarà saranno deve devono può possono dovrà potrà",
      smallWords: "se non con senza quando salvo durante dopo qualora",
      nameEnds: `codice legge decreto regolamento direttiva testo costituzione tribunale corte foro consiglio
                commissione ministero ministro presidente direttore amministratore stato comune regione provincia
                repubblica unione camera agenzia banca istituto università registro gazzetta garante via viale
                piazza corso signor signora spa srl internet`,
      nameWords: "nazionale europeo europea italiano italiana san santa roma milano torino napoli",
      parts: `articolo art allegato capo titolo sezione`,
      stockNames: "parte contratto consiglio_di_amministrazione partita_iva codice_fiscale",
      identifies: "in data|del \\d|come definit|ai sensi",
      defines: "defin|sensi",
      bodies: "società autorità comitato gruppo fondo ufficio",
      nouns: `acquirente cliente conduttore contratto corrispettivo data dato durata fornitore giorno immobile
              informazione livello locatore parte periodo prezzo prodotto progetto servizio territorio venditore`,
      nounEndings: "(?:[sz]ion[ei]|ment[oi]|nz[ae]|ità|tor[ei])$",
      adjectiveEndings: "mente$",
    },
  },

  // Quotation marks
  quotes: { pair: "«»" },
};
