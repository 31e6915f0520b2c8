// For each RPC, how to set a session up for it, and the request to time.
import { methods } from "../src/rpc/contract.js";
import type { Body } from "./clients.js";
import type { Scene, Spot } from "./scene.js";

type Case = (scene: Scene) => Body | Promise<Body>;

const content = "The Customer may withhold any amount that it disputes in good faith.";
const otherParty = { user: { userid: "seller-counsel", username: "Seller's counsel" } };

export const rpcOf = (name: string): string => name.replace(/:.*/, "");

const plain: Case = () => ({});

function at(request: (spot: Spot) => Body): Case {
  return async (scene) => request(await scene.spot());
}

/** A read follows a write, as it does in an agent's loop, so it gains nothing from having been asked before. */
function afterWrite(request: Case = plain): Case {
  return (scene) => scene.change().then(() => request(scene));
}

/** For an operation that uses up the whole document: each round has it as uploaded, with one change. */
function afresh(request: Case = plain): Case {
  return (scene) => scene.open().then(afterWrite(request));
}

const rewording = ({ phrase }: Spot): Body => ({ oldText: phrase, newText: phrase.replace(/ \w+/, " ninety") });
const insertion = ({ blockId }: Spot): Body => ({ anchorId: blockId, position: "after", content });
const olderInsertion = at(({ blockId }) => ({ afterParaId: blockId, content }));
const byId: Case = async (scene) => ({ ids: [await scene.change()] });

const plan: Case = async (scene) => ({
  steps: [
    { id: "reword", op: "replace", args: rewording(await scene.spot()) },
    { id: "add", op: "insert", args: insertion(await scene.spot()) },
  ],
});

const reads: Record<string, Case> = {
  inspect: afterWrite(),
  query: afterWrite(at(({ phrase }) => ({ pattern: phrase, require: "exactlyOne" }))),
  search: afterWrite(at(({ phrase }) => ({ phrase }))),
  getBlock: afterWrite(at(({ blockId }) => ({ blockId }))),
  getStructure: afterWrite(),
  extract: afterWrite(),
  getContent: afterWrite(),
  project: afterWrite(() => ({ format: "markdown" })),
  getReview: afterWrite(),
  getOutline: afterWrite(),
  getPicture: afterWrite(at(({ blockId }) => ({ blockId }))),
  findTerm: afterWrite(() => ({ term: "Deliverables" })),
  listTerms: afterWrite(),
  getContext: afterWrite(at(({ blockId }) => ({ blockId }))),
  listBlanks: afterWrite(),
  checkReferences: afterWrite(),
  check: afterWrite(),
  listChanges: afterWrite(),
  listComments: afterWrite(),
  report: afterWrite(),
  "check: since a revision": async (scene) => ({ sinceRevision: await scene.overtaken() }),
  "getBlock: an earlier revision": async (scene) => ({
    blockId: (await scene.spot()).blockId,
    revision: await scene.overtaken(),
  }),
  previewPlan: plan,
  export: afterWrite(),
  "export: clean": afterWrite(() => ({ changes: "accept", comments: "remove" })),
  "export: scrubbed": afterWrite(() => ({ scrub: true })),
  exportStream: afterWrite(),
};

/** The edits that change one place. */
export const singleEdits: Record<string, Case> = {
  replace: at(rewording),
  replaceInParagraph: at((spot) => ({ paraId: spot.blockId, ...rewording(spot) })),
  insertText: at(({ phrase }) => ({ phrase, position: "before", content: "at the latest " })),
  format: at(({ phrase }) => ({ pattern: phrase, mark: "italic" })),
  insertFootnote: at(({ phrase }) => ({ phrase, content: "Counted in calendar days." })),
  createComment: at(({ phrase }) => ({ phrase, text: "Our standard term is sixty days." })),
  insert: at(insertion),
  insertAfterParagraph: olderInsertion,
  insertContent: olderInsertion,
  insertListItem: at(insertion),
  insertHeading: at((spot) => ({ ...insertion(spot), content: "Insurance", level: 1 })),
  setCell: (scene) => ({ tableOrdinal: 0, rowIndex: 1, columnIndex: 0, text: scene.phrase().toUpperCase().slice(2) }),
  editRow: () => ({ action: "insert", tableOrdinal: 0, rowIndex: 1, position: "below", cells: ["Training"] }),
  editColumn: () => ({ action: "insert", tableOrdinal: 0, columnIndex: 0, position: "right" }),
  createTable: at(({ blockId }) => ({
    anchorId: blockId,
    rows: [
      ["Priority", "Response"],
      ["High", "4 hours"],
    ],
  })),
  splitParagraph: at(({ phrase }) => ({ phrase, position: "before" })),
  joinParagraphs: at(({ blockId }) => ({ blockId })),
  move: async (scene) => ({
    blockId: (await scene.spot()).blockId,
    anchorId: (await scene.spot()).blockId,
    position: "before",
  }),
  delete: at(({ blockId }) => ({ blockId })),
};

