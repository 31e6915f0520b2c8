import { expect, test } from "vitest";
import { docx, hyperlink, p, table } from "../../support/docx.js";
import { decided } from "../review/support.js";
import { compared, faultsOf } from "./support.js";

test("a header and a footer that only one file has are tracked content, either way round", async () => {
  const files = [docx("Terms"), docx("Terms", { header: p("Draft") + p("Confidential"), footer: "Page" })];
  for (const [first, second] of [files, files.toReversed()]) {
    const { document, response } = compared(first, second);
    expect(response.notShown).toEqual([]);
    await document.expectSound();
    expect(await faultsOf(first, second)).toEqual([]);
    const words = (verdict) => decided(document, verdict).texts.filter(Boolean).length;
    expect([words("reject"), words("accept")]).toEqual(first === files[0] ? [1, 4] : [4, 1]);
  }
});

const grid = (xml) =>
  [...xml.replace(/<w:tblGridChange.*<\/w:tblGridChange>/, "").matchAll(/<w:gridCol w:w="(\d+)"/g)].map(([, width]) =>
    Number(width),
  );
const columns = (widths: Record<string, number>) => {
  const rows = ["one", "two"].map((row) => Object.keys(widths).map((name) => `${name} ${name}${row}`));
  const stated = Object.values(widths).map((width) => `<w:gridCol w:w="${width}"/>`);
  return docx([table(rows).replace(/<w:tblGrid>.*<\/w:tblGrid>/, `<w:tblGrid>${stated.join("")}</w:tblGrid>`), p()]);
};

test.each([
  [{ Task: 1500, Price: 3500 }, [1500, 2000, 3500]],
  [{ Task: 1000, Price: 3000 }, [1000, 2000, 3000]],
])("a dropped column keeps its room in the grid until it is accepted: %j", async (widths, pending) => {
  const [first, second] = [columns({ Task: 1000, Owner: 2000, Price: 3000 }), columns(widths)];
  const { document } = compared(first, second);
  expect([document, decided(document, "accept"), decided(document, "reject")].map(({ xml }) => grid(xml))).toEqual([
    pending,
    Object.values(widths),
    [1000, 2000, 3000],
  ]);
  expect(await faultsOf(first, second)).toEqual([]);
});

test("each changed link gets a relationship of its own", async () => {
  const ids = ["rId1", "rId2", "rId40"].map((id) => `${id}0`);
  const linked = (host) =>
    docx(
      ids.map((id) => p("See ", hyperlink(id, "the site"))),
      { links: Object.fromEntries(ids.map((id) => [id, `https://${host}.example/${id}`])) },
    );
  expect(await faultsOf(linked("old"), linked("new"))).toEqual([]);
});
