import type { DescMessage } from "@bufbuild/protobuf";
import type { MorphError } from "../../errors/morph-error.js";
import { fileFieldOf } from "../../rpc/contract.js";
import { fileTooLarge, MAX_REQUEST_BYTES, requestTooLarge } from "../../rpc/request-limits.js";
import type { Exchange } from "../exchange.js";

/** A body that stops arriving gives back the memory that was set aside for it. */
const STALL_MS = 30_000;
/** Base64 takes four bytes for three, and a little more with line breaks or JSON escapes. */
const ENCODING_ROOM = 1.5;

/** The most bytes in the body of a request of this type. */
export function maxBodyBytes(input: DescMessage, maxFileSize: number): number {
  return MAX_REQUEST_BYTES + (fileFieldOf(input) ? Math.ceil(maxFileSize * ENCODING_ROOM) : 0);
}

export function bodyTooLarge(input: DescMessage, maxFileSize: number): MorphError {
  return fileFieldOf(input) ? fileTooLarge(maxFileSize) : requestTooLarge();
}

/** Counts a body against its limit and the memory guard while it arrives. */
export class BodyMeter {
  /** The length that the headers announce, or zero. */
  readonly announced: number;
  readonly #exchange: Exchange;
  readonly #input: DescMessage;
  readonly #stall: NodeJS.Timeout;
  #received = 0;
  #reserved = 0;

  constructor(exchange: Exchange, input: DescMessage) {
    this.#exchange = exchange;
    this.#input = input;
    this.announced = Number(exchange.header("content-length") ?? 0);
    this.expect(this.announced);
    this.#stall = setTimeout(() => exchange.response.destroy(), STALL_MS).unref();
  }

  count(bytes: number): void {
    this.#received += bytes;
    this.expect(this.#received);
    this.#stall.refresh();
  }

  stop(): void {
    clearTimeout(this.#stall);
  }

  /** Makes room for a body of this size at once, so that many large ones do not all fail half way. */
  expect(total: number): void {
    if (total <= this.#reserved) return;
    const { host, reservation } = this.#exchange;
    if (total > maxBodyBytes(this.#input, host.config.maxFileSize))
      throw bodyTooLarge(this.#input, host.config.maxFileSize);
    reservation.grow(total - this.#reserved);
    this.#reserved = total;
  }
}
