import { expect, it } from "vitest";
import { formatResult } from "../../src/cli/print.js";

it("prints the revision of a commit, and no other", async () => {
  const commit = { revision: "17", time: "2027-01-02T15:00:00Z", summary: "Uploaded a.docx" };
  expect((await formatResult({ revision: "18", items: [commit] })).match(/revision.*/g)).toEqual(['revision: "17"']);
});
