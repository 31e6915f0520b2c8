// Accepts or rejects revisions (ECMA-376 part 1, 17.13.5). Trees are never changed: each function returns new ones.
import { type Package, partsOfKind, storiesOf } from "./package.js";
import {
  blocksOf,
  CONTAINER,
  cellsOf,
  columnsOf,
  DELETION,
  FLOW,
  INSERTION,
  layoutOf,
  MARKER,
  PROPERTIES,
  PROPERTY_CHANGE,
  REVISION,
  REVISION_RANGE,
  rowsOf,
} from "./schema.js";
import { all, child, make, type Node } from "./xml.js";

export type Verdict = "accept" | "reject";

const LIVE_NAMES = { "w:delText": "w:t", "w:delInstrText": "w:instrText" };
/** What a record of old properties says nothing about. */
const UNRECORDED = /^w:(rPr|sectPr|headerReference|footerReference)$/;
/** Elements that are nothing without their content. */
const WRAPPER = /^(w:(ins|del|moveFrom|moveTo|hyperlink|fldSimple|smartTag|dir|bdo)|m:(r|oMath|oMathPara))$/;

const isContent = ({ name }: Node) => !MARKER.test(name) && !PROPERTIES.test(name) && name !== "w:proofErr";
const markersIn = (node: Node): Node[] =>
  MARKER.test(node.name) ? [node] : node.name === "w:r" ? [] : node.children.flatMap(markersIn);
const withChildren = (node: Node, children: Node[]): Node => ({ ...node, children });
const withProperty = (holder: Node, name: string, value: string | undefined): Node =>
  withChildren(holder, [
    ...holder.children.filter((each) => each.name !== name),
    ...(value === undefined ? [] : [make(name, { "w:val": value })]),
  ]);

class Decision {
  /** The ids of the revision ranges that are decided. Their ends name no author. */
  readonly #ranges = new Set<string>();
  /** The decided paragraphs whose marks go. */
  readonly #unmarked = new Set<Node>();
  /** The ranges that are open around the tags of a control that goes. */
  readonly #aroundTags = new Set<string>();

  constructor(
    readonly verdict: Verdict,
    readonly author: string | undefined,
  ) {}

  #covers = ({ name, attributes }: Node) =>
    REVISION.test(name) && (this.author === undefined || attributes["w:author"] === this.author);

  #removes = (node: Node) => (this.verdict === "accept" ? DELETION : INSERTION).test(node.name) && this.#covers(node);

  #isDoomed = (node: Node, ...path: string[]) => child(node, ...path)?.children.some(this.#removes) ?? false;

