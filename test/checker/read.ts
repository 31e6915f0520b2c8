// Reads a package as lines of text, so that two that Word would show alike read alike, however their runs are cut.
import { mainOf, type Package, type Part, partsOfKind, relationshipsOf } from "./package.js";
import { DELETION, FLOW, INSERTION, MARKER, PROPERTIES, PROPERTY_CHANGE, REVISION } from "./schema.js";
import { child, type Node, valueAt } from "./xml.js";

/** Elements that change nothing that a reader sees. Ranges have checks of their own. */
const UNSEEN = /^w:(proofErr|lastRenderedPageBreak|commentReference|annotationRef|sdtEndPr)$/;
/** Attributes that only tell one element from another. */
const IDENTIFIER =
  /^(w:rsid\w*|w14:(para|text)Id|w:id|id|name|xml:space|mc:Ignorable)$|(anchorId|editId|spid|gfxdata)$/;
/** Wrappers that mean the same whether they stand once around some runs, or around each. */
const SHARED = /^w:(hyperlink|smartTag|dir|bdo)$/;
const CHARACTERS = { "w:tab": "\t", "w:cr": "\n", "w:noBreakHyphen": "\u2011", "w:softHyphen": "\u00ad" };
const FIELD_CHARACTERS = { begin: "{", separate: "|", end: "}" };
const DEFAULTS = { "w:vMerge": "continue", "w:gridSpan": "1" };
/** The properties that give a table or a document its shape, and so are read even without formatting. */
const SHAPE = /^w:(gridSpan|vMerge|sectPr|headerReference|footerReference)$/;

export const textOf = ({ text, attributes }: Node): string =>
  attributes["xml:space"] === "preserve" ? text : text.replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");

class Reader {
  readonly lines: string[] = [];
  readonly #cited = new Set<Node>();
  #line = "";
  #look = "";
  #part: Part;

  constructor(
    readonly pkg: Package,
    readonly hasFormatting: boolean,
  ) {}

  /** Reads the body, with each header and note where it is used, and then the notes that nothing cites. */
  readAll(): string[] {
    const main = mainOf(this.pkg);
    if (main) this.#story(main, main.root);
    for (const part of partsOfKind(this.pkg, /^(foot|end)notes$/))
      for (const note of part.root.children)
        if (!this.#cited.has(note) && (note.attributes["w:type"] ?? "normal") === "normal") this.#story(part, note);
    return this.lines;
  }

  #story(part: Part, root: Node) {
    const outer = this.#part;
    this.#part = part;
    this.#read(root, "");
    this.#part = outer;
  }

