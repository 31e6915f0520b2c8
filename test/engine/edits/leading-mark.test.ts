import { expect, test } from "vitest";
import { docx, p } from "../../support/docx.js";
import { open } from "../../support/engine.js";

const entered =
  '<w:p><w:pPr><w:rPr><w:ins w:id="90" w:author="Seller" w:date="2027-01-01T00:00:00Z"/></w:rPr></w:pPr><w:r><w:t>Alpha</w:t></w:r></w:p>';
const typed =
  '<w:p><w:ins w:id="91" w:author="Seller" w:date="2027-01-01T00:00:00Z"><w:r><w:t>November</w:t></w:r></w:ins></w:p>';

function atTheEnd(author, content = "November") {
  const doc = open(docx(["First", "Alpha"]));
  doc.run("insert", { position: "documentEnd", content }, author);
  return doc;
}

test.each([
  ["at the end, by us", () => atTheEnd(undefined), []],
  ["at the end, by them", () => atTheEnd("Seller"), []],
  ["after Enter in Word", () => open(docx([p("First"), entered, typed, p("Last")])), ["Last"]],
])("a paragraph put before one that was added %s stays its own under any decisions", async (when, start, rest) => {
  const isOurs = when.endsWith("by us");
  for (const [anchor, position] of [
    ["Alpha", "after"],
    ["November", "before"],
  ]) {
    const doc = start();
    const before = doc.file;
    const [theirs] = doc.run("listChanges").items.map(({ id }) => id);
    const [ours] = doc.run("insert", { anchorId: doc.idOf(anchor), position, content: "Mike" }).trackedChangeIds;
    expect(doc.texts).toEqual(["First", "Alpha", "Mike", "November", ...rest]);
    await doc.expectSound(undefined, isOurs ? doc.original : before);
    for (const [id, left] of [
      [theirs, "Mike"],
      [ours, "November"],
    ]) {
      const copy = doc.fork();
      copy.run("decide", { id, decision: "reject" });
      expect(copy.texts).toEqual(["First", "Alpha", left, ...rest]);
      copy.run("rejectAll");
      expect(copy.texts).toEqual(["First", "Alpha", ...rest]);
    }
  }
});

test("so does one put among several that were added at the end", () => {
  const doc = atTheEnd("Seller", "November\n\nOscar");
  const theirs = doc.run("listChanges").items.map(({ id }) => id);
  doc.run("insert", { anchorId: doc.idOf("November"), position: "after", content: "Mike" });
  doc.run("rejectById", { ids: theirs });
  expect(doc.texts).toEqual(["First", "Alpha", "Mike"]);
});
