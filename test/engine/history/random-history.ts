// Plays edits, comments, decisions, restores, uploads and undos at random, while the promises of history are checked.
import { expect } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { ExportedChanges } from "../../../gen/morph/v1/session_pb.js";
import { changesOf } from "../../../src/engine/index/changes/changes.js";
import { internalIn } from "../../../src/engine/index/comments/internal-comments.js";
import { commentsOf } from "../../../src/engine/index/comments/threads.js";
import type { Document } from "../../../src/engine/model/document.js";
import { documentOf, readSnapshot } from "../../../src/engine/model/snapshot.js";
import { MorphError } from "../../../src/errors/morph-error.js";
import { redlineFaults, structureFaults } from "../../checker/index.js";
import { commented, docx, ins, p, table } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { randomOf } from "../../support/random.js";
import { editsAt } from "../edits/random-edits.js";
import { type Deal, THEM, US } from "./support.js";

/** Another contract, to which Morph has given the ids that it gives to every contract. */
function strangerOf(seed: number) {
  const body = [
    p(`Lease ${seed}`),
    p(commented(0, `Rent ${seed}`), ins(` is due ${seed}`)),
    table([[`Unit ${seed}`]]),
    p(),
  ];
  const doc = open(docx(body, { comments: [`Query ${seed}`] }));
  doc.replace("Lease", "Tenancy", US);
  return doc.file;
}

interface State {
  readonly revision: string;
  readonly file: Buffer;
  readonly model: Document;
  /** Counts the unrelated files. Nothing in one is a thing of another. */
  readonly lineage: number;
}

function idsOf(model: Document) {
  const tablesAround = ({ flow }) => (flow.row ? [flow.row.table, ...tablesAround(flow.row.table)] : []);
  const tables = [...new Set(model.allBlocks.flatMap(tablesAround))];
  const rows = tables.flatMap((each) => each.rows);
  const nodes = [
    model.allBlocks.flatMap(({ paragraphs }) => paragraphs),
    tables,
    rows,
    rows.flatMap(({ cells }) => cells),
  ];
  return [
    ...nodes.flatMap((list, kind) => list.map(({ id }) => [id, `kind ${kind}`])),
    ...changesOf(model).map(({ id, author }) => [id, author]),
    ...[...commentsOf(model).values()].map(({ id }) => [`comment ${id}`, "comment"]),
  ];
}

export class HistoryPlay {
  readonly log: string[] = [];
  readonly states: State[] = [];
  readonly counts = { undone: 0, undoneEarlier: 0, refused: 0 };
  readonly #named = new Map<string, string>();
  readonly #random: ReturnType<typeof randomOf>;
  #focus = 0;

  constructor(
    readonly deal: Deal,
    readonly seed: number,
  ) {
    this.#random = randomOf(seed);
  }

