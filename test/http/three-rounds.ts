// Both sides of a negotiation on a public order form that already holds three people's changes.
import type { TestServer } from "../support/server.js";

export const orderForm = "contracts/ccs-call-off-order-form-negotiated-draft.docx";

/** One side's turn. Each side uploads the file that the other sent, as it would arrive by mail. */
async function turn(server: TestServer, author: string, received: Uint8Array, play) {
  const sessionId = await server.upload(received, { user: { userid: author, username: author } });
  const call = (path, body = {}) => server.call(path, { sessionId, ...body });
  const list = async (path) => (await server.get(`${path}?sessionId=${sessionId}`)).body.items;
  const tools = {
    edit: (path, body) => call(`/document/${path}`, body),
    call,
    idOf: async (phrase) => (await call("/search", { phrase })).results[0].blockId,
    changeWith: async (text) =>
      (await list("/document/track-changes")).findLast(({ before, after }) => (before + after).includes(text)).id,
    threadWith: async (text) => (await list("/document/comments")).find((thread) => thread.text.includes(text)).id,
  };
  await play(tools);
  return server.download(sessionId);
}

async function supplierOpens({ edit, call, idOf }) {
  await edit("replace", {
    oldText: "first Working Day of each calendar month",
    newText: "tenth Working Day of each calendar month",
    comment: "Our figures close on the eighth.",
  });
  await edit("list/insert", {
    anchorId: await idOf("Specific Change in Law;"),
    content: "a rise in the **National Living Wage**;",
    markdown: true,
  });
  await edit("move", { blockId: await idOf("Joint Schedule J5"), anchorId: await idOf("The CCS Core Terms (v.1.0)") });
  await edit("table/row", {
    rowId: await idOf("[Type of Deliverable]"),
    cells: ["Cleaning", "Head office", "Daily.\n\nDeep clean each quarter."],
  });
  await edit("table/column", { cellId: await idOf("Tick as appropriate"), cells: ["Renewal", "Yearly", "Yearly"] });
  await edit("delete", {
    blockId: await idOf("E-AUCTIONS:"),
    throughBlockId: await idOf("electronic reverse auction"),
  });
  await call("/replace-all", { search: "Buyer Premises", replace: "Buyer Sites" });
}

async function buyerAnswers({ edit, call, idOf, changeWith, threadWith }) {
  await edit("counter", { changeId: await changeWith("tenth"), newText: "fifth" });
  await edit("comments/update", {
    commentId: await threadWith("figures close"),
    action: "reply",
    text: "We report on the sixth.",
  });
  await edit("counter", { changeId: await changeWith("E-AUCTIONS"), comment: "The framework requires this option." });
  await call("/accept-track-changes-by-id", { ids: [await changeWith("Deep clean")] });
  const rows = [
    ["Measure", "Target", "Credit"],
    ["Response time", "4 hours", "2%"],
    ["Availability", "99%", "3%"],
  ];
  await edit("mutations/apply", {
    steps: [
      {
        id: "lead",
        op: "insert",
        args: { anchorId: await idOf("KPI Credits shall accrue"), content: "These targets apply:" },
      },
      { op: "table.create", args: { anchorId: "@lead", rows, headerRow: true } },
      { op: "format", args: { pattern: "No other terms", mark: "bold" } },
      {
        op: "table.column",
        args: {
          cellId: await idOf("Name of Cluster Member"),
          action: "insert",
          position: "left",
          cells: ["No.", "1", "2", "3", "4"],
        },
      },
    ],
  });
}

async function supplierPresses({ edit, call, idOf, changeWith, threadWith }) {
  await edit("table/cell", { cellId: await idOf("4 hours"), text: "8 hours" });
  await edit("table/row", { rowId: await idOf("Availability"), action: "delete", comment: "Outside our control." });
  await edit("footnote", { phrase: "These targets apply", content: "From the third month." });
  await edit("list/insert", {
    anchorId: await idOf("[S3."),
    content: "Either party may audit.\n\nAudits need notice.",
    newList: "numbered",
  });
  await edit("split", { phrase: "If they conflict" });
  await call("/accept-track-changes-by-id", { ids: [await changeWith("fifth")] });
  await edit("comments/update", { commentId: await threadWith("figures close"), action: "resolve" });
}

async function buyerConcedes({ edit, idOf, changeWith }) {
  await edit("counter", { changeId: await changeWith("Availability\n99%\n3%") });
  await edit("insert-text", { phrase: "National Living Wage", content: " above 3%" });
  await edit("format", { blockId: await idOf("Audits need notice."), listLevel: 1 });
  await edit("table/column", { cellId: await idOf("Services to be provided"), action: "delete" });
  await edit("heading", {
    anchorId: await idOf("KEY STAFF:"),
    position: "before",
    content: "AUDIT:",
    likeBlockId: await idOf("KEY STAFF:"),
  });
}

async function supplierTidies({ edit, idOf }) {
  await edit("insert", { anchorId: await idOf("AUDIT:"), content: "See the Special Terms." });
  const { trackedChangeIds } = await edit("replace", { oldText: "Head office", newText: "All sites" });
  await edit("withdraw", { changeId: trackedChangeIds[0] });
  await edit("join", { blockId: await idOf("Daily.") });
}

const buyerCloses = ({ call }) => call("/accept-all-track-changes");

/** Plays the six turns, and gives the file that each one sent. */
export async function playThreeRounds(server: TestServer, draft: Uint8Array) {
  const sent = [{ author: "", file: draft }];
  for (const play of [supplierOpens, buyerAnswers, supplierPresses, buyerConcedes, supplierTidies, buyerCloses]) {
    const author = sent.length % 2 === 1 ? "Supplier's counsel" : "Buyer's counsel";
    sent.push({ author, file: await turn(server, author, sent.at(-1).file, play) });
  }
  return sent;
}
