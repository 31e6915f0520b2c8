// Writes services-agreement.docx. Run it with `npx tsx samples/write-services-agreement.ts`.
// The catalog's examples rely on its wording and ids: clause 4 is 10000400, and 4.2 is 10000402.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bookmark, cell, docx, field, footnoteRef, p, r, row, table, val } from "../test/support/docx.js";
import { contractLook, headerCell, ruledTable } from "./contract-look.js";

/** A sub-clause's text, alone or followed by its lettered items. */
type Subclause = string | [string, ...string[]];

// In this text, **Term** is bold, {4.2} is a cross-reference field, [text] is a blank and ^ is the footnote.
const clauses: Record<string, Subclause[]> = {
  "Definitions and interpretation": [
    [
      "In this Agreement:",
      "“**Confidential Information**” means information of a party that is marked as confidential, or that a reasonable person would take to be confidential;",
      "“**Deliverables**” means the reports, software and other materials that the Supplier creates for the Customer in performing the Services;",
      "“**Fees**” means the charges set out in clause {4.1};",
      "“**Services**” means the services described in Schedule 1; and",
      "“**Working Day**” means a day other than a Saturday, a Sunday or a public holiday.",
    ],
    "Headings are for convenience and do not affect the meaning of this Agreement. If a clause and the Schedule conflict, the clause prevails.",
  ],
  Term: [
    "This Agreement starts on the Effective Date and continues for twelve (12) months, unless it ends earlier under clause {8}.",
    "It then renews for further periods of one year, unless either party gives notice at least ninety (90) days before the current period ends.",
  ],
  Services: [
    "The Supplier shall perform the Services with reasonable skill and care, and in accordance with all applicable laws.",
    "The Supplier shall meet the service levels in Schedule 1, and shall report on them to the Customer every month.",
    "The Customer shall give the Supplier the information, access and decisions that it reasonably needs to perform the Services.",
    "The Supplier may not subcontract any of the Services without the Customer’s prior written consent.",
  ],
  "Fees and payment": [
    "The Customer shall pay the following Fees:",
    "The Customer shall pay each invoice within thirty (30) days of receiving it. Each invoice must state the Services to which it relates.",
    "Overdue amounts bear interest at 1.5% per month until they are paid in full.",
    "The Fees exclude sales tax,^ which the Customer shall pay at the rate in force.",
  ],
  "Intellectual property": [
    "The Customer owns the Deliverables once it has paid for them under clause {4.2}.",
    "The Supplier keeps all rights in the tools and methods that it owned before the Effective Date, and grants the Customer a perpetual, non-exclusive licence to use them as part of the Deliverables.",
  ],
  Confidentiality: [
    "Each party shall keep the other’s Confidential Information secret, and shall use it only for the purposes of this Agreement.",
    "A party may disclose Confidential Information to those of its staff and advisers who need to know it, or where the law requires.",
    "This clause {6} continues for three (3) years after this Agreement ends.",
  ],
  Liability: [
    "Subject to clause {7.3}, each party’s total liability under this Agreement is limited to the Fees paid in the twelve (12) months before the claim arose.",
    "Neither party is liable for loss of profit, loss of goodwill or any indirect loss.",
    [
      "Nothing in this Agreement limits a party’s liability for:",
      "death or personal injury caused by its negligence;",
      "fraud; or",
      "a breach of clause {6}.",
    ],
  ],
  Termination: [
    [
      "Either party may end this Agreement at once, by written notice, if the other:",
      "commits a material breach and does not remedy it within twenty (20) Working Days of being asked to; or",
      "becomes insolvent or ceases to trade.",
    ],
    "When this Agreement ends, the Supplier shall hand over all Deliverables, finished or not, and the Customer shall pay for the Services performed up to that date.",
  ],
  General: [
    "A notice under this Agreement must be in writing and sent to the address given for that party above.",
    "Neither party may assign this Agreement without the other’s written consent, which must not be unreasonably withheld.",
    "This Agreement is the parties’ entire agreement on its subject, and may be changed only in writing signed by both.",
    "This Agreement is governed by the laws of [Governing law], whose courts have exclusive jurisdiction.",
  ],
};

