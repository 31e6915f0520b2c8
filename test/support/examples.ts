// The setting that the contract's examples assume.
import { readSample } from "./corpus.js";
import { counsel, type TestServer } from "./server.js";

const seller = { userid: "seller-counsel", username: "Seller's counsel" };

/**
 * Uploads the sample as a new session, in which the other side has made a change and a comment, and we a change.
 * Resolves to a function that fits an example's JSON text to that session.
 */
export async function demoFor(server: Pick<TestServer, "upload" | "call">, example: string) {
  const sessionId = await server.upload(readSample());
  const values = { '"demo"': `"${sessionId}"`, "<base64>": Buffer.from(readSample()).toString("base64") };
  if (example.includes("<changeId>")) {
    const user = example.includes("withdraw") ? counsel : seller;
    const edit = { sessionId, user, oldText: "ninety", newText: "twenty" };
    values["<changeId>"] = (await server.call("/document/replace", edit)).trackedChangeIds[0];
  }
  if (example.includes("<commentId>")) {
    const comment = { sessionId, user: seller, phrase: "ninety", text: "Is this long enough?" };
    values["<commentId>"] = (await server.call("/document/comments", comment)).commentId;
  }
  if (/\bundo\b/.test(example))
    await server.call("/document/replace", { sessionId, oldText: "ninety", newText: "ten" });
  // The example of repairing references needs one that has drifted.
  if (example.includes("fix-references")) {
    await server.call("/document/heading", { sessionId, anchorId: "10000200", position: "before", content: "Scope" });
  }
  return (text: string) => text.replace(/"demo"|<\w+>/g, (placeholder) => values[placeholder] ?? placeholder);
}
