import type { DescMessage } from "@bufbuild/protobuf";
import type { MorphError } from "../../errors/morph-error.js";
import { fileFieldOf } from "../../rpc/contract.js";
import { fileTooLarge, maxBodyBytes, requestTooLarge } from "../../rpc/request-limits.js";
import type { Exchange } from "../exchange.js";

/** A body that stops arriving gives back the memory that was set aside for it. */
const STALL_MS = 30_000;

export function bodyTooLarge(input: DescMessage, maxFileSize: number): MorphError {
  return fileFieldOf(input) ? fileTooLarge(maxFileSize) : requestTooLarge();
}

/** Counts a body against its limit and the memory guard while it arrives. */
export class BodyMeter {
  /** The length that the headers announce, or zero. */
  readonly announced: number;
  readonly #exchange: Exchange;
  readonly #input: DescMessage;
  #stall: NodeJS.Timeout | undefined;
  #received = 0;
  #reserved = 0;

  constructor(exchange: Exchange, input: DescMessage) {
    this.#exchange = exchange;
    this.#input = input;
    this.announced = Number(exchange.header("content-length") ?? 0);
  }

  /** Makes room for the whole body before it is read, so that many large ones do not all fail half way. */
  async expect(total = this.announced): Promise<void> {
    const { reservation, response, signal } = this.#exchange;
    await reservation.expect(this.#raiseTo(total));
    // A caller who left meanwhile was cleaned up after before this room was taken.
    if (signal.aborted) reservation.release();
    signal.throwIfAborted();
    this.#stall ??= setTimeout(() => response.destroy(), STALL_MS).unref();
  }

  count(bytes: number): void {
    this.#received += bytes;
    if (this.#received > this.#reserved) this.#exchange.reservation.grow(this.#raiseTo(this.#received));
    this.#stall?.refresh();
  }

  stop(): void {
    clearTimeout(this.#stall);
  }

  /** Returns how many bytes of this total have no room yet. */
  #raiseTo(total: number): number {
    const { maxFileSize } = this.#exchange.host.config;
    if (total > maxBodyBytes(this.#input, maxFileSize)) throw bodyTooLarge(this.#input, maxFileSize);
    const more = Math.max(0, total - this.#reserved);
    this.#reserved += more;
    return more;
  }
}
