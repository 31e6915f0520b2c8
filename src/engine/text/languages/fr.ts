import type { Language } from "./language.js";

export const FRENCH: Language = {
  code: "fr",
  name: "French",
  commonWords: "le les et du des est dans pour par une au aux sur qui sont cette être",

  // Clauses and schedules
  outline: {
    clauses: "article/articles/art. clause/clauses section/sections",
    subclauses: "paragraphe/paragraphes alinéa/alinéas/al. point/points",
    attachments: "annexe/annexes appendice/appendices",
    parts: "titre/titres chapitre/chapitres partie/parties",
    numberSigns: "n° nº",
    ordinalSigns: "er ère re ème e °",
    otherNumerals: { première: 1, second: 2, seconde: 2, unique: 1 },
    insertions: "bis ter quater quinquies",
    links: "de du des à au l la le présent présente contrat convention",
    contents: "table des matières|sommaire",
    page: "page",
    continued: "suite",
    closings: [
      /(?:veuillez|nous vous prions d.)\s?agréer/u,
      /fait(?: à| en| le|,)\s/u,
      /en foi de quoi/u,
      /signatures?\W*$/u,
    ],
    signatureLines: [/signature/u, /lu et approuvé/u, /pour (?:le |la |l['’])[\p{sc=Latin} ]{3,40}:?\s*$/u],
  },

  // Citations
  references: {
    and: "et/ou|et|ou",
    through: "à",
    of: "de|du|des|d['’]|dudit|desdits",
    in: "au|aux|à",
    determiners: "l['’]|la|le|les|ladite|même|son|sa|[nv]otre",
    said: "[ld][eu]dit|audit|même",
    own: "présente?s?|ce|cet|cette",
    here: "des présentes|aux présentes",
    there: "précitée?s?|susvisée?s?|de ce(?:tte)? (?:même )?(?:code|loi|décret)",
    asides: String.raw`et suivants?|et s\.|inclus|(?:premier|deuxième|second|troisième|dernier) (?:alinéa|paragraphe)|\(?\d+°(?: (?:et|ou) \d+°)*\)?|[IVX]+(?=,? d)`,
    laws: "code|loi|décret|arrêté|ordonnance|règlement|directive|traité|constitution|circulaire|convention collective",
    lawAbbreviations: String.raw`RGPD|CGI|CCH|CPC|CPI|CCAG|CSP|CMF|C\. ?(?:civ|com|trav|consom|pén)\.?`,
    documents: String.raw`(?:contrat|accord|convention)(?:[- ]cadre| principale?| initiale?| de \p{sc=Latin}+| d['’]\p{sc=Latin}+)?|bail|statuts|conditions (?:générales|particulières)|cahier|avenant|pacte|protocole|acte|marché`,
    amends:
      "(?:est|sont) (?:(?:modifié|complété|rédigé)e?s? (?:comme suit|ainsi)|remplacée?s? par (?:ce qui suit|les (?:stipulations|dispositions))|supprimée?s?[.;]|désormais rédigé)",
    agreement: "contrat|convention|accord",
    wholeClauseWords: "point",
    units: "jours?|semaines?|mois|ans?|années?|heures?|euros?",
    directions: "ci-dessus/ci-dessous ci-avant/ci-après",
  },

  // Defined terms
  terms: {
    articles: "les? |la |l['’]|une? ",
    means: String.raw`(?:désigne(?:nt|ra)?|signifie(?:nt|ra)?|s['’]entend(?:ent)?|vise(?:nt)?)(?!\p{sc=Latin})`,
    points: "(?:(?:a|ont) (?:le sens|la signification)|tel(?:le)?s? que défini)",
    adds: "inclut|comprend",
    asides: "au|aux|dans|pour",
    theTerm: "(?:termes?|expressions?) ",
    notTerms: "Ce|Cet|Cette|Ces|Cela|Il|Elle|Le|La|Les",
    possessives: "",
    is: String.raw`(?:est|sont)\b`,
    names: String.raw`(?:dénommé|désigné|appelé)\(?e?\)?\(?s?\)?(?: (?:ensemble|collectivement|individuellement|ci-après|par|comme|sous le (?:terme|vocable)))*|on entend par`,
    hereinafter: String.raw`ci-(?:après|dessous),?(?: (?:ensemble|collectivement|individuellement|(?:dénommé|désigné|appelé)\(?e?\)?\(?s?\)?|par|comme))*:?`,
    endsName: "d['’]une part|d['’]autre part",
    deems: "constitue(?:ra|nt|ront)?|(?:réputé|considéré)e?s?(?: comme)?",
    leads: "ensemble|collectivement|individuellement|chacune?",
    mentions: "par exemple|terme|mot|expression|mention|intitulée?",
    joins: "et/ou|ou|et",
    links: "de|du|des|à|et|en",
    glossary: "définitions?|termes définis|glossaire",
    term: "termes?",
    meaning: "signification|définition",
    announces: "significations? suivantes?|sens (?:suivant|ci-après)|termes (?:suivants|ci-après)",
    inflections: [
      [/$/, "s"],
      [/$/, "x"],
      [/[sx]$|\(s\)$/, ""],
      [/al$/, "aux"],
      [/aux$/, "al"],
      [/(?<=\p{sc=Latin}{3})(?= \p{Lu}|$)/gu, "s"],
      [/s(?= |$)/g, ""],
    ],
  },

  // Blanks and drafting notes
  blanks: {
    note: "note (?:de rédaction|du rédacteur|au rédacteur|interne)",
    instruction: String.raw`(?:note|NB|commentaire|remarque)\s*:|rayer\b|cocher\b|à (?:supprimer|discuter|adapter)\b|à (?:inclure|conserver) (?:si|uniquement)`,
    imperative: String.raw`(?:à )?(?:supprimer|vérifier)\b`,
    prompt: String.raw`(?:à )?(?:insérer|compléter|préciser|indiquer|décrire|nom)\b`,
    settled: "réservée?|supprimée?|sans objet|néant|page de signatures?.*",
    undecided: "À COMPLÉTER|A COMPLÉTER|A COMPLETER",
    yesOrNo: "oui|non",
  },

  // Proofreading
  proofreading: {
    numbers: {
      count: "zéro=0 une=1 septante=70 huitante=80 octante=80 quatre-vingt=80 quatre-vingts=80 nonante=90",
      ordinal: "première=1 centième=100",
      scale: "cent=100 cents=100 mille=1e3 mil=1e3 million=1e6 millions=1e6 milliard=1e9 milliards=1e9",
      part: "demi=2 demie=2 tiers=3 quart=4 quarts=4 cinquièmes=5 dixièmes=10",
      article: "",
      and: "et",
      point: "virgule",
      of: "de d' d’",
      cents: "centime=0.01 centimes=0.01",
      unit: "euro euros franc francs dollar dollars ht ttc hors_taxes soit en_lettres",
      percent: "pour_cent",
      period: "heure=1 heures=1 jour=2 jours=2 semaine=3 semaines=3 mois=4 an=5 ans=5 années=5",
    },
    signs: String.raw`par(?=\s*[:_])|signatures?|signé|fait à|lu et approuvé|paraphe`,
    signer: "nom|titre|qualité|fonction|date|le|pour|témoin",
    formTitle: "modèle d[e’']|formulaire",
    borrows:
      "(?:termes|mots)[^.]{0,80}?majuscule[^.]{0,160}?(?:sens|signification|définis)[^.]{0,60}? (?:dans|au|aux|par)",
    capitals: {
      isNounFirst: true,
      singular: [
        [/aux$/, "al"],
        [/e?s?$/, ""],
      ],
      articles: "le la les l du des au aux son sa ses leur leurs",
      quantifiers: "un une tout toute tous toutes chaque aucun aucune",
      definites: "chaque",
      demonstratives: "présent présente présents présentes",
      links: "de d du des la le les l et à au aux pour sur en ou",
      of: "de d",
      separators: "ou",
      roles: "comme",
      verbs: "est sont sera seront doit doivent peut peuvent",
      smallWords: "ce cet cette ces si dans par sauf lorsque il elle ils elles toutefois après avant",
      nameEnds: `code loi décret arrêté ordonnance règlement directive convention tribunal cour assemblée conseil commission
                ministère ministre préfet président directeur état etat république union chambre caisse agence
                banque institut université registre journal trésor rue avenue boulevard place monsieur madame maître sa sas sarl internet`,
      nameWords: `national nationale européen européenne français française saint paris lyon marseille bruxelles
                genève`,
      parts: `article annexe chapitre titre livre section`,
      stockNames: "partie contrat conseil_d’administration assemblée_générale sécurité_sociale",
      identifies: "en date du|du \\d|au sens de|tel(?:le)?s? que défini",
      defines: "défini|sens",
      bodies: "société autorité comité groupe fonds office direction",
      nouns: `acheteur bailleur bien cahier client contrat date délai documentation donnée durée fournisseur
              information jour livrable locataire locaux logiciel niveau partie période prestataire prestation
              prix produit projet redevance service site territoire travaux vendeur`,
      nounEndings: "(?:[st]ion|ment|[ae]nce|ité|ure|age|eur|aire)s?$",
      adjectiveEndings: "(?:ais|ien)s?$",
    },
  },

  // Quotation marks
  quotes: { pair: "«\u00a0»" },
};