const otherWrites: Record<string, Case> = {
  "replace: the first write": (scene) => scene.open().then(() => singleEdits.replace(scene)),
  applyPlan: afresh(plan),
  replaceAll: at(({ phrase }) => ({ search: phrase, replace: `${phrase} or sooner` })),
  "insert: 2,000 paragraphs": afresh(
    at((spot) => ({ ...insertion(spot), content: Array(2000).fill(content).join("\n\n") })),
  ),
  addSchedule: afresh(() => ({ title: "Insurance", content })),
  copy: afresh(() => ({ clause: "2", anchorClause: "3" })),
  async fill(scene) {
    const { phrase } = await scene.spot();
    await scene.call("insertText", { phrase, position: "after", content: " of [Start Date]" });
    return { fills: [{ placeholder: "[Start Date]", value: "1 March 2027" }] };
  },
  async updateComment(scene) {
    const { commentId } = await scene.call("createComment", await singleEdits.createComment(scene));
    return { commentId, action: "reply", text: "Agreed." };
  },
  counterChange: async (scene) => ({ changeId: await scene.change(otherParty), newText: " or sooner" }),
  withdrawChange: async (scene) => ({ changeId: await scene.change() }),
  decide: async (scene) => ({ decision: "accept", id: await scene.change() }),
  acceptById: byId,
  rejectById: byId,
  async decideSeen(scene) {
    const id = await scene.change();
    const { pieces } = await scene.call("getReview");
    // The library answers in JSON, and Connect with a message.
    const contents = pieces.map((piece) => piece.change ?? piece.content?.value);
    const { fingerprint } = contents.find((content) => content?.change?.id === id);
    return { decision: "accept", target: { id }, seen: [fingerprint] };
  },
  acceptAll: afresh(),
  rejectAll: afresh(),
  // A new first clause makes every reference stale.
  fixReferences: afresh(async (scene) => {
    const [{ blockId }] = (await scene.call("query", { pattern: scene.document.phrases[0] })).items;
    await scene.call("insertHeading", { anchorId: blockId, position: "before", content: "Insurance", level: 1 });
    return {};
  }),
  audit: afresh(async (scene) => ({ base64: await scene.revised() })),
  compare: (scene) => scene.open().then(async () => ({ base64: await scene.revised(), author: "Seller" })),
  combine: (scene) => scene.open().then(async () => ({ base64: await scene.revised(), author: "Seller" })),
};

const sessionsAndServer: Record<string, Case> = {
  upload: (scene) => scene.upload,
  uploadStream: (scene) => scene.upload,
  listVersions: plain,
  listHistory: afterWrite(() => ({ limit: 50 })),
  undo: afterWrite(),
  "undo: an earlier commit": async (scene) => ({ revision: await scene.overtaken() }),
  restoreVersion: afterWrite(() => ({ version: "original" })),
  deleteVersion: (scene) => scene.call("export", { saveAs: "sent" }).then(() => ({ version: "sent" })),
  watchDocument: plain,
  validateSession: plain,
  listSessions: plain,
  createUploadLink: plain,
  listTools: plain,
  getHealth: plain,
  getReadiness: plain,
  getCapacity: plain,
  watchCapacity: plain,
  deleteSession: (scene) => scene.open().then(plain),
};

/** In the order that they run in, on one session. A name is that of an RPC, and after a colon what sets the case apart. */
export const cases: Record<string, Case> = { ...reads, ...singleEdits, ...otherWrites, ...sessionsAndServer };

/** The RPCs that can succeed and have no case. */
export function untimedMethods(): string[] {
  return methods
    .filter(({ localName, output }) => !cases[localName] && output.name !== "NeverAnswered")
    .map(({ localName }) => localName);
}
