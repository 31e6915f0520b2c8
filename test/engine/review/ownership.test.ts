import { expect, test } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { commented, docx, otherAuthor, p, partText } from "../../support/docx.js";
import { open } from "../../support/engine.js";
import { changeIds, summaryOf } from "./support.js";

const file = docx(["Pay in ten days.", "End."]);
const edit = { oldText: "ten", newText: "six" };
const as = (userid, name = "Counsel", isReviewer = true) => [name, { author: { name, userid }, isReviewer }] as const;

test("a change is its maker's by role and userid, also after reopening", () => {
  const doc = open(file);
  const [changeId] = doc.run("replace", edit, ...as("a")).trackedChangeIds;
  for (const other of [as("b"), as("a", "Counsel", false)])
    expect(doc.fork().failure("withdrawChange", { changeId }, ...other).code).toBe("PRECONDITION_FAILED");
  for (const same of [as("a", "Renamed"), as(undefined)]) {
    const copy = doc.fork();
    copy.run("withdrawChange", { changeId }, ...same);
    expect(changeIds(copy)).toEqual([]);
  }
});

test("a change with no recorded owner is that of whoever may sign with its name", () => {
  const doc = open(file);
  const [changeId] = doc.run("replace", edit, ...as("a")).trackedChangeIds;
  const { ledger, segments } = JSON.parse(doc.saved.state);
  doc.reopen({ docx: doc.file, state: JSON.stringify({ segments, ledger: { ...ledger, owners: undefined } }) });
  const barred = { author: { name: "Counsel", formerName: null } };
  expect(doc.failure("withdrawChange", { changeId }, "", barred).code).toBe("PRECONDITION_FAILED");
  doc.run("withdrawChange", { changeId }, "", { author: { name: "Agent", formerName: "Counsel" } });
  expect(changeIds(doc)).toEqual([]);
});

test.each([
  [
    { oldText: "ten", mark: "bold" },
    { oldText: "ten", mark: "italic" },
  ],
  [
    { oldText: "ten", alignment: "center" },
    { oldText: "ten", alignment: "right" },
  ],
])("formatting over another's pending formatting is refused: %j", (theirs, ours) => {
  const doc = open(file);
  doc.run("format", theirs, otherAuthor);
  expect(doc.failure("format", ours).code).toBe("WOULD_DAMAGE_TRACKED_CHANGE");
});

test("deleting one's own text keeps another's formatting of it", () => {
  const doc = open(file);
  doc.run("replace", edit);
  doc.run("format", { oldText: "six", mark: "bold" }, otherAuthor);
  doc.replace("six", "two");
  expect(summaryOf(doc, { author: otherAuthor })).toHaveLength(1);
});

test("withdrawing a footnote does not take another's comment with it", () => {
  const doc = open(file);
  const [changeId] = doc.run("insertFootnote", { oldText: "days.", content: "Calendar days" }).trackedChangeIds;
  doc.run("createComment", { oldText: "Calendar", text: "No." }, otherAuthor);
  expect(doc.failure("withdrawChange", { changeId }).code).toBe("WOULD_DAMAGE_TRACKED_CHANGE");
});

test("compared differences are nobody's own", () => {
  const doc = open(file);
  doc.replace("End.", "End. Our indemnity.");
  const { trackedChangeIds } = doc.run("compare", { file: docx(["Pay in six days.", "End."]) });
  for (const changeId of trackedChangeIds)
    expect(doc.failure("withdrawChange", { changeId }).code).toBe("PRECONDITION_FAILED");
  doc.replace("six", "two");
  expect(partText(doc.file)).toMatch(/six.*Our indemnity/);
});

test("an agent's comparison brings in no comment under a reviewer's name", () => {
  const doc = open(docx(p("Pay.")));
  const revised = docx(p(commented(0, "Pay.")), { comments: ["Approved."] });
  const agent = { isReviewer: false, reviewerNames: ["othercounsel"] };
  const { notShown } = doc.run("compare", { file: revised }, "Agent", agent);
  expect(notShown).toMatchObject([{ description: expect.stringContaining("a reviewer's name") }]);
  expect(doc.run("listComments").items).toEqual([]);
});

test.each(["DELETE", "RESOLVE", "MARK_INTERNAL"])("an agent cannot %s its thread once a reviewer replies", (name) => {
  const doc = open(file);
  const agent = as("bot", "Agent", false);
  const { commentId } = doc.run("createComment", { oldText: "ten", text: "Fine?" }, ...agent);
  doc.run("updateComment", { commentId, action: CommentAction.REPLY, text: "No." });
  expect(doc.failure("updateComment", { commentId, action: CommentAction[name] }, ...agent).code).toBe("FORBIDDEN");
});

const secret = "Our floor is two million euros";
const bot = as("bot", "Agent", false);

test("an agent cannot release or repeat its comment once a reviewer has made it internal", () => {
  const doc = open(file);
  const { commentId } = doc.run("createComment", { oldText: "ten", text: secret }, ...bot);
  const [hold, release] = [CommentAction.MARK_INTERNAL, CommentAction.MARK_EXTERNAL].map((action) => ({
    commentId,
    action,
  }));
  doc.run("updateComment", hold);
  expect(doc.failure("updateComment", release, ...bot).message).toContain("a reviewer made it so");
  expect(doc.failure("createComment", { oldText: "End", text: secret }, ...bot).code).toBe("FORBIDDEN");
  doc.run("updateComment", release);
  doc.run("updateComment", hold, ...bot);
  doc.run("updateComment", release, ...bot);
  expect(doc.run("listComments").items).toMatchObject([{ internal: false }]);
});

test("an agent cannot quote an internal comment in an external one, but may name its topic", () => {
  const doc = open(file);
  for (const text of [secret, "Limitation of liability?"])
    doc.run("createComment", { oldText: "ten", text, internal: true });
  const quoting = { oldText: "End", text: `The partner says “${secret}”.` };
  expect(doc.failure("createComment", quoting, ...bot).code).toBe("FORBIDDEN");
  doc.run("createComment", { oldText: "End", text: "Please explain the limitation of liability." }, ...bot);
  expect(doc.run("export").warnings).toEqual([]);
});

test.each([
  ["replace", { oldText: "End.", newText: `End. ${secret}.` }],
  ["insertFootnote", { oldText: "End.", content: secret }],
  ["createComment", { oldText: "End.", text: `Note: ${secret}` }],
])("an export warns where %s has repeated an internal comment", (operation, request) => {
  const doc = open(file);
  const { commentId } = doc.run("createComment", { oldText: "ten", text: secret, internal: true });
  doc.run(operation, request);
  expect(doc.run("export").warnings).toEqual([expect.stringContaining(`internal comments: ${commentId}.`)]);
});
