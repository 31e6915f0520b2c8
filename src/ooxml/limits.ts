export const MIB = 1024 * 1024;

/** Bounds on one file. A 750-page contract has some 30 entries, 16 MiB of XML and a depth under 40. */
export const FILE_LIMITS = {
  entries: 10_000,
  inflatedBytes: 190 * MIB,
  xmlPartBytes: 96 * MIB,
  xmlDepth: 256,
  /** In one paragraph or table row, which is the most that is ever held as a tree. */
  elementsPerBlock: 1_000_000,
} as const;
