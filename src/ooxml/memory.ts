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

/** Copies of these chunks that lie together in pages of their own. */
export function packed(chunks: readonly Uint8Array[]): Uint8Array[] {
  const pages = inOwnPages(chunks);
  let end = 0;
  return chunks.map(({ length }) => {
    end += length;
    return pages.subarray(end - length, end);
  });
}
