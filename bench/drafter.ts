// Seeded legal prose, and the runs and paragraphs that Word would store it in.
import { p, r, restartIds } from "../test/support/docx.js";

const list = (text: string): string[] => text.split("|");

const parties = list(
  "The Supplier|The Customer|Each party|The Supplier’s personnel|Any Affiliate of the Customer|The Guarantor",
);
const duties = list(
  "shall deliver|shall maintain|may inspect|shall not disclose|shall promptly review|may withhold|shall replace|shall insure|must retain|shall make available",
);
const things = list(
  "the Deliverables|all Confidential Information|the Service Records|any Customer Data|the Transition Plan|each disputed invoice|the Licensed Materials|a written account of the Fees|the Equipment and its manuals",
);
const conditions = list(
  "at its own cost|in accordance with Good Industry Practice|unless the parties agree otherwise in writing|to the extent that the law permits|" +
    "on reasonable notice during working hours|without prejudice to any other right or remedy|for as long as the Services continue|" +
    "except where a regulator directs otherwise|having first consulted the steering committee|whether or not a claim has been made|" +
    "in the form that the Customer reasonably requires|so far as it relates to the Territory|following any change of control|" +
    "save for fair wear and tear|provided that no default is continuing|together with supporting evidence",
);
const links = list(
  "subject to|including|other than|arising from|in respect of|pending|despite|following|under|without|excluding|against|upon|before",
);
const determiners = list("any|the|each|its|every|such|their|that|either|another");
const qualities = list(
  "material|written|reasonable|outstanding|applicable|prior|lawful|agreed|relevant|annual|disputed|statutory|final|interim|proposed|independent|" +
    "necessary|direct|foreseeable|continuing|approved|unpaid|formal|commercial|technical|financial|current|further|mutual|partial|urgent|accrued",
);
const matters = list(
  "breach|notice|consent|liability|invoice|licence|audit|claim|remedy|waiver|variation|milestone|defect|warranty|indemnity|expense|tax|" +
    "instruction|report|approval|forecast|subcontract|assignment|dispute|judgment|payment|credit|refund|deposit|guarantee|policy|permit|" +
    "specification|test|delay|loss|obligation|restriction|disclosure|inspection|certificate|estimate|budget|renewal|suspension|transfer",
);
const topics = list(
  "Audit|Charges|Data protection|Delivery|Escrow|Exit|Governance|Indemnities|Insurance|Records|Security|Staff|Testing|Warranties",
);
const aspects = list("and reporting|and review|in general|on termination|and remedies|procedure|and notices|standards");
const terms = list(
  "Affiliate|Confidential Information|Customer Data|Deliverables|Equipment|Fees|Good Industry Practice|Licensed Materials|Service Records|Services|Territory|Transition Plan",
);

const runProps = '<w:rFonts w:cs="Arial"/><w:szCs w:val="21"/>';
const hex = (value: number): string => value.toString(16).toUpperCase().padStart(8, "0");

export class Drafter {
  /** Every phrase that `phrase` has given. */
  readonly phrases: string[] = [];
  paragraphCount = 0;
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
    restartIds();
  }

  /** A linear congruential generator, of which only the high bits are used. */
  #random(): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return this.#state / 2 ** 32;
  }

  #pick(choices: readonly string[]): string {
    return choices[this.between(0, choices.length - 1)] as string;
  }

  /** Most are put together word by word, so that the text compresses no better than a real contract's. */
  #condition(): string {
    if (this.chance(0.3)) return this.#pick(conditions);
    return [links, determiners, qualities, matters, ["or", "and", "of"], matters]
      .map((words) => this.#pick(words))
      .join(" ");
  }

  /** The mark of one of the editing sessions that Word remembers. */
  #rsid(): string {
    return hex(this.between(1, 400) * 0x8a7c);
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.#random() < probability;
  }

  /** A phrase that occurs nowhere else. */
  phrase(): string {
    const phrase = `within ${1000 + this.phrases.length} days`;
    this.phrases.push(phrase);
    return phrase;
  }

  title(): string {
    return `${this.#pick(topics)} ${this.#pick(aspects)}`;
  }

  sentence(phrase?: string): string {
    const duty = [this.#pick(parties), this.#pick(duties), this.#pick(things), ...(phrase ? [phrase] : [])].join(" ");
    const limits = Array.from({ length: this.between(1, phrase ? 8 : 4) }, () => this.#condition());
    return `${[duty, ...limits].join(", ")}.`;
  }

  leadIn(): string {
    return this.chance(0.3) ? r({ bold: true }, `${this.title()}. `) : "";
  }

  definitions(): string[] {
    return terms.map((term) =>
      this.paragraph(
        "Normal",
        "“",
        r({ bold: true }, term),
        this.runs(`” means what the order form says it is, ${this.#pick(conditions)}.`),
      ),
    );
  }

  /** The text in runs that are cut anywhere, even within a word, as years of editing leave them. */
  runs(text: string): string {
    let xml = "";
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = start + this.between(3, 160);
      xml += r({ props: runProps }, text.slice(start, end)).replace("<w:r>", `<w:r w:rsidR="${this.#rsid()}">`);
      if (this.chance(0.05)) xml += '<w:proofErr w:type="gramEnd"/>';
    }
    return xml;
  }

  paragraph(style: string, ...content: string[]): string {
    // An odd multiplier scatters the ids and never repeats one.
    const id = hex(Math.imul(++this.paragraphCount, 0x2545f491) & 0x7fffffff);
    const marks = `w14:textId="${hex(this.between(1, 0x7fffffff))}" w:rsidR="${this.#rsid()}"`;
    return p({ id, style }, ...content).replace(">", ` ${marks}>`);
  }
}
