/**
 * Joins bytes that last as long as their document. A resizable buffer has pages of its own, which go back to the system
 * when it is freed. Ordinary buffers come from `malloc`, which keeps nearly all that it was ever given.
 */
export function inOwnPages(chunks: readonly Uint8Array[]): Uint8Array {
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const pages = new Uint8Array(new ArrayBuffer(length, { maxByteLength: length }), 0, length);
  let at = 0;
  for (const chunk of chunks) {
    pages.set(chunk, at);
    at += chunk.length;
  }
  return pages;
}

/**
 * Frees a buffer that nothing will read again. One that has lasted a while would wait for a full collection; moved to a
 * new owner, it goes with the next quick one. Small buffers share a pool, and are left alone.
 */
export function free({ buffer }: Buffer): void {
  if (buffer.byteLength > Buffer.poolSize) structuredClone(buffer, { transfer: [buffer as ArrayBuffer] });
}
