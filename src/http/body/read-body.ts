import type { DescMessage } from "@bufbuild/protobuf";
import { MorphError } from "../../errors/morph-error.js";
import { readForm } from "../../json/parse-form.js";
import { decodeBody, parseJsonBody } from "../../json/parse-json.js";
import { fileFieldOf } from "../../rpc/contract.js";
import type { Exchange } from "../exchange.js";
import { BodyMeter, cutOff } from "./meter.js";

const JSON_START = /^(\xEF\xBB\xBF)?\s*[[{]/;
const FORM_START = /^[\w.%[\]-]+=/;
const SNIFFED_BYTES = 256;

/**
 * Reads a REST body as JSON, a form or, where a file is expected, the file alone. The first bytes decide between
 * them, since `curl -d` calls everything a form and `fetch` calls everything text.
 */
export async function readBody(exchange: Exchange, input: DescMessage): Promise<unknown> {
  if ((exchange.header("content-encoding") ?? "identity") !== "identity") {
    throw new MorphError("VALIDATION", "A compressed body is not accepted.", {
      nextAction: "Send the request again without Content-Encoding.",
    });
  }
  const bytes = await receiveBytes(exchange, input);
  if (bytes.length === 0) return {};
  const type = exchange.header("content-type") ?? "";
  const start = bytes.toString("latin1", 0, SNIFFED_BYTES);
  const file = fileFieldOf(input);
  if (!JSON_START.test(start)) {
    if (/^multipart\//i.test(type)) return (await import("./multipart.js")).readMultipart(bytes, type, input);
    if (FORM_START.test(start) && !/json/i.test(type)) return readForm(decodeBody(bytes, type));
    if (file && !/json/i.test(type)) return { [file.jsonName]: bytes };
  }
  return parseJsonBody(bytes, type, input);
}

/** Reads a body that may be as large as a request of this type. */
export function receiveBytes(exchange: Exchange, input: DescMessage): Promise<Buffer> {
  const { request, response } = exchange;
  return new Promise((resolve, reject) => {
    const meter = new BodyMeter(exchange, input, (refusal) => {
      response.once("finish", () => request.destroy());
      fail(refusal);
    });
    // With a known length the chunks go straight to their place. Its pages take memory only as they are filled.
    const whole = meter.announced > 0 ? Buffer.allocUnsafe(meter.announced) : undefined;
    const chunks: Buffer[] = [];
    let size = 0;
    const stop = (): void => {
      meter.stop();
      request.off("data", onData).off("end", onEnd).off("close", onClose).off("aborted", onClose);
    };
    const fail = (refusal: unknown): void => {
      stop();
      reject(refusal);
    };
    const onData = (chunk: Buffer): void => {
      try {
        const freeing = meter.count(chunk.length);
        if (freeing) request.pause();
        freeing?.then(() => request.resume(), fail);
      } catch (refusal) {
        fail(refusal);
        return;
      }
      if (whole) chunk.copy(whole, size);
      else chunks.push(chunk);
      size += chunk.length;
    };
    const onEnd = (): void => {
      stop();
      resolve(whole?.subarray(0, size) ?? Buffer.concat(chunks, size));
    };
    const onClose = (): void => fail(cutOff());
    request.on("data", onData).on("end", onEnd).on("close", onClose).on("aborted", onClose);
  });
}
