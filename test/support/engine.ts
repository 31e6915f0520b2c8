import { create, type DescMethod } from "@bufbuild/protobuf";
import { expect } from "vitest";
import { DocumentService } from "../../gen/morph/v1/document_service_pb.js";
import { ReviewService } from "../../gen/morph/v1/review_service_pb.js";
import type { CallContext } from "../../src/engine/model/call-context.js";
import { documentOf, readSnapshot } from "../../src/engine/model/snapshot.js";
import type { MorphError } from "../../src/errors/morph-error.js";
import { LocalDocument, readLocalRequest } from "../../src/library/local-document.js";
import { redlineFaults } from "../checker/index.js";
import { partText } from "./docx.js";

const methods: Record<string, DescMethod> = { ...DocumentService.method, ...ReviewService.method };

export const ourAuthor = "Our counsel";

// biome-ignore lint/suspicious/noExplicitAny: tests read the fields of whichever response they asked for
type Response = any;

/** The library's document, with a fixed clock, responses in their generated form, and ways to look inside. */
export class TestDocument extends LocalDocument {
  override revision = 1000;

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

  /** The id of the first block that holds this text. */
  idOf(text: string) {
    return this.model.blocks.find((block) => block.text.includes(text))?.id ?? `no block has ${text}`;
  }

  /** Runs an RPC by its generated name, on a request in its generated shape. */
  run(operation: string, request: object = {}, author = ourAuthor, overrides: Partial<CallContext> = {}): Response {
    const method = methods[operation];
    const response = this.invoke(method, readLocalRequest(method, request).request, {
      sessionId: "test",
      author: { name: author },
      now: new Date(Date.UTC(2027, 0, 2, 9, 0, this.revision - 1000)),
      ...overrides,
    });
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

  /** An independent copy, as another replica would open it. */
  fork() {
    return Object.assign(new TestDocument(this.original), { revision: this.revision }).reopen(this.saved);
  }

  /** Asks the independent checker whether the file is a sound redline. */
  async expectSound(author = ourAuthor, before = this.original) {
    expect(redlineFaults(before, this.file, author)).toEqual([]);
  }
}

export const open = (file: Uint8Array) => new TestDocument(file);
