import type { MessageInitShape } from "@bufbuild/protobuf";
import type { ConflictSchema } from "../../../../gen/morph/v1/combine_pb.js";
import { MorphError } from "../../../errors/morph-error.js";
import type { Element } from "../../../ooxml/element.js";
import { partFor } from "../../edit/steps/parts.js";
import { setInternal } from "../../edit/steps/set-internal.js";
import type { Transaction } from "../../edit/transaction/transaction.js";
import { changeNamed } from "../../index/changes/changes.js";
import { placeOf } from "../../index/places/place.js";
import { clipText, wholePassage } from "../../model/passage.js";
import { Block } from "../../model/records.js";
import { nameIn } from "../../text/signature.js";
import { changeIn } from "../../wml/properties.js";
import { authorOf } from "../../wml/tracked-elements.js";
import { commentOnChanges, commentOnPassage } from "../comments/attach.js";
import { commentableBlock } from "./comments.js";
import { blockOf, type Wordings, wordingsOf } from "./descriptions.js";
import { holderOf } from "./formats.js";
import type { ItemReader } from "./item-reader.js";
import type { Edit, Hunk } from "./sequence.js";

export const LONGEST_QUOTE = 400;

/** The ids of our pending changes that are in an edit's way. */
export function rivalChangesOf(edit: Edit, rivals: Iterable<Hunk>, reader: ItemReader): string[] {
  const records = edit.hunks.flatMap(({ sequence: { base, ours }, from, to, format }) =>
    (format ? base.slice(from, to) : []).flatMap((item) => {
      const own = ours.matches.later.get(item);
      return (own && format && changeIn(holderOf(own, format.holder))) || [];
    }),
  );
  const ids = [...rivals].flatMap((hunk) => hunk.edit.changeId ?? []);
  return [...new Set([...ids, ...[...new Set(records)].map((record) => reader.changeOf(record))])];
}

/** One of the copy's edits that stays out, as it was found before anything was written. */
export class Conflict {
  readonly #wordings: Wordings;
  readonly #description: string;
  readonly #blockId: string | undefined;
  readonly #record: Element | undefined;
  readonly #author: string;
  readonly #rivalIds: string[];
  readonly #rivalAuthors: string[];

  constructor(
    private readonly tx: Transaction,
    readonly id: string,
    edit: Edit,
    rivals: ReadonlySet<Hunk>,
    reader: ItemReader,
  ) {
    const { document, call } = tx;
    this.#wordings = wordingsOf(edit, rivals);
    this.#blockId = blockOf(document, edit)?.id;
    this.#record = [edit.record].find((record) => record && authorOf(record));
    this.#author = this.#record ? nameIn(authorOf(this.#record)) : call.author.name;
    this.#rivalIds = rivalChangesOf(edit, rivals, reader);
    this.#rivalAuthors = [...new Set(this.#rivalIds.flatMap((each) => changeNamed(document, each)?.author || []))];
    const own = [...new Set([...rivals].map((hunk) => hunk.edit))];
    const who = this.#rivalAuthors.join(" and ") || "an edit that is no longer pending here";
    this.#description = edit.hunks.some(({ kind }) => kind === "contest")
      ? "The copy decided a change here one way, and it has been decided the other way since."
      : `${this.#author} ${verbOf([edit])} what ${who} ${verbOf(own)}.`;
  }

  get #block(): Block | undefined {
    const found = this.tx.document.find(this.#blockId ?? "");
    return found instanceof Block ? found : undefined;
  }

  /** Adds its comment, under the name of the copy's author. The caller flushes. */
  attach(): void {
    const { tx } = this;
    const { base, ours, theirs } = this.#wordings;
    const quoted = (wording: string): string => (wording === "" ? "nothing" : `“${wording.replace(/\n+/g, "\n")}”`);
    const text = [
      `Conflict ${this.id}. ${this.#description}`,
      `The wording of ${this.#author}, which is not in the text: ${quoted(theirs)}`,
      `It reads ${quoted(clipText(ours, LONGEST_QUOTE))} here, and read ${quoted(clipText(base, LONGEST_QUOTE))} before.`,
    ].join("\n\n");
    const block = commentableBlock(tx.document, this.#block);
    const rival = this.#rivalIds
      .flatMap((id) => changeNamed(tx.document, id) ?? [])
      .find(({ blocks }) => blocks.has(block));
    const isOnRival = rival !== undefined && rival.blocks.size === 1;
    const id = tx.signedAs(this.#record, () =>
      isOnRival ? commentOnChanges(tx, [rival], text) : commentOnPassage(tx, wholePassage([block]), text),
    );
    partFor(tx.document, "comments").root.last?.set("w:initials", undefined);
    setInternal(tx, id, true);
  }

  message(commentId: string): MessageInitShape<typeof ConflictSchema> {
    const { base, ours, theirs } = this.#wordings;
    const block = this.#block;
    return {
      id: this.id,
      place: block && placeOf(this.tx.document, block),
      blockId: block?.id,
      description: this.#description,
      base: clipText(base, LONGEST_QUOTE),
      ours: clipText(ours, LONGEST_QUOTE),
      theirs: clipText(theirs, LONGEST_QUOTE),
      ourAuthors: this.#rivalAuthors,
      ourChangeIds: this.#rivalIds,
      theirAuthor: this.#author,
      commentId,
    };
  }
}

function verbOf(edits: readonly Edit[]): string {
  const hunks = edits.flatMap((edit) => edit.hunks);
  if (edits.some(({ isMove }) => isMove)) return "moved";
  if (hunks.length > 0 && hunks.every(({ format }) => format)) return "formatted";
  return hunks.some(({ struck }) => struck.length > 0) && hunks.every(({ added }) => added.length === 0)
    ? "deleted"
    : "changed";
}

export function noSuchConflict(id: string): MorphError {
  return new MorphError(
    "TARGET_NOT_FOUND",
    `The copy has no open conflict with the id "${clipText(id, 80)}". It may have been settled.`,
    {
      detail: { field: "conflictIds" },
      nextAction:
        "Send the copy to /document/combine again, with the same base. That changes nothing, and lists the open conflicts.",
    },
  );
}

export function needsCopyAgain(): MorphError {
  return new MorphError("VALIDATION", "Taking the copy's side needs the copy, and none is kept for these conflicts.", {
    detail: { field: "base64" },
    nextAction: "Send the same request with the file and the base that were combined.",
  });
}
