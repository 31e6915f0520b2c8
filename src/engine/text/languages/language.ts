// The words of a language, as data. The rules that use them are written once, and name no language.

/** One language's table. Each section serves one set of rules. */
export interface Language {
  /** As in BCP 47. */
  readonly code: string;
  /** In English. */
  readonly name: string;
  /** Frequent words that few other languages have, with spaces between them. They tell what a text is written in. */
  readonly commonWords: string;
  readonly outline: OutlineWords;
  readonly references: ReferenceWords;
  readonly terms: TermWords;
  readonly blanks: BlankWords;
  readonly proofreading: ProofreadingWords;
  readonly quotes: Quotes;
}

/**
 * How clauses and schedules are named and counted. Words are in lower case, with spaces between them. The forms of one
 * word have `/` between them, the singular first.
 */
export interface OutlineWords {
  /** The words that stand with a clause's number, at its head or where it is cited. */
  readonly clauses: string;
  /** The words for what lies within a clause. A word may be in both lists. */
  readonly subclauses: string;
  /** The words for what is attached to an agreement, and numbers its own clauses. */
  readonly attachments: string;
  /** The words for a group of clauses. */
  readonly parts: string;
  /** The words under which a whole agreement is filed, as in `Exhibit 10.1`. */
  readonly filingLabels?: string;
  /** What may stand before a number, such as `No.` */
  readonly numberSigns: string;
  /** Whether the word for a clause or a part comes after its number, as in `第六条`. */
  readonly wordFollowsNumber?: boolean;
  /** What may follow the digits of an ordinal. */
  readonly ordinalSigns?: string;
  /** The endings that an ordinal may have. The first is the one that `NUMBER_WORDS` writes. */
  readonly ordinalEndings?: string;
  /** The words for counts that `NUMBER_WORDS` lacks. */
  readonly otherNumerals?: Readonly<Record<string, number>>;
  /** The words that mark the first, second and later clause inserted after a number. */
  readonly insertions?: string;
  /** The words that join the pieces of an address, and say nothing more. */
  readonly links: string;
  /** A pattern for the title of a contents list. */
  readonly contents: string;
  /** The word before a page's number. */
  readonly page?: string;
  /** A pattern for how the word starts that marks a heading as repeated on a later page. */
  readonly continued?: string;
  /** How a paragraph starts that ends the clauses and leads to the signatures. Letter case does not count. */
  readonly closings: readonly RegExp[];
  /** The same for a line among the signatures. */
  readonly signatureLines: readonly RegExp[];
}

/**
 * How clauses, laws and other documents are cited. Each is a pattern of alternatives in lower case, unless it says
 * otherwise. The words for clauses themselves are in `OutlineWords`.
 */
