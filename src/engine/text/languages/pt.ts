import type { Language } from "./language.js";

export const PORTUGUESE: Language = {
  code: "pt",
  name: "Portuguese",
  commonWords:
    "do da dos ao aos não em os com pelo pela uma seu sua é às são pelos pelas deste desta neste nesta artigo termos contrato cláusula partes",

  // Clauses and schedules
  outline: {
    clauses: "cláusula/cláusulas artigo/artigos/art. secção/secções seção/seções",
    subclauses: "parágrafo/parágrafos §/§§ número/números/n.º/nº alínea/alíneas inciso/incisos item/itens",
    attachments: "anexo/anexos apêndice/apêndices",
    parts: "título/títulos capítulo/capítulos parte/partes",
    numberSigns: "nº n.º n°",
    ordinalSigns: "º ª °",
    ordinalEndings: "o a",
    otherNumerals: { único: 1, única: 1 },
    links: "de do da no na ao deste presente contrato",
    contents: "índice|sumário",
    page: "página",
    continued: "continua",
    closings: [
      /(?:e,? )?(?:assim,? )?por (?:assim )?(?:estarem|se acharem)/u,
      /feito em /u,
      /em (?:fé|testemunho) d[oe] que/u,
      /assinaturas\W*$/u,
      /atenciosamente/u,
      /com os melhores cumprimentos/u,
    ],
    signatureLines: [
      /assinatura/u,
      /testemunhas?\b/u,
      /\p{sc=Latin}[\p{sc=Latin} /-]{2,30}, [\d_]+º? de [\p{sc=Latin}_]+ de [\d_]+\W*$/u,
    ],
  },

  // Citations
  references: {
    and: "e/ou|e|ou",
    through: "a|ao|até",
    of: "de|d[oa]s?",
    in: "ao|n[oa]",
    determiners: "referid[oa]|mesm[oa]|citad[oa]|seu|sua|noss[oa]",
    said: "referid[oa]|citad[oa]|mesm[oa]",
    own: "[dn]?est[ea]|presente",
    there: "do mesmo diploma",
    asides: String.raw`e (?:seguintes|ss\.)|caput|inclusive|[IVX]+(?=,? d)`,
    laws: "código|lei|decreto(?:-lei)?|regulamento|dire[c]?tiva|tratado|constituição|portaria|medida provisória",
    lawAbbreviations: "LGPD|RGPD|CLT|CDC|CPC|CTN|CSC|CF",
    documents: String.raw`(?:contrato|acordo)(?:[- ]quadro| principal| original| social| de \p{sc=Latin}+)?|aditivo|aditamento|estatutos?|escritura|edital|condições (?:gerais|particulares)|apólice`,
    amends:
      "passa(?:m|rá|rão)? a (?:vigorar com|ter) a seguinte|fica(?:m)? (?:alterad|revogad|excluíd|suprimid)[oa]s? [oa]s? (?:cláusula|ite|artigo)",
    agreement: "contrato|acordo|instrumento",
    wholeClauseWords: "item",
    lawWord: "artigo",
    units: "dias?|semanas?|mês|meses|anos?|horas?|reais|euros?",
    directions: "acima/abaixo anterior/seguinte",
    ordinalFollowsWord: true,
  },

  // Defined terms
  terms: {
    articles: "os? |as? |uma? ",
    means: String.raw`(?:significa(?:m|rá)?|refere(?:m)?-se a|designam?|entendem?-se)(?!\p{sc=Latin})`,
    points: "(?:(?:tem|têm|terá|terão) o significado|conforme definid[oa])",
    adds: String.raw`inclu(?:i|em)\b`,
    asides: "em|para|com",
    theTerm: "termos? ",
    notTerms: "Est[ae]|Is[st]o",
    possessives: "",
    is: String.raw`(?:é|são|será)(?!\p{sc=Latin})`,
    names: String.raw`(?:denominad|designad)[oa]s?(?:\(a\))?(?: (?:simplesmente|apenas|em conjunto|conjuntamente|individualmente|como|por))*|entende-se por`,
    hereinafter: String.raw`(?:doravante|adiante|em diante),?(?: (?:simplesmente|apenas|abreviadamente|em conjunto|conjuntamente|(?:denominad|designad|chamad)[oa]s?(?:\(a\))?|como|por),?)*:?`,
    endsName: "neste ato",
    deems: "(?:será|serão) considerad[oa]s?|constituirá",
    leads: "em conjunto|conjuntamente|individualmente|cada uma?|como",
    mentions: "por exemplo|termo|palavra|expressão|intitulad[oa]",
    joins: "e/ou|ou|e",
    links: "de|do|da|dos|das|e|em",
    glossary: "definiç(?:ão|ões)|termos definidos|glossário",
    term: "termos?",
    meaning: "significado|definição",
    announces: "seguintes? significados?|seguintes (?:definições|termos)",
    inflections: [
      [/$/, "s"],
      [/$/, "es"],
      [/s$/, ""],
      [/es$/, ""],
      [/ão$/, "ões"],
      [/ões$/, "ão"],
      [/l$/, "is"],
      [/is$/, "l"],
      [/$/, "S"],
      [/(?<=\p{sc=Latin}{2}[aeo])(?= \p{Lu}|$)/gu, "s"],
      [/s(?= |$)/g, ""],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: "nota (?:à minuta|de redação|do redator|interna)",
    instruction: String.raw`(?:nota|comentário|obs\.?)\s*:|(?:excluir|eliminar|riscar|incluir) (?:apenas|se|o que)\b`,
    imperative: String.raw`(?:excluir|eliminar|riscar|apagar|rever|confirmar)\b`,
    prompt: String.raw`(?:inserir|indicar|preencher|especificar|descrever|nome)\b`,
    settled: "reservad[oa]|revogad[oa]|suprimid[oa]|(?:o )?restante da página.*|página de assinaturas.*",
    undecided: "A DEFINIR|A PREENCHER",
    yesOrNo: "sim|não",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: `zero=0 uma=1 duas=2 catorze=14 quatorze=14 quinze=15 dezesseis=16 dezasseis=16 dezessete=17
              dezassete=17 dezoito=18 dezenove=19 dezanove=19 vinte=20 trinta=30 quarenta=40 cinquenta=50
              sessenta=60 setenta=70 oitenta=80 noventa=90 cem=100 cento=100 duzentos=200 duzentas=200
              trezentos=300 trezentas=300 quatrocentos=400 quatrocentas=400 quinhentos=500 quinhentas=500
              seiscentos=600 seiscentas=600 setecentos=700 setecentas=700 oitocentos=800 oitocentas=800
              novecentos=900 novecentas=900`,
      ordinal: "",
      scale: "mil=1e3 milhão=1e6 milhões=1e6 bilhão=1e9 bilhões=1e9",
      part: "meio=2 terço=3 terços=3 quartos=4 quintos=5 décimos=10 centésimos=100",
      article: "",
      and: "e",
      point: "vírgula",
      of: "de",
      cents: "centavo=0.01 centavos=0.01 cêntimo=0.01 cêntimos=0.01",
      unit: "real reais euro euros dólar dólares inteiro inteiros",
      percent: "por_cento",
      period: "hora=1 horas=1 dia=2 dias=2 semana=3 semanas=3 mês=4 meses=4 ano=5 anos=5",
    },
    signs: "assinaturas?|assinado|assinam|testemunhas?",
    signer: "nome|cargo|data|local|cpf|rg",
    formTitle: "modelo de|minuta de|formulário",
    borrows: "termos[^.]{0,80}?maiúscula[^.]{0,160}?(?:significado|definid)[^.]{0,60}? (?:em|no|na)",
    capitals: {
      isNounFirst: true,
      singular: [
        [/ões$/, "ão"],
        [/is$/, "l"],
        [/(?:es?|s)$/, ""],
      ],
      articles: "o a os as do da dos das ao à aos às no na nos nas pelo pela pelos pelas seu sua seus suas",
      quantifiers: "um uma cada qualquer quaisquer todo toda todos todas nenhum nenhuma tal",
      definites: "cada",
      demonstratives: "este esta deste desta neste nesta presente",
      links: "de do da dos das e a ao para por em sobre ou",
      of: "de",
      separators: "ou",
      roles: "como",
      verbs: "é são será serão deverá deverão poderá poderão",
      smallWords: "se não com sem quando salvo durante após caso",
      nameEnds: `código lei decreto regulamento diretiva portaria estatuto constituição tribunal juízo foro comarca
                vara conselho comissão ministério ministro presidente diretor estado município república união
                câmara agência banco instituto universidade registro registo cartório diário receita junta rua
                avenida praça bairro senhor senhora
                sa ltda lda internet`,
      nameWords: `nacional federal europeu europeia brasileiro brasileira português portuguesa são_paulo santa rio
                lisboa porto`,
      parts: `artigo cláusula anexo capítulo título seção secção parágrafo`,
      stockNames: "parte contrato conselho_de_administração assembleia_geral",
      identifies: "datad[oa]|conforme definid",
      defines: "defin",
      bodies: "sociedade autoridade comitê grupo fundo índice",
      nouns: `cliente comprador contratada contratante contrato dado data dia entregável fornecedor imóvel
              informação locador locatário nível obra parte período prazo preço produto projeto serviço território
              vendedor`,
      nounEndings: "(?:ção|ções|mento|ncia|dade|dor|ário)s?$",
      adjectiveEndings: "mente$",
    },
  },

  // Quotation marks
  quotes: { pair: "“”" },
};
