// Redlines a contract with the generated client. `redline` runs as it is in a browser, on a File's bytes, once the
// page's origin is in the server's MORPH_CORS_ORIGINS.
// node examples/connect-web.mjs samples/services-agreement.docx redline.docx
import { createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-web";
import { DocumentService, ErrorCode } from "morph";
import { bearer, failureOf, retry } from "morph/connect";

export async function redline(file, baseUrl, token) {
  const interceptors = token ? [retry, bearer(token)] : [retry];
  const morph = createClient(DocumentService, createConnectTransport({ baseUrl, interceptors }));

  const user = { userid: "buyer-counsel", username: "Buyer's counsel" };
  const { sessionId } = await morph.upload({ user, file });

  try {
    await morph.replace({ sessionId, oldText: "days", newText: "Business Days" });
  } catch (error) {
    const failure = failureOf(error);
    if (failure?.code !== ErrorCode.AMBIGUOUS_MATCH) throw error;
    console.log(`${failure.message} ${failure.nextAction}`);
  }

  const { items } = await morph.query({ sessionId, pattern: "thirty (30) days" });
  const receipt = await morph.replace({ sessionId, target: items[0].target, newText: "sixty (60) days" });
  console.log(receipt.redline[0].redline);

  return (await morph.export({ sessionId })).file;
}

if (globalThis.process) {
  const { readFile, writeFile } = await import("node:fs/promises");
  const [input, output] = process.argv.slice(2);
  const { MORPH_URL = "http://127.0.0.1:5006", MORPH_TOKEN } = process.env;
  await writeFile(output, await redline(await readFile(input), MORPH_URL, MORPH_TOKEN));
}
