import type { Language } from "./language.js";

export const SPANISH: Language = {
  code: "es",
  name: "Spanish",
  commonWords: "y los las el su sus por deberá dicho según contrato cláusula partes",

  // Clauses and schedules
  outline: {
    clauses:
      "cláusula/cláusulas artículo/artículos/art. estipulación/estipulaciones sección/secciones pacto/pactos condición/condiciones",
    subclauses: "apartado/apartados párrafo/párrafos inciso/incisos punto/puntos numeral/numerales letra/letras",
    attachments: "anexo/anexos apéndice/apéndices anejo/anejos",
    parts: "título/títulos capítulo/capítulos parte/partes",
    numberSigns: "nº n.º n° núm.",
    ordinalSigns: "º ª °",
    ordinalEndings: "o a",
    otherNumerals: { único: 1, única: 1, primer: 1, tercer: 3 },
    insertions: "bis ter quater quinquies",
    links: "de del la el en al este presente contrato",
    contents: "índice|tabla de contenidos?|contenido",
    page: "página",
    continued: "continuaci",
    closings: [
      /(?:y,? )?en (?:prueba|señal|fe|testimonio) de /u,
      /y,? para que (?:así )?conste/u,
      /leído (?:que fue )?el presente/u,
      /firmas\W*$/u,
      /atentamente\W*$/u,
    ],
    signatureLines: [/firma(?:do)?\b/u, /fdo\b/u],
  },

  // Citations
  references: {
    and: "y/o|y|e|o|u",
    through: "a|al|hasta",
    of: "de|del",
    in: "al|en",
    determiners: "el|la|los|las|dich[oa]|citad[oa]|mism[oa]|vigente|sus?|nuestr[oa]s?",
    said: "dich[oa]|citad[oa]|mism[oa]",
    own: "est[ea]|presente",
    there: "ibídem|del mismo (?:texto|cuerpo)",
    asides: String.raw`y (?:siguientes|concordantes|ss\.)|(?:ambos )?inclusive|(?:párrafo|inciso) (?:primero|segundo|tercero|último)`,
    laws: "código|ley|(?:real )?decreto|reglamento|directiva|tratado|constitución|estatuto|texto refundido|convenio colectivo",
    lawAbbreviations: String.raw`RGPD|LOPD(?:GDD)?|LAU|LEC|LSC|ET|CC|C\. ?[Cc]\.|CCom`,
    documents: String.raw`(?:contrato|acuerdo|convenio)(?: marco| principal| original| de \p{sc=Latin}+)?|adenda|estatutos|escritura|pliego|condiciones (?:generales|particulares)|póliza`,
    amends:
      "se (?:modifican?|suprimen?|sustituyen?) (?:la|el|las|los) (?:cláusula|estipulaci|artículo|apartado)|queda(?:n|rá|rán)? (?:redactad|suprimid)|pasa(?:rá)? a tener la siguiente",
    agreement: "contrato|acuerdo|convenio",
    wholeClauseWords: "apartado punto numeral",
    lawWord: "artículo",
    units: "días?|semanas?|mes(?:es)?|años?|horas?|euros?",
    directions: "anterior/siguiente anteriores/siguientes arriba/abajo",
    ordinalFollowsWord: true,
  },

  // Defined terms
  terms: {
    articles: "el |la |los |las |una? ",
    means: String.raw`(?:significa(?:n|rá|rán)?|se refieren? a|designan?|quiere decir|se (?:entiende|entenderá)n?)(?!\p{sc=Latin})`,
    points: "(?:(?:tiene|tienen|tendrán?) el significado|según se define)",
    adds: "incluyen?",
    asides: "en|para|con",
    theTerm: "términos? ",
    notTerms: "Est[aeo]|Ello|El|La",
    possessives: "",
    is: String.raw`(?:es|son|serán?)(?!\p{sc=Latin})`,
    names:
      "(?:denominad[oa]s?|(?:se )?(?:denominar|llamar)án?)(?: (?:conjuntamente|individualmente|como))*|se (?:entiende|entenderá) por",
    hereinafter:
      "en (?:adelante|lo sucesivo),?(?: (?:conjuntamente|individualmente|también|denominad[oa]s?|(?:se (?:les? )?)?(?:denominar|llamar)án?|(?:e )?indistintamente|simplemente|como),?)*:?",
    endsName: "representad[oa]",
    deems: "(?:se considerarán?|constituirán?)",
    leads: "conjuntamente|individualmente|cada un[oa]|como",
    mentions: "por ejemplo|término|palabra|expresión|titulad[oa]",
    joins: "y/o|o|y|e|u",
    links: "de|del|y|en|a",
    glossary: "definici(?:ón|ones)|términos definidos|glosario",
    term: "términos?",
    meaning: "significado|definición",
    announces: "siguientes? significados?|siguientes (?:definiciones|términos)",
    inflections: [
      [/$/, "s"],
      [/$/, "es"],
      [/s$/, ""],
      [/es$/, ""],
      [/ón$/, "ones"],
      [/ones$/, "ón"],
      [/$/, "S"],
      [/$/, "ES"],
      [/(?<=\p{sc=Latin}{2}[aeo])(?= \p{Lu}|$)/gu, "s"],
      [/s(?= |$)/g, ""],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: "nota (?:de redacción|del redactor|al borrador|interna)",
    instruction: String.raw`(?:nota|comentario)\s*:|táchese|(?:eliminar|suprimir|incluir) (?:solo|sólo|si|lo que)\b`,
    imperative: String.raw`(?:eliminar|suprimir|tachar|revisar|confirmar)\b`,
    prompt: String.raw`(?:insertar|indicar|completar|especificar|describir|nombre)\b`,
    settled: "reservad[oa]|suprimid[oa]|sin contenido|(?:sigue )?(?:página|hoja) de firmas.*",
    undecided: "POR DETERMINAR|POR DEFINIR",
    yesOrNo: "sí|no",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: `cero=0 un=1 una=1 veintiún=21 veintiuna=21 cien=100 ciento=100 doscientos=200 doscientas=200
              trescientos=300 trescientas=300 cuatrocientos=400 cuatrocientas=400 quinientos=500 quinientas=500
              seiscientos=600 seiscientas=600 setecientos=700 setecientas=700 ochocientos=800 ochocientas=800
              novecientos=900 novecientas=900`,
      ordinal: "primer=1 tercer=3",
      scale: "mil=1e3 millón=1e6 millones=1e6",
      part: "medio=2 tercio=3 tercios=3 cuartos=4 quintos=5",
      article: "",
      and: "y con",
      point: "coma punto",
      of: "de",
      cents: "céntimo=0.01 céntimos=0.01 centavo=0.01 centavos=0.01",
      unit: "euro euros peso pesos dólar dólares soles m.n. moneda_nacional",
      percent: "por_ciento por_cien",
      period: "hora=1 horas=1 día=2 días=2 semana=3 semanas=3 mes=4 meses=4 año=5 años=5",
    },
    signs: String.raw`por(?=\s*[:_])|firmas?|firmado|firman|fdo|p\.p`,
    signer: "nombre|cargo|fecha|lugar|testigo|dni",
    formTitle: "modelo de|formulario|formato de",
    borrows: "términos[^.]{0,80}?mayúscula[^.]{0,160}?(?:significado|definid)[^.]{0,60}? en",
    capitals: {
      isNounFirst: true,
      singular: [[/(?:es?|s)$/, ""]],
      articles: "el la los las del al su sus",
      quantifiers: "un una cada cualquier todo toda todos todas ningún ninguna dicho dicha",
      definites: "cada",
      demonstratives: "este esta presente presentes",
      links: "de del la el los las y e a al para por en sobre o",
      of: "de",
      separators: "o",
      roles: "como",
      verbs: "es son será serán deberá deberán podrá podrán",
      smallWords: "si no se con sin cuando salvo durante tras según asimismo",
      nameEnds: `código ley decreto real reglamento directiva orden estatuto constitución tribunal juzgado consejo
                comisión ministerio ministro presidente director estado reino república unión cámara agencia banco
                instituto universidad registro boletín hacienda ayuntamiento comunidad notario calle avenida plaza
                paseo don doña señor señora sa sl
                internet`,
      nameWords: `nacional europeo europea español española san santa madrid barcelona valencia sevilla
                seguridad_social`,
      parts: `artículo cláusula anexo capítulo título sección apartado`,
      stockNames: "parte contrato consejo_de_administración junta_general",
      identifies: "de fecha|según se define|tal y como se define",
      defines: "defin",
      bodies: "sociedad autoridad comité grupo fondo oficina junta administración",
      nouns: `arrendador arrendatario cliente comprador contrato dato día entregable fecha información inmueble
              nivel obra parte periodo período plazo precio producto proveedor proyecto renta servicio territorio
              vendedor`,
      nounEndings: "(?:[cs]ión|[cs]iones|miento|ncia|dad|dor|ario)s?$",
      adjectiveEndings: "mente$",
    },
  },

  // Quotation marks
  quotes: { pair: "«»" },
};
