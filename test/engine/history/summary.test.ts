import { afterAll, expect, it } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { Mark } from "../../../gen/morph/v1/formatting_pb.js";
import { basicNumbering, docx, p, table } from "../../support/docx.js";
import { Deal, startHost, THEM } from "./support.js";

const host = await startHost();
afterAll(host.close);

const clause = (text: string) => p({ numId: 1, level: 0 }, text);
const file = docx(
  [clause("Pay within thirty (30) days."), clause("Give notice in days."), table([["Name", "Role"]]), p()],
  {
    numbering: basicNumbering,
    header: "Draft",
  },
);

it("says what each write did, and never what a comment says", async () => {
  const deal = await new Deal(host).upload(file);
  const says = async (summary: string, ...call: Parameters<Deal["write"]>) => {
    const response = await deal.write(...call);
    expect((await deal.history())[0].summary).toBe(summary);
    return response;
  };
  const longer = { oldText: "thirty (30)", newText: "sixty (60)", comment: "Secret" };
  await says('Replaced "thirty (30)" with "sixty (60)" in clause 1', "replace", longer, THEM);
  await says('Replaced "days" with "weeks" in 2 paragraphs', "replaceAll", { oldText: "days", newText: "weeks" }, THEM);
  await says("Accepted 3 changes by Seller's counsel", "acceptAll");
  await says('Deleted "Draft" in a header', "delete", { oldText: "Draft" });
  await says("Changed the formatting in clause 2", "format", { oldText: "notice", mark: Mark.BOLD });
  const { commentId } = await says("Commented on clause 2", "createComment", { oldText: "Give", text: "Secret" });
  await says("Edited a comment", "updateComment", { commentId, action: CommentAction.EDIT, text: "Secret too" });
  await says("Marked a comment as internal", "updateComment", { commentId, action: CommentAction.MARK_INTERNAL });
});

it("keeps to one short line, and lists only the paragraphs and rows that changed", async () => {
  const deal = await new Deal(host).upload(file);
  const blockId = await deal.idOf("Role");
  await deal.replace("Role", "long\nline ".repeat(100));
  const [{ summary, touchedIds }] = await deal.history();
  expect(summary).toMatch(/^Replaced "Role" with "long line [^\n]{20,120}$/);
  expect(touchedIds.toSorted()).toEqual([blockId, (await deal.model()).tables[0].rows[0].id].sort());
});