export interface ReferenceWords {
  /** What joins the numbers of a list, and the ends of a range. */
  readonly and: string;
  readonly through: string;
  /** What leads from a number to the name of the document that it lies in. Only the first holds no article. */
  readonly of: string;
  /** What may do so, but as often leads to something else. */
  readonly in?: string;
  /** What may stand before a document's name, and is no part of it. */
  readonly determiners: string;
  /** What marks a clause as one that was cited before. */
  readonly said?: string;
  /** What marks a clause or a document as the one at hand. */
  readonly own: string;
  /** The words that only hold such a mark, where words have no spaces between them. */
  readonly notOwn?: string;
  /** What tells one set of attachments from another, as in `Disclosure Schedule 2`. */
  readonly attachmentKinds?: string;
  /** Those that do so even without a capital. */
  readonly plainAttachmentKinds?: string;
  /** What says, with no name, that a clause is in this document, or in the one last named. */
  readonly here?: string;
  readonly there: string;
  /** What narrows or extends a citation and names no label, such as `et seq.` */
  readonly asides: string;
  /** The words in the names of laws, and their short names as they are written. */
  readonly laws: string;
  readonly lawAbbreviations?: string;
  /** Those that are cut short with a stop, without it. Like the next, it is as it is written. */
  readonly shortenedLaws?: string;
  /** The word for an official form, whose items are cited as clauses are. */
  readonly forms?: string;
  /** The small words within a name, beside those in `of`. */
  readonly nameLinks?: string;
  /** The words in the names of other documents. */
  readonly documents: string;
  /** What says that the wording of a document is changed. The clauses that it cites may be that document's. */
  readonly amends: string;
  /** What an agreement calls itself when it gives no more of a name. */
  readonly agreement: string;
  /** What shows that a number counts something else. */
  readonly units: string;
  /** The same for words that no clause starts with. */
  readonly magnitudes?: string;
  /** What a clause is said to do, and so shows that its number counts nothing. */
  readonly verbs?: string;
  /** The words for earlier and later text that follow a citation, as pairs such as `above/below` with spaces between. */
  readonly directions?: string;
  /** The same for those that come before it, without their endings. */
  readonly leadingDirections?: string;
  /** What shows that such a word compares, as in `above the limit`. */
  readonly compared?: string;
  /** The singular that means a clause of the body wherever it is used, and the one that means a schedule's own. */
  readonly bodyWord?: string;
  readonly scheduleWord?: string;
  /** The singular with which laws are cited, and which many contracts keep for them. */
  readonly lawWord?: string;
  /** The singulars for a sub-clause that also name a whole clause, where the citing one has no such part. */
  readonly wholeClauseWords?: string;
  /** Whether an ordinal after the word for a clause is always its number, as in `cláusula segunda`. */
  readonly ordinalFollowsWord?: boolean;
  /** Whether every noun has a capital, so that one before `Anlage 2` is no part of its name. */
  readonly capitalisesNouns?: boolean;
}

/** How a term is defined, and how it is inflected. */
export interface TermWords {
  /** Each of these fields but the last is a pattern. An article is no part of a term. */
  readonly articles: string;
  /** After a term, it gives the meaning: `"Fees" means`. */
  readonly means: string;
  /** After a term, it points at a definition: `"Fees" has the meaning given in`. */
  readonly points: string;
  /** After a term, it adds to a definition: `"Fees" includes`. */
  readonly adds: string;
  /** It opens an aside between a term and its verb: `"Debt" of any person means`. */
  readonly asides: string;
  /** Before a term, it says that this is one: `the term "Fees"`. */
  readonly theTerm: string;
  /** Words that open a sentence with `means`, and are no term. */
  readonly notTerms: string;
  /** They may stand where an article does. */
  readonly possessives: string;
  /** After a term that opens a sentence with its article, it gives the meaning: `An "Owner" is`. */
  readonly is: string;
  /** Before a term, it gives that name: `referred to as the "Shares"`. */
  readonly names: string;
  /** The same, and so plainly that the term needs no quotes: `hereinafter the Seller`. */
  readonly hereinafter: string;
  /** After such a name, it ends the naming: `„Mieter“ genannt`. */
  readonly endsName: string;
  /** Before a term, it gives that name unless the term is defined elsewhere: `shall be considered an "Exit"`. */
  readonly deems: string;
  /** Within brackets, it may stand right before a term: `(together, the "Parties")`. */
  readonly leads: string;
  /** Before a quoted word, it shows that the word is only mentioned. */
  readonly mentions: string;
  /** Between two names of one thing. */
  readonly joins: string;
  /** The small words within a term, as in `Event of Default`. */
  readonly links: string;
  /** The title of a list of definitions. */
  readonly glossary: string;
  /** The titles of its columns, where it is a table. */
  readonly term: string;
  readonly meaning: string;
  /** In a sentence, it announces such a list. */
  readonly announces: string;
  /** The endings that a term takes or loses, each as a pattern and what replaces it. */
  readonly inflections: readonly (readonly [RegExp, string])[];
}

/** How a drafter marks what is left to do. */
export interface BlankWords {
  /** Each field is a pattern for the start of what stands in brackets. This one is a note's title. */
  readonly note: string;
  /** It tells the drafter what to do, and no answer takes its place: `[Delete if not applicable]`. */
  readonly instruction: string;
  /** The same, but only with a capital letter, as it could also continue a sentence: `[Confirm the date]`. */
  readonly imperative: string;
  /** It asks for an answer: `[Insert the price]`. */
  readonly prompt: string;
  /** The whole of what stands in brackets in a finished contract too: `[Reserved]`. */
  readonly settled: string;
  /** It stands for an answer even without brackets: `TBD`. Its letter case counts. */
  readonly undecided: string;
  /** The answers beside a checkbox. */
  readonly yesOrNo: string;
}