  /** What an element becomes. `isStruck` says that it lies in a deletion that stays pending. */
  of(node: Node, isStruck = false): Node[] {
    const { name } = node;
    if (name in LIVE_NAMES) return [isStruck ? node : { ...node, name: LIVE_NAMES[name] }];
    if (REVISION_RANGE.test(name)) return this.#rangeEnd(node);
    if (name === "w:numPr" && this.#isDoomed(node)) return [];
    if (this.#removes(node) || (name === "w:tr" && this.#isDoomed(node, "w:trPr"))) return this.#markersOf(node);
    if (name === "w:tc" && this.#isDoomed(node, "w:tcPr")) return this.#markersOf(node);
    if (node.children.length === 0) return this.#covers(node) ? [] : [node];
    if (PROPERTY_CHANGE.test(name)) return this.#covers(node) ? [] : [node];

    const losesTags = /^w:(sdt|customXml)$/.test(name) && this.#aroundTags.size > 0;
    const isInStruck = name === "w:del" ? isStruck || !this.#covers(node) : isStruck && !FLOW.test(name);
    const source = this.#withProperties(name === "w:tbl" ? this.#withGrid(node) : node);
    const result = withChildren(
      node,
      source.children.flatMap((each) => this.of(each, isInStruck)),
    );
    if (this.#covers(node)) return [...result.children];
    if (losesTags) return (child(result, "w:sdtContent") ?? result).children.filter((x) => !PROPERTIES.test(x.name));
    if (name === "w:p" && this.#isDoomed(node, "w:pPr", "w:rPr")) this.#unmarked.add(result);
    if (this.#isEmptied(node, result)) return markersIn(result);
    return [FLOW.test(name) ? this.#joined(result) : result];
  }

  #markersOf = (node: Node) => markersIn(node).flatMap((marker) => this.of(marker));

  #rangeEnd(marker: Node): Node[] {
    const id = marker.attributes["w:id"];
    if (marker.name.endsWith("End")) {
      this.#aroundTags.delete(id);
      return this.#ranges.has(id) ? [] : [marker];
    }
    if (!this.#covers(marker)) return [marker];
    this.#ranges.add(id);
    const going = this.verdict === "accept" ? /^w:customXml(Del|MoveFrom)/ : /^w:customXml(Ins|MoveTo)/;
    if (going.test(marker.name)) this.#aroundTags.add(id);
    return [];
  }

  #isEmptied(old: Node, now: Node): boolean {
    if (old.name === "w:tbl") return rowsOf(old).length > 0 && rowsOf(now).length === 0;
    if (old.name === "w:tr") return cellsOf(old).length > 0 && cellsOf(now).length === 0;
    if (WRAPPER.test(old.name)) return old.children.some(isContent) && !now.children.some(isContent);
    if (old.name === "w:sdt") return hasStructure(old) && !hasStructure(now);
    const isEquationPart = old.name.startsWith("m:") && this.#isDoomed(old, `${old.name}Pr`, "m:ctrlPr");
    return isEquationPart && all(now, /^m:t$/).length === 0;
  }

  /** Properties with their old values put back, or with a cell's merge settled. */
  #withProperties(holder: Node): Node {
    const record = child(holder, `${holder.name}Change`);
    const merge = child(holder, "w:cellMerge");
    let result = holder;
    if (record && this.verdict === "reject" && this.#covers(record)) {
      const stays = ({ name }: Node) => UNRECORDED.test(name) || REVISION.test(name);
      const old = record.children[0]?.children.filter((each) => !stays(each)) ?? [];
      result = withChildren(holder, [...old, ...holder.children.filter(stays)]);
    }
    if (!merge || !this.#covers(merge)) return result;
    const state = merge.attributes[this.verdict === "accept" ? "w:vMerge" : "w:vMergeOrig"];
    return withProperty(result, "w:vMerge", { rest: "restart", cont: "continue" }[state]);
  }

  /** A column that loses all its cells leaves the grid. A cell that is merged away leaves its room to a neighbour. */
  #withGrid(table: Node): Node {
    const goes = (cell: Node) => this.#isDoomed(cell, "w:tcPr");
    const rows = rowsOf(table).filter((row) => !this.#isDoomed(row, "w:trPr"));
    const record = child(table, "w:tblGrid", "w:tblGridChange");
    const isRestored = record && this.verdict === "reject" && this.#covers(record);
    if (isRestored || !rows.flatMap(cellsOf).some(goes)) return table;
    const decided = (cell: Node) => withChildren(cell, [this.#withProperties(child(cell, "w:tcPr") ?? make("w:tcPr"))]);
    const keptWidth = (row: Node) =>
      layoutOf(
        row,
        cellsOf(row).flatMap((cell) => (goes(cell) ? [] : decided(cell))),
      ).width;
    const width = Math.max(...rows.map(keptWidth));
    const columns = columnsOf(table);
    const [widest] = rows.map((row) => layoutOf(row)).sort((a, b) => b.width - a.width);
    const spare = widest.placed.flatMap(({ cell, column, span }) =>
      goes(cell) ? columns.slice(column, column + span) : [],
    );
    const replacements = new Map<Node, Node[]>(
      spare.slice(0, Math.max(0, columns.length - width)).map((each) => [each, []]),
    );
    const isLast = this.verdict === "accept" && all(table, /^w:cellDel$/).every(this.#covers);
    for (const row of isLast ? rows.filter((each) => cellsOf(each).some(goes) && keptWidth(each) < width) : []) {
      const { placed } = layoutOf(row);
      const heir = placed[placed.findIndex(({ cell }) => goes(cell)) - 1] ?? placed.find(({ cell }) => !goes(cell));
      if (!heir) continue;
      const old = child(heir.cell, "w:tcPr") ?? make("w:tcPr");
      const wider = withProperty(old, "w:gridSpan", String(heir.span + width - keptWidth(row)));
      replacements.set(heir.cell, [
        withChildren(heir.cell, [wider, ...heir.cell.children.filter((each) => each !== old)]),
      ]);
    }
    return replaced(table, replacements);
  }

  /**
   * The content of a paragraph that loses its mark runs into the next, whose properties stand. The last mark of a flow
   * cannot go, nor one that ends text before a table. Emptied paragraphs there go first, and lend the text nothing.
   */
  #joined(flow: Node): Node {
    const replacements = new Map<Node, Node[]>();
    const blocks: Node[] = [];
    for (const block of blocksOf(flow).toReversed()) {
      const isBeforeTable = blocks.length > 0 && blocks.at(-1).name !== "w:p";
      if (isBeforeTable && this.#unmarked.has(block) && !block.children.some(takesRoom))
        replacements.set(block, markersIn(block));
      else blocks.push(block);
    }
    blocks.reverse();
    let carried: Node[] = [];
    blocks.forEach((block, at) => {
      if (block.name !== "w:p" || (carried.length === 0 && !this.#unmarked.has(block))) return;
      const content = [...carried, ...block.children.filter(({ name }) => name !== "w:pPr")];
      const goes = this.#unmarked.has(block) && blocks[at + 1]?.name === "w:p";
      carried = goes ? content : [];
      replacements.set(block, goes ? [] : [withChildren(block, [child(block, "w:pPr") ?? [], content].flat())]);
    });
    return replacements.size > 0 ? replaced(flow, replacements) : flow;
  }
}

const takesRoom = (node: Node): boolean =>
  node.name === "w:r"
    ? node.children.some(
        ({ name, text }) => text !== "" || !/^w:(rPr|t|commentReference|lastRenderedPageBreak)$/.test(name),
      )
    : isContent(node) && (node.children.some(takesRoom) || !node.name.startsWith("w:"));

/** Whether a control stands around blocks, rows or cells. */
const hasStructure = (control: Node): boolean =>
  control.children.some(
    (each) => /^w:(p|tbl|tr|tc)$/.test(each.name) || (CONTAINER.test(each.name) && hasStructure(each)),
  );

/** Replaces elements outside paragraphs. A control goes with its last block. */
function replaced(parent: Node, replacements: ReadonlyMap<Node, Node[]>): Node {
  const children = parent.children.flatMap((each) => {
    if (replacements.has(each) || each.name === "w:p") return replacements.get(each) ?? [each];
    const result = replaced(each, replacements);
    return each.name === "w:sdt" && hasStructure(each) && !hasStructure(result) ? markersIn(result) : [result];
  });
  return withChildren(parent, children);
}

const citationsIn = (pkg: Package) =>
  new Set(
    storiesOf(pkg)
      .flatMap(({ root }) => all(root, /^w:(foot|end)noteReference$/))
      .map(({ name, attributes }) => `${name.replace("Reference", "")} ${attributes["w:id"]}`),
  );

/** A package with every revision decided, or those of one author. A note goes with its last reference. */
export function decide(pkg: Package, verdict: Verdict, author?: string): Package {
  const result = new Map(pkg);
  for (const part of [...storiesOf(pkg), ...partsOfKind(pkg, /^(styles|numbering)$/)])
    if (all(part.root, REVISION).length > 0)
      result.set(part.name, { ...part, root: new Decision(verdict, author).of(part.root)[0] });
  const notes = partsOfKind(result, /^(foot|end)notes$/);
  const [cited, stillCited] = notes.length > 0 ? [pkg, result].map(citationsIn) : [];
  for (const part of notes) {
    const stays = ({ name, attributes }: Node) =>
      stillCited.has(`${name} ${attributes["w:id"]}`) || !cited.has(`${name} ${attributes["w:id"]}`);
    result.set(part.name, { ...part, root: withChildren(part.root, part.root.children.filter(stays)) });
  }
  return result;
}