  #write(text: string, look: string) {
    if (text === "") return;
    this.#line += look === this.#look ? text : `‹${look}›${text}`;
    this.#look = look;
  }

  #endLine(ending: string) {
    this.lines.push(this.#line + ending);
    this.#line = this.#look = "";
  }

  /** `look` spells the wrappers and the run properties around an element. */
  #read(node: Node, look: string) {
    const { name, attributes } = node;
    const inside = (inner = look) => {
      for (const each of node.children) this.#read(each, inner);
    };
    if (MARKER.test(name) || UNSEEN.test(name)) return;
    if (!this.hasFormatting && /^w:(foot|end)noteRef$/.test(name)) return;
    if (name === "w:sectPr") this.#section(node);
    else if (PROPERTIES.test(name) || name === "w:tblGrid") return;
    else if (/^(w:(t|delText)|m:t)$/.test(name)) this.#write(textOf(node), look);
    else if (/^w:(instrText|delInstrText)$/.test(name)) this.#write(node.text.replace(/\s/g, ""), pendingIn(look));
    else if (name === "w:fldChar") this.#write(FIELD_CHARACTERS[attributes["w:fldCharType"]], pendingIn(look));
    else if (name in CHARACTERS) this.#write(CHARACTERS[name], look);
    else if (/^(w|m):r$/.test(name)) inside(look + this.#properties(node));
    else if (INSERTION.test(name) || DELETION.test(name)) inside(look + this.#spell(node));
    else if (SHARED.test(name)) inside(`${name}(${this.#attributes(node)})${look}`);
    else if (name === "w:fldSimple") {
      this.#write(`{${attributes["w:instr"]?.replace(/\s/g, "")}|`, pendingIn(look));
      inside();
      this.#write("}", pendingIn(look));
    } else if (name === "w:p") {
      inside("");
      this.#endLine(`¶${this.#properties(node)}`);
      const section = child(node, "w:pPr", "w:sectPr");
      if (section) this.#section(section);
    } else if (/^w:(foot|end)noteReference$/.test(name)) {
      this.#write(`[${name}]`, look);
      for (const part of partsOfKind(this.pkg, new RegExp(`^${name.slice(2, -"Reference".length)}s$`))) {
        const note = part.root.children.find((each) => each.attributes["w:id"] === attributes["w:id"]);
        if (!note || this.#cited.has(note)) continue;
        this.#cited.add(note);
        this.#story(part, note);
      }
    } else if (FLOW.test(name) || /^w:(tbl|tr)$/.test(name)) {
      this.#endLine(`[${name} ${this.#properties(node)}]`);
      inside("");
      this.#endLine(`[/${name}]`);
    } else if (/^w:(document|sdtContent)$/.test(name)) inside();
    else if (/^w:(sdt|customXml)$/.test(name) && !this.hasFormatting) inside();
    else if (/^w:(sdt|customXml)$/.test(name)) {
      this.#line += `[${name} ${valueAt(node, "w:sdtPr", "w:tag") ?? ""}]`;
      inside();
      this.#line += `[/${name}]`;
    } else {
      this.#write(
        `[${name.replace(/{.*}/, "")} ${this.#attributes(node)}${this.#properties(node)}]${node.text.trim()}`,
        look,
      );
      inside();
    }
  }

  #section(section: Node) {
    const partOf = ({ attributes }: Node) => this.pkg.get(this.#relationship(attributes["r:id"])?.target);
    // An empty header reads as a missing one.
    const isEmpty = (reference: Node) => {
      const [only, second] = partOf(reference)?.root?.children ?? [];
      return only?.name === "w:p" && !second && only.children.every(({ name }) => name === "w:pPr");
    };
    const children = section.children.filter((each) => !each.name.endsWith("Reference") || !isEmpty(each));
    this.#endLine(`§${this.#spell({ ...section, children })}`);
    const references = children.filter(({ name }) => name.endsWith("Reference"));
    const keyOf = ({ name, attributes }: Node) => name + attributes["w:type"];
    for (const part of references.sort((a, b) => keyOf(a).localeCompare(keyOf(b))).map(partOf))
      if (part?.root) this.#story(part, part.root);
  }

  #relationship = (id: string) => relationshipsOf(this.pkg, this.#part.name).find((each) => each.id === id);

  /** A relationship reads as what it leads to. */
  #attributes({ name: owner, attributes }: Node): string {
    const spelt = Object.entries(attributes).flatMap(([name, value]) => {
      const isForeign = /^wp?:/.test(owner) && name.startsWith("{");
      if (isForeign || IDENTIFIER.test(name)) return [];
      const link = name.startsWith("r:") ? this.#relationship(value) : undefined;
      if (!link) return `${name}=${value}`;
      const part = this.pkg.get(link.target);
      return `${name}=${link.isExternal ? link.target : part?.root ? link.kind : part?.digest}`;
    });
    return spelt.sort().join(" ");
  }

  #properties = (owner: Node): string =>
    owner.children
      .filter(({ name }) => (PROPERTIES.test(name) && name !== "w:sectPr") || name === "w:tblGrid")
      .map((holder) => this.#spell(holder))
      .join("");

  /** Properties in an order of their own. Where a change of them is pending, the old ones are read. */
  #spell(node: Node): string {
    const { name, attributes } = node;
    if (REVISION.test(name) && !PROPERTY_CHANGE.test(name))
      return `«${name} ${attributes["w:author"]} ${attributes["w:date"]}»`;
    const record = child(node, `${name}Change`);
    const isRecorded = (each: Node) => !REVISION.test(each.name) && !/^w:(rPr|sectPr|\w+erReference)$/.test(each.name);
    const children = record
      ? [...(record.children[0]?.children.filter(isRecorded) ?? []), ...node.children.filter((x) => !isRecorded(x))]
      : node.children;
    const inner = children.flatMap((each) => (each === record || each.name === "w:sectPr" ? [] : this.#spell(each)));
    const content = (name === "w:tblGrid" ? inner : inner.sort()).join("");
    if (PROPERTIES.test(name) || name === "w:tblGrid") return content;
    if (!this.hasFormatting && !SHAPE.test(name)) return "";
    const value = attributes["w:val"] ?? DEFAULTS[name];
    if (name in DEFAULTS) return name === "w:gridSpan" && value === "1" ? "" : `<${name} ${value}>`;
    return `<${`${name} ${this.#attributes(node)}`.trim()}${content}>`;
  }
}

/** Only the pending revisions of a look, for what is never shown in any formatting. */
const pendingIn = (look: string): string => look.match(/«.*?»/g)?.join("") ?? "";

/** A line for each paragraph and each edge of a table, row, cell or story. Pending revisions are spelt out. */
export const read = (pkg: Package, hasFormatting = true): string[] => new Reader(pkg, hasFormatting).readAll();

/** The first place where two readings differ, or nothing. */
export function firstDifference(expected: readonly string[], actual: readonly string[]): string[] {
  const at = [...expected, undefined].findIndex((line, index) => line !== actual[index]);
  if (at < 0) return [];
  const [wanted, found] = [expected[at] ?? "the end", actual[at] ?? "the end"];
  const from = Math.max(0, wanted.split("").findIndex((unit, index) => unit !== found[index]) - 80);
  const quote = (line: string) => JSON.stringify(line.slice(from, from + 400));
  return [`line ${at + 1} should read ${quote(wanted)} but reads ${quote(found)}`];
}
