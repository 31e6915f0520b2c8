/** The same bytes, not copied, with a Buffer's methods. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/** Chunks as one buffer. A single one is not copied. */
export const joined = (chunks: readonly Uint8Array[]): Buffer =>
  chunks.length === 1 ? asBuffer(chunks[0] as Uint8Array) : Buffer.concat(chunks);
