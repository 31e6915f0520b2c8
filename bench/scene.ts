// A session on one document, and the untimed calls that set it up for a timed one.
import { randomUUID } from "node:crypto";
import { counsel } from "../test/support/server.js";
import { type Body, type Client, methodNamed } from "./clients.js";
import type { BenchDocument } from "./documents.js";

/** A phrase that occurs once, and the block that holds it. */
export interface Spot {
  readonly blockId: string;
  readonly phrase: string;
}

// biome-ignore lint/suspicious/noExplicitAny: callers read the fields of whichever answer they asked for
type Answer = any;

/** A prime, so that stepping by it visits every phrase and scatters the edits over the document. */
const STRIDE = 7919;

export class Scene {
  readonly sessionId = randomUUID();
  /** The body of an upload of the document. */
  readonly upload: Body;
  #turn = 0;
  #revised: Promise<string> | undefined;

  constructor(
    readonly client: Client,
    readonly document: BenchDocument,
  ) {
    this.upload = { user: counsel, base64: Buffer.from(document.docx).toString("base64") };
  }

  /** Prepares a call of an RPC, named as in generated code, on this session. */
  prepare(name: string, body: Body = {}, client = this.client): () => Promise<Answer> {
    const method = methodNamed(name);
    return client(method, method.input.field.sessionId ? { sessionId: this.sessionId, ...body } : body);
  }

  call(name: string, body?: Body): Promise<Answer> {
    return this.prepare(name, body)();
  }

  /** Uploads the document, in place of whatever has been made of it. */
  async open(): Promise<this> {
    await this.call("upload", this.upload);
    return this;
  }

  /** Another phrase each time, until all have been given. */
  phrase(): string {
    const { phrases } = this.document;
    return phrases[(++this.#turn * STRIDE) % phrases.length] as string;
  }

  /** The next phrase, with its block. If edits have removed it, the document is uploaded again. */
  async spot(): Promise<Spot> {
    const phrase = this.phrase();
    const find = async (): Promise<Answer> => (await this.call("query", { pattern: phrase, require: "any" })).items[0];
    const match = (await find()) ?? (await this.open().then(find));
    return { phrase, blockId: match.blockId };
  }

  /** A replacement that adds a word after the phrase, so that the phrase can be edited again. */
  addition(phrase = this.phrase()): Body {
    return { oldText: phrase, newText: `${phrase} (note${this.#turn})` };
  }

  /** Makes a tracked change, and returns its id. */
  async change(fields: Body = {}): Promise<string> {
    const receipt = await this.call("replace", { ...this.addition((await this.spot()).phrase), ...fields });
    return receipt.trackedChangeIds[0];
  }

  /** Makes two tracked changes, and returns the revision that the first made. */
  async overtaken(): Promise<string> {
    const { afterRevision } = await this.call("replace", this.addition((await this.spot()).phrase));
    await this.change();
    return afterRevision;
  }

  /** In base64, the document as another party might return it: with ten edits, none of them tracked. */
  revised(): Promise<string> {
    this.#revised ??= new Scene(this.client, this.document).open().then(async (copy) => {
      for (let edits = 0; edits < 10; edits++) await copy.change();
      await copy.call("acceptAll");
      const file = await copy.call("export");
      await copy.call("deleteSession");
      return file.toString("base64");
    });
    return this.#revised;
  }
}
