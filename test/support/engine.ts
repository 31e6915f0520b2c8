import { create, type DescMethod } from "@bufbuild/protobuf";
import { expect } from "vitest";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import { openDocument } from "../../src/engine/api/open-document.js";
import type { CallContext, OpenDocument, Saved } from "../../src/engine/model/call-context.js";
import { documentOf, readSnapshot } from "../../src/engine/model/snapshot.js";
import type { MorphError } from "../../src/errors/morph-error.js";
import { redlineFaults } from "../checker/index.js";
import { partText } from "./docx.js";

const methods: Record<string, DescMethod> = { ...DocumentService.method, ...ReviewService.method };

export const ourAuthor = "Our counsel";

// biome-ignore lint/suspicious/noExplicitAny: tests read the fields of whichever response they asked for
type Response = any;

/** A document open in the engine, with the host's part played by a counter. */
export class TestDocument {
  saved: Saved;
  revision = 1000;
  internalComments: CallContext["internalComments"];
  #open: OpenDocument;

  constructor(readonly original: Uint8Array) {
    this.saved = { docx: original };
    this.#open = openDocument(this.saved);
  }

  get file() {
    return this.saved.docx;
  }

  /** The body's XML. */
  get xml() {
    return partText(this.file);
  }

  /** A fresh reading of the saved file. */
  get model() {
    return documentOf(readSnapshot(this.saved));
  }

  get texts() {
    return this.model.blocks.map((block) => block.text);
  }

  get facts() {
    return this.#open.facts();
  }

  /** The id of the first block that holds this text. */
  idOf(text: string) {
    return this.model.blocks.find((block) => block.text.includes(text))?.id ?? `no block has ${text}`;
  }

  /** Runs an RPC by its generated name, on a request in its generated shape. */
  run(operation: string, request: object = {}, author = ourAuthor, overrides: Partial<CallContext> = {}): Response {
    const method = methods[operation];
    const { response, saved, internalComments } = this.#open.run(operation, create(method.input, request), {
      sessionId: "test",
      revision: String(this.revision),
      nextRevision: String(this.revision + 1),
      author: { name: author },
      isReviewer: true,
      internalComments: this.internalComments,
      now: new Date(Date.UTC(2027, 0, 2, 9, 0, this.revision - 1000)),
      ...overrides,
    });
    this.internalComments = internalComments ?? this.internalComments;
    if (saved) {
      this.saved = saved;
      this.revision++;
    }
    return create(method.output, response);
  }

  /** The error of an operation that must fail. */
  failure(...call: Parameters<TestDocument["run"]>): MorphError {
    try {
      this.run(...call);
    } catch (error) {
      return error as MorphError;
    }
    throw new Error(`${call[0]} did not fail`);
  }

  /** Replaces text, and returns the redline of the first block touched. */
  replace(oldText: string, newText: string, author = ourAuthor): string {
    return this.run("replace", { oldText, newText }, author).redline[0]?.redline;
  }

  reopen() {
    this.#open = openDocument(this.saved);
    return this;
  }

  /** An independent copy, as another replica would open it. */
  fork() {
    return Object.assign(new TestDocument(this.original), { saved: this.saved, revision: this.revision }).reopen();
  }

  /** Asks the independent checker whether the file is a sound redline. */
  async expectSound(author = ourAuthor, before = this.original) {
    expect(redlineFaults(before, this.file, author)).toEqual([]);
  }
}

export const open = (file: Uint8Array) => new TestDocument(file);
