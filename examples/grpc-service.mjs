// A service that redlines a contract over gRPC, with a client built from the .proto files.
// node examples/grpc-service.mjs samples/services-agreement.docx redline.docx
import { readFile, writeFile } from "node:fs/promises";
import grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";
import { ErrorCode } from "morph";
import { call, failureOf, includeDirs } from "morph/grpc";

const [input, output] = process.argv.slice(2);
const { host, protocol } = new URL(process.env.MORPH_URL ?? "http://127.0.0.1:5006");

const definition = loadSync("morph/v1/document_service.proto", { includeDirs, enums: String, defaults: true });
const { DocumentService } = grpc.loadPackageDefinition(definition).morph.v1;
const credentials = protocol === "https:" ? grpc.credentials.createSsl() : grpc.credentials.createInsecure();
const client = new DocumentService(host, credentials, { "grpc.max_receive_message_length": -1 });
const morph = (name, request) => call(client[name].bind(client), request, { token: process.env.MORPH_TOKEN });

const user = { userid: "buyer-counsel", username: "Buyer's counsel" };
const { sessionId } = await morph("upload", { user, file: await readFile(input) });

try {
  await morph("replace", { sessionId, oldText: "days", newText: "Business Days" });
} catch (error) {
  const failure = failureOf(error);
  if (failure?.code !== ErrorCode.AMBIGUOUS_MATCH) throw error;
  console.log(`${failure.message} ${failure.nextAction}`);
}

const receipt = await morph("replace", { sessionId, oldText: "thirty (30) days", newText: "sixty (60) days" });
console.log(receipt.redline[0].redline);

await writeFile(output, (await morph("export", { sessionId })).file);
client.close();