  get #now() {
    return this.states.at(-1);
  }

  async run(file: Uint8Array, steps: number) {
    const { deal } = this;
    try {
      await deal.upload(file);
      await this.#note("new", 0, false);
      const edits = [this.#edit, this.#edit, this.#edit, this.#edit, this.#edit, this.#comment, this.#decide];
      const moves = [...edits, ...edits, ...Array(6).fill(this.#undo), this.#replaceFile];
      for (let i = 0; i < steps; i++) {
        if (this.#random.chance(0.15)) deal.changeReplica();
        await this.#random.pick(moves).call(this);
      }
      for (const { revision, file } of this.states)
        expect((await deal.file({ revision })).equals(file), revision).toBe(true);
      for (const { summary } of await deal.history()) expect(summary).toMatch(/^[^\n]{5,170}$/);
      expect(JSON.stringify(await deal.history())).not.toContain("Secret");
    } catch (error) {
      error.message += `\nSeed ${this.seed}, after:\n${this.log.join("\n")}`;
      throw error;
    }
    return this.counts;
  }

  /** Records the state after a commit. One of the kind `new` may take no id that is not in the state before it. */
  async #note(kind: "new" | "earlier", lineage = this.#now.lineage, isChecked = true) {
    const { deal } = this;
    const previous = this.#now;
    if (deal.revision === previous?.revision) return;
    const saved = await deal.saved();
    const [file, model] = [Buffer.from(saved.docx), documentOf(readSnapshot(saved))];
    this.states.push({ revision: deal.revision, file, model, lineage });
    this.log.push(`  = state ${this.states.length - 1}`);
    const standing = new Set(previous && idsOf(previous.model).map(([id]) => id));
    const ids = idsOf(model);
    expect(new Set(ids.map(([id]) => id)).size, "distinct ids").toBe(ids.length);
    for (const [id, what] of ids) {
      if (kind === "new" && !standing.has(id)) expect(this.#named.get(id), `${id} before`).toBeUndefined();
      expect(this.#named.get(id) ?? `${lineage} ${what}`, id).toBe(`${lineage} ${what}`);
      this.#named.set(id, `${lineage} ${what}`);
    }
    const warm = (await deal.changes()).map(({ id }) => id);
    expect(warm, "changes on reopening").toEqual(changesOf(model).map(({ id }) => id));
    if (isChecked) expect(structureFaults(file, previous.file), "a sound file").toEqual([]);
  }

  async #write(operation: string, request: object, author = US) {
    this.log.push(`${author}: ${operation} ${JSON.stringify(request)}`);
    try {
      await this.deal.write(operation, request, author);
    } catch (error) {
      // Which edits may be refused is the business of the tests of edits.
      if (!(error instanceof MorphError) || error.code === "ENGINE_FAILURE") throw error;
      this.log.pop();
    }
    await this.#note("new");
  }

  #block() {
    const { blocks } = this.#now.model;
    if (this.#random.chance(0.4)) this.#focus = this.#random.below(blocks.length);
    return blocks[Math.min(blocks.length - 1, this.#focus + this.#random.below(3))];
  }

  async #edit() {
    const [random, { model }] = [this.#random, this.#now];
    const author = random.pick([US, THEM]);
    const changes = { own: [], others: [] };
    for (const { id, author: by } of changesOf(model)) changes[by === author ? "own" : "others"].push(id);
    const edit = random.pick(Object.values(random.pick(editsAt(model, this.#block(), random, changes))))();
    if (edit) await this.#write(edit.name, edit.request, author);
  }

  async #comment() {
    const random = this.#random;
    const commentId = random.pick([undefined, ...commentsOf(this.#now.model).keys()]);
    const text = `Secret ${this.states.length}`;
    if (!commentId)
      return this.#write("createComment", { blockId: this.#block().id, text, internal: random.chance(0.5) });
    const { REPLY, EDIT, DELETE, RESOLVE, MARK_INTERNAL, MARK_EXTERNAL } = CommentAction;
    const action = random.pick([REPLY, EDIT, DELETE, RESOLVE, MARK_INTERNAL, MARK_EXTERNAL]);
    await this.#write("updateComment", { commentId, action, ...([REPLY, EDIT].includes(action) && { text }) });
  }

  async #decide() {
    const random = this.#random;
    const verdict = random.pick(["accept", "reject"]);
    const change = random.pick(changesOf(this.#now.model));
    if (change && random.chance(0.8)) await this.#write(`${verdict}ById`, { ids: [change.id] });
    else await this.#write(`${verdict}All`, {});
  }

  async #replaceFile() {
    const [random, { deal }] = [this.#random, this];
    const kind = random.pick(["revision", "revision", "copy", "returned", "stranger"]);
    this.log.push(`replace with: ${kind}`);
    if (kind === "revision") {
      const { revision, lineage, file } = random.pick(this.states);
      await deal.restore({ revision });
      expect((await deal.file()).equals(file)).toBe(true);
      return this.#note("earlier", lineage, false);
    }
    if (kind === "copy") {
      const request = random.pick([{ scrub: true }, { changes: ExportedChanges.ACCEPT }]);
      const version = `copy-${this.states.length}`;
      await deal.saveCopy(version, request);
      await deal.restore({ version });
      // A copy that is the first upload unchanged is known to be that.
      return this.#note((await deal.saved()).state ? "new" : "earlier", undefined, false);
    }
    const file = kind === "stranger" ? strangerOf(this.states.length) : this.#now.file;
    await deal.upload(file);
    expect((await deal.file()).equals(file)).toBe(true);
    await this.#note("new", kind === "stranger" ? this.states.length : undefined, false);
  }

  async #undo() {
    const [random, { deal, states }] = [this.#random, this];
    const at = Math.max(1, states.length - random.pick([1, 2, 2, 3, 3, 4, 6, 9]));
    if (!states[at]) return;
    const [before, after, now] = [states[at - 1], states[at], this.#now];
    const marks = await this.#internalTexts();
    this.log.push(`undo state ${at}`);
    try {
      await deal.undo(after.revision);
    } catch (error) {
      if (after === now || !["UNDO_CONFLICT", "NO_OP"].includes(error.code)) throw error;
      this.log.push(`  ${error.message.slice(0, 150)}`);
      this.counts.refused++;
      return void expect((await deal.file()).equals(now.file)).toBe(true);
    }
    const file = await deal.file();
    const isWhole = file.equals(before.file);
    if (after === now) expect(isWhole, "the file before").toBe(true);
    this.counts[isWhole ? "undone" : "undoneEarlier"]++;
    await this.#note("earlier", isWhole ? before.lineage : now.lineage, false);
    if (!isWhole) {
      const known = structureFaults(file, before.file);
      expect(
        structureFaults(file, now.file).filter((fault) => known.includes(fault)),
        "a sound file",
      ).toEqual([]);
      // To take back a tracked edit leaves the contract that lies under the changes as it is.
      if (isTrackedBetween(before.file, after.file)) expect(isTrackedBetween(now.file, file), "tracked").toBe(true);
    }
    if (random.chance(0.6)) return;
    this.log.push("redo");
    await deal.undo();
    await this.#note("earlier", now.lineage, false);
    expect(this.#now.file.equals(now.file), "the file after a redo").toBe(true);
    expect(idsOf(this.#now.model)).toEqual(idsOf(now.model));
    expect(await this.#internalTexts()).toEqual(expect.arrayContaining(marks));
  }

  async #internalTexts() {
    const { internalComments } = await this.deal.meta();
    return [...internalIn(this.#now.model, internalComments)].map(({ text }) => text);
  }
}

const isTrackedBetween = (before: Uint8Array, after: Uint8Array) =>
  !redlineFaults(before, after).some((fault) => fault.startsWith("untracked"));
