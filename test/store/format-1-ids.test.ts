import { expect, test } from "vitest";
import { migrate } from "../../src/store/format-1.js";

const fileWith = (counters?) => ({
  docx: new Uint8Array(),
  meta: {
    user: { userid: "u", username: "U" },
    lastGoodAt: "2027-01-02T15:00:00Z",
    state: counters && JSON.stringify({ ledger: { firstId: 1, spans: "", pins: {}, ...counters }, segments: {} }),
  },
});

test("a migrated session counts on from the highest ids of its document and its versions", () => {
  const versions = new Map([
    ["original", fileWith()],
    ["previous", fileWith({ nextId: 90, paragraphIds: 2 })],
    ["damaged", undefined],
  ]);
  const { meta } = migrate({ ...fileWith({ nextId: 5, paragraphIds: 7 }), versions, receipts: [] }, {});
  expect(JSON.parse(meta.idCounters)).toMatchObject({ nextId: 90, paragraphIds: 7 });
});