const cited = new Set(JSON.stringify(clauses).match(/(?<=\{)[\d.]+(?=\})/g));
const bookmarkName = (label: string): string => `_Ref9000${label.replace(".", "0")}`;
const twoDigits = (count: number): string => String(count).padStart(2, "0");

function runs(text: string): string {
  return text.replace(/\*\*(.+?)\*\*|\{(.+?)\}|\[.+?\]|\^|[^*{[^]+/g, (piece, bold?: string, label?: string) => {
    if (bold) return r({ bold: true }, bold);
    if (label) return field(`REF ${bookmarkName(label)} \\r \\h`, label);
    if (piece === "^") return footnoteRef(1);
    return r(piece.startsWith("[") ? { props: val("highlight", "yellow") } : {}, piece);
  });
}

function numbered(style: string, text: string, clause: number, subclause = 0, item = 0): string {
  const label = subclause === 0 ? `${clause}` : `${clause}.${subclause}`;
  const content = item === 0 && cited.has(label) ? bookmark(bookmarkName(label), runs(text)) : runs(text);
  return p({ style, id: `100${item}${twoDigits(clause)}${twoDigits(subclause)}` }, content);
}

const tableText = (text: string): string => p({ style: "TableText" }, runs(text));

const fees = table(
  [
    row({ props: "<w:tblHeader/>" }, ...["Service", "When invoiced", "Fee"].map(headerCell)),
    ["Implementation", "On acceptance", "$12,000"].map(tableText),
    ["Hosting and support", "Monthly, in arrears", "$3,500 per month"].map(tableText),
    ["Additional work", "Monthly, in arrears", "$150 per hour"].map(tableText),
  ],
  ruledTable,
);

const terms = Object.entries(clauses).flatMap(([heading, subclauses], clauseIndex) => [
  numbered("Heading1", heading, clauseIndex + 1),
  ...subclauses.flatMap((subclause, index) => {
    const [text, ...items] = typeof subclause === "string" ? [subclause] : subclause;
    return [
      numbered("Clause", text, clauseIndex + 1, index + 1),
      ...items.map((item, itemIndex) => numbered("Subclause", item, clauseIndex + 1, index + 1, itemIndex + 1)),
      ...(text.endsWith("following Fees:") ? [fees] : []),
    ];
  }),
]);

const signature = (party: string): string =>
  cell(
    ...[`**For the ${party}**`, "Signature: ______________________", "Name: [Name]", "Title: [Title]"].map((line) =>
      p({ props: "<w:keepNext/>" }, runs(line)),
    ),
  );

const body = [
  p({ id: "10000001", style: "Title" }, "Services Agreement"),
  p({ id: "10000002" }, runs("This Agreement is made on [Date] (the “**Effective Date**”) between:")),
  p({ id: "10010002", style: "Party" }, runs("[Customer name], of [Customer address] (the “**Customer**”); and")),
  p({ id: "10020002", style: "Party" }, runs("[Supplier name], of [Supplier address] (the “**Supplier**”).")),
  p(
    { id: "10000003" },
    "The Customer wishes to move its order records to a hosted system, and the Supplier has agreed to build and run that system on the terms below.",
  ),
  ...terms,
  p({ props: '<w:keepNext/><w:spacing w:before="360"/>' }, "Signed by the parties’ authorised representatives."),
  table([[signature("Customer"), signature("Supplier")]], { widths: [4680, 4680] }),
  p({ id: "10001000", style: "ScheduleTitle" }, "Schedule 1: The Services"),
  ...[
    "**Implementation.** The Supplier shall configure the system, import the Customer’s existing records and train up to ten of the Customer’s staff, by [Go-live date].",
    "**Hosting.** The system must be available for at least 99.5% of each calendar month, leaving out maintenance agreed in advance.",
    "**Support.** The Supplier shall respond to a critical fault within two (2) hours, and to any other request within one (1) Working Day.",
    "**Backups.** The Supplier shall back up the Customer’s records every night, and shall treat them as Confidential Information under clause {6}.",
  ].map((text, index) => numbered("ScheduleParagraph", text, 10, index + 1)),
];

const note = p({ style: "FootnoteText" }, " This includes any value added tax or similar levy.");
const file = docx(body, { ...contractLook("Services Agreement"), footnotes: [note] });
writeFileSync(join(import.meta.dirname, "services-agreement.docx"), file);
