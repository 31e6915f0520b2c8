import { randomUUID } from "node:crypto";
import { create } from "@bufbuild/protobuf";
import { DocumentService } from "../../../gen/morph/v1/document_service_pb.js";
import { ReviewService } from "../../../gen/morph/v1/review_service_pb.js";
import { loadConfig } from "../../../src/config/config.js";
import { documentOf, readSnapshot } from "../../../src/engine/model/snapshot.js";
import { readLocalRequest } from "../../../src/library/local-document.js";
import { inflateEntry } from "../../../src/ooxml/zip/entry.js";
import { Sessions } from "../../../src/sessions/sessions.js";
import { openStore } from "../../../src/store/open-store.js";
import { silent } from "../../store/fixtures.js";

const methods = { ...DocumentService.method, ...ReviewService.method };
const caller = { tenant: "" };

export const [US, THEM] = ["Buyer's counsel", "Seller's counsel"];
const userOf = (name: string) => ({ userid: name, username: name });

/** Two replicas on the real engine, which share a store. */
export async function startHost(env = {}) {
  const config = loadConfig({ MORPH_STORE: "memory", ...env });
  const store = await openStore(config, silent);
  const [sessions, other] = [0, 1].map(() => new Sessions(config, silent, store));
  return { store, replicas: [sessions, other], close: () => Promise.all([sessions.close(), other.close()]) };
}

/** One session, with short calls. */
export class Deal {
  readonly sessionId = randomUUID();
  revision: string;
  #replicas: Sessions[];

  constructor(private readonly host: Awaited<ReturnType<typeof startHost>>) {
    this.#replicas = host.replicas;
  }

  get sessions() {
    return this.#replicas[0];
  }

  /** Carries on at the other replica, which must open the document from the store. */
  changeReplica() {
    this.#replicas = this.#replicas.toReversed();
  }

  async upload(docx: Uint8Array) {
    const upload = { sessionId: this.sessionId, user: userOf(US), fileName: "deal.docx", docx };
    this.revision = (await this.sessions.upload(caller, upload)).session.revision;
    return this;
  }

  // biome-ignore lint/suspicious/noExplicitAny: tests read the fields of whichever response they asked for
  async #call(kind: string, operation: string, request: object, fields: object): Promise<any> {
    const method = methods[operation];
    const message = kind === "read" || kind === "write" ? readLocalRequest(method, request).request : request;
    const call = { sessionId: this.sessionId, operation, request: message, idempotencyKey: randomUUID(), ...fields };
    const { response, session } = await this.sessions[kind](caller, call);
    if (kind !== "read") this.revision = session.revision;
    return kind === "undo" ? response : create(method.output, response);
  }

  read = (operation: string, request = {}, choice = {}) => this.#call("read", operation, request, choice);
  write = (operation: string, request = {}, name = US) =>
    this.#call("write", operation, request, { user: userOf(name) });
  replace = (oldText: string, newText: string, name = US) => this.write("replace", { oldText, newText }, name);
  undo = (revision = this.revision) => this.#call("undo", "undo", {}, { revision });
  restore = (choice: object) => this.#call("restore", "restoreVersion", {}, choice);

  /** Makes a write, and gives its revision. */
  async commit(...call: Parameters<Deal["write"]>) {
    await this.write(...call);
    return this.revision;
  }

  saved = (choice = {}) => this.sessions.export(caller, this.sessionId, choice);
  file = async (choice = {}) => Buffer.from((await this.saved(choice)).docx);
  model = async () => documentOf(readSnapshot(await this.saved()));
  texts = async () => (await this.model()).blocks.map(({ text }) => text);
  idOf = async (text: string) => (await this.model()).blocks.find((block) => block.text.includes(text)).id;
  changes = async () => (await this.read("listChanges")).items;
  comments = async () => (await this.read("listComments")).items;
  meta = async () => (await this.host.store.read({ ...caller, sessionId: this.sessionId }, [])).meta;
  history = async () => (await this.sessions.listHistory(caller, this.sessionId)).commits;

  /** Keeps the copy that an export makes as a version, which has no state. */
  async saveCopy(name: string, request: object) {
    const call = { sessionId: this.sessionId, operation: "export" };
    const message = readLocalRequest(methods.export, request).request;
    const { response, session } = await this.sessions.read(caller, { ...call, request: message });
    await this.sessions.saveVersion(caller, this.sessionId, name, { ...session, docx: response.file });
    return response.file;
  }
}

/** The text of each part. */
export const partsOf = (docx: Uint8Array) =>
  Object.fromEntries(readSnapshot({ docx }).entries.map((entry) => [entry.name, inflateEntry(entry).toString()]));