/** What a proofreader needs to know. */
export interface ProofreadingWords {
  readonly numbers: NumberWordLists;
  /** Patterns for the words that show a signature block, and for the other labels in one. */
  readonly signs: string;
  readonly signer: string;
  /** A pattern for the title of a schedule that is a form, to be filled in after signing. */
  readonly formTitle: string;
  /** A pattern for a sentence that leaves terms to be defined elsewhere, up to the name of that place. */
  readonly borrows: string;
  /** Absent where a capital letter does not mark a term. */
  readonly capitals?: CapitalWords;
}

/**
 * Each is a list with spaces between its words, `_` for a space within one, and `=` before a word's value. The counts
 * and ordinals that `number-words.ts` can write are known without being listed.
 */
export interface NumberWordLists {
  readonly count: string;
  readonly ordinal: string;
  /** They multiply what stands before them. */
  readonly scale: string;
  /** They divide it. */
  readonly part: string;
  /** They count as one before a scale or a part. */
  readonly article: string;
  readonly and: string;
  readonly point: string;
  /** As in `one half of one percent`. */
  readonly of: string;
  /** The small units of a currency or a rate. */
  readonly cents: string;
  /** Currencies, and other words that leave the value as it is. */
  readonly unit: string;
  readonly percent: string;
  /** Units of time. The forms of one unit share a value. */
  readonly period: string;
}

/** What tells a term from a name, as both have capitals. Lists are in lower case, and written as those of numbers are. */
export interface CapitalWords {
  /** Whether a phrase's noun is its first word, rather than its last. */
  readonly isNounFirst: boolean;
  /** Replacements, made in turn, after which a word's singular and plural are the same. */
  readonly singular: readonly (readonly [RegExp, string])[];
  /** They stand before terms and some names. */
  readonly articles: string;
  /** They stand before terms, and hardly ever before a name. */
  readonly quantifiers: string;
  /** Those of them that point at something already known, as an article does. */
  readonly definites: string;
  /** They stand before the document's name for itself. */
  readonly demonstratives: string;
  /** They stay in lower case within a title or a name. */
  readonly links: string;
  /** Those of them that join two nouns into one term. */
  readonly of: string;
  /** Those of them that hardly ever stand within a name. */
  readonly separators: string;
  /** They stand before the part that somebody plays: `as agent`. */
  readonly roles: string;
  /** They show that the words before them are a sentence's subject. */
  readonly verbs: string;
  /** Other words that have a capital only because they open a sentence. */
  readonly smallWords: string;
  /** The nouns of laws, companies, public bodies, addresses and posts. */
  readonly nameEnds: string;
  /** The parts of a document. Alone they are no terms, though `Payment Schedule` is one. */
  readonly parts: string;
  /** Any phrase that holds one is a name. Countries, months and days need not be listed. */
  readonly nameWords: string;
  /** Phrases that are usually written with capitals, and need no definition. */
  readonly stockNames: string;
  /** A pattern for what follows the name of another document, or a term that another defines. */
  readonly identifies: string;
  /** A pattern for those of them that say where its meaning is. */
  readonly defines: string;
  /** The nouns of both names and terms: `Deutsche Bank`, `Issuing Bank`. */
  readonly bodies: string;
  /** Words that terms are often made of. */
  readonly nouns: string;
  /** Patterns for the endings of common nouns, and of words that are no nouns. */
  readonly nounEndings: string;
  readonly adjectiveEndings: string;
}

/** How words are quoted. */
export interface Quotes {
  /** The opening and the closing mark, with any space that they keep from the words between them. */
  readonly pair: string;
  /** Whether straight marks are wrong in it, even where its own look like the English ones. */
  readonly isRequired?: boolean;
}
