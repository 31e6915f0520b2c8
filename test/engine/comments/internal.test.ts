import { toJson } from "@bufbuild/protobuf";
import { describe, expect, it } from "vitest";
import { CommentAction } from "../../../gen/morph/v1/comments_pb.js";
import { DocumentService } from "../../../gen/morph/v1/document_service_pb.js";
import { Effect } from "../../../gen/morph/v1/options_pb.js";
import { ReviewService } from "../../../gen/morph/v1/review_service_pb.js";
import { operations } from "../../../src/engine/api/operations.js";
import { commentKeyOf } from "../../../src/engine/index/comments/internal-comments.js";
import { commentsOf } from "../../../src/engine/index/comments/threads.js";
import { operationOf } from "../../../src/rpc/contract.js";
import { commented, docx, everything, p, partText, rewriteParts } from "../../support/docx.js";
import { open } from "../../support/engine.js";

const { EDIT, REPLY, DELETE, RESOLVE, MARK_INTERNAL, MARK_EXTERNAL } = CommentAction;
const SECRET = "Our floor is two million, whatever they say";
const contract = docx(["Pay in ten days.", "Cap of one million."]);

const listed = (doc) => doc.run("listComments").items.map(({ text, internal }) => [text, internal]);
const asAgent = ["Agent", { isReviewer: false }] as const;

function withSecret() {
  const doc = open(contract);
  const { commentId } = doc.run("createComment", { oldText: "one million", text: SECRET, internal: true });
  const update = (action, text?, ...caller) => doc.run("updateComment", { commentId, action, text }, ...caller);
  return { doc, commentId, update };
}

/** A comment as a person typed it, a run for each piece. */
const typed = (...pieces) =>
  rewriteParts(docx(p(commented(0, "ten days")), { comments: ["PIECES"] }), (xml) =>
    xml.replace(
      /<w:t[^<>]*>PIECES<\/w:t>/,
      pieces.map((piece) => `<w:t xml:space="preserve">${piece}</w:t>`).join("</w:r><w:r>"),
    ),
  );

describe("the mark of an internal comment", () => {
  it.each([
    [["[Internal] floor"]],
    [["[internal]floor"]],
    [["  [ INTERNAL ]: floor"]],
    [["[Int", "ernal", "]\u00a0fl", "oor"]],
    [["[Internal only] ", "floor"]],
  ])("is read from %j, and markExternal takes it out", (pieces) => {
    const doc = open(typed(...pieces));
    expect(listed(doc)).toEqual([["floor", true]]);
    expect(doc.facts.warnings).toEqual([expect.stringContaining("internal comment threads (1)")]);
    expect(doc.run("export").withheldComments).toBe(1);
    expect(everything(doc.run("export").file)).not.toContain("oor");
    doc.run("updateComment", { commentId: "0", action: MARK_EXTERNAL });
    expect(listed(open(doc.run("export").file))).toEqual([["floor", false]]);
    expect(doc.run("export", { version: "original" }).withheldComments).toBe(1);
  });

  it.each(["Internal approval is pending", "See the [internal] policy", "[Internally] agreed"])("is not %j", (text) => {
    const file = typed(text);
    expect(open(file).run("export").file).toEqual(file);
  });

  it.each([SECRET, ": two", "  two\n\nthree", "[Internal] two"])("leaves the text %j as it was written", (text) => {
    const { doc, update } = withSecret();
    update(EDIT, text);
    doc.run("createComment", { oldText: "Cap", text, internal: true });
    expect(listed(open(doc.file))).toEqual(Array(2).fill([text, true]));
  });

  it("makes a new comment internal if the caller typed it, and says so", () => {
    const doc = open(contract);
    const { warnings } = doc.run("createComment", { oldText: "Cap", text: "[internal] Two" });
    expect([warnings, listed(doc)]).toEqual([[expect.stringContaining("is internal")], [["[internal] Two", true]]]);
  });

  it("is on each comment of a thread, which an editor may flatten", async () => {
    const doc = open(contract);
    const { commentId } = doc.run("createComment", { oldText: "Cap", text: "First" });
    doc.run("updateComment", { commentId, action: REPLY, text: "Second" });
    doc.run("updateComment", { commentId, action: MARK_INTERNAL });
    doc.run("updateComment", { commentId, action: REPLY, text: "Third" });
    await doc.expectSound();
    const flat = open(rewriteParts(doc.file, (xml) => xml.replace(/ w15:paraIdParent="\w+"/g, "")));
    expect(flat.run("export").withheldComments).toBe(3);
  });

  it("is in a scrubbed copy, and is given to a comment that only a key of format 1 names", () => {
    const doc = open(typed("floor"));
    doc.internalComments = [...commentsOf(doc.model).values()].map(commentKeyOf);
    expect(doc.run("export")).toMatchObject({
      withheldComments: 1,
      warnings: [expect.stringContaining("no [Internal]")],
    });
    for (const scrub of [false, true]) {
      const { file, warnings } = doc.run("export", { includeInternal: true, scrub });
      expect(warnings).toContainEqual(expect.stringContaining("do not send"));
      expect(partText(file, "word/comments.xml")).toContain("[Internal] ");
      expect(listed(open(file))).toEqual([["floor", true]]);
    }
  });

  it.each([
    ["was hidden", /<w:t [^<>]*>\[Internal/, "<w:rPr><w:vanish/></w:rPr>$&"],
    ["is an author's name", /w:author="[^"]*"/, 'w:author="Internal"'],
  ])("is in a scrubbed copy also if it %s", (_, pattern, replacement) => {
    const doc = open(rewriteParts(typed("[Internal] ", "floor"), (xml) => xml.replace(pattern, replacement)));
    expect(listed(open(doc.run("export", { includeInternal: true, scrub: true }).file))).toEqual([["floor", true]]);
  });

  it("may be added to a reviewer's reply when an agent rewords its own comment of format 1", () => {
    const doc = open(contract);
    const { commentId } = doc.run("createComment", { oldText: "one million", text: "floor" }, ...asAgent);
    doc.run("updateComment", { commentId, action: REPLY, text: "agreed" });
    doc.internalComments = [...commentsOf(doc.model).values()].map(commentKeyOf);
    doc.run("updateComment", { commentId, action: EDIT, text: "ceiling" }, ...asAgent);
    expect(partText(doc.file, "word/comments.xml")).toMatch(/ceiling.*\[Internal\].*agreed/s);
  });

  it("comes through compare, on a new comment and on one that the document has", () => {
    const fresh = open(contract);
    expect(fresh.run("compare", { file: withSecret().doc.file }).warnings).toContainEqual(
      expect.stringContaining("is internal"),
    );
    expect(listed(open(fresh.file))).toEqual([[SECRET, true]]);
    const held = open(typed("floor"));
    held.run("compare", { file: typed("[Internal] floor") });
    expect(listed(open(held.file))).toEqual([["floor", true]]);
  });
});

describe("a comment with the words of an internal one", () => {
  it("is internal when compare brings it back with no mark", () => {
    const { doc, update } = withSecret();
    const file = rewriteParts(doc.file, (xml) => xml.replace("[Internal] ", ""));
    update(DELETE);
    doc.run("compare", { file }, ...asAgent);
    expect(listed(doc)).toEqual([[SECRET, true]]);
    expect(doc.internalComments.join()).not.toMatch(/floor/i);
  });

  it("is external if it was written so, whichever of the two is marked later", () => {
    const { doc, update } = withSecret();
    const { commentId } = doc.run("createComment", { oldText: "ten days", text: SECRET });
    const states = () => listed(doc).map(([, internal]) => internal);
    expect(states()).toEqual([false, true]);
    doc.run("updateComment", { commentId, action: MARK_INTERNAL });
    update(MARK_EXTERNAL);
    expect(states()).toEqual([true, false]);
  });
});

describe("an agent", () => {
  it("cannot publish another's internal comment, by marking it or by copying it", () => {
    const { doc, commentId, update } = withSecret();
    const reply = update(REPLY, "Understood", ...asAgent).commentId;
    const own = doc.run("createComment", { oldText: "ten days", text: "Ours" }, ...asAgent).commentId;
    const attempts = [
      ["updateComment", { commentId, action: MARK_EXTERNAL }],
      ["updateComment", { commentId: reply, action: MARK_EXTERNAL }],
      ["updateComment", { commentId, action: EDIT, text: "Harmless" }],
      ["updateComment", { commentId: own, action: EDIT, text: SECRET }],
      ["updateComment", { commentId: own, action: REPLY, text: SECRET.toUpperCase() }],
      ["createComment", { oldText: "Pay", text: SECRET }],
      ["replace", { oldText: "Pay", newText: "Settle", comment: SECRET }],
    ] as const;
    for (const [name, request] of attempts) expect(doc.failure(name, request, ...asAgent).code).toBe("FORBIDDEN");
    expect(everything(doc.run("export").file)).not.toMatch(/floor|Understood/);
  });

  it("can publish a thread that is all its own", () => {
    const doc = open(contract);
    const { commentId } = doc.run("createComment", { oldText: "Cap", text: SECRET, internal: true }, ...asAgent);
    doc.run("updateComment", { commentId, action: MARK_EXTERNAL }, ...asAgent);
    expect(listed(open(doc.run("export").file))).toEqual([[SECRET, false]]);
  });
});

/** The places in an answer that show the secret with no label in the same string, or on the object that holds it. */
function unlabelled(value, isLabelled = false): string[] {
  if (typeof value === "string")
    return isLabelled || !/(?<!Internal\\?\] (Our )?)floor/.test(value) ? [] : [value.slice(0, 200)];
  const isList = Array.isArray(value);
  return Object.values(value ?? {}).flatMap((each) => unlabelled(each, isList ? isLabelled : value.internal === true));
}

it.each(["the file", "a key"])("every read labels a comment that %s makes internal", (by) => {
  const { doc: written, update } = withSecret();
  update(REPLY, "floor of three");
  // The reply's words are a tracked insertion.
  const reply = /<w:r><w:t[^<>]*>floor of three.*?<\/w:r>/;
  const marked = open(
    rewriteParts(written.file, (xml) => xml.replace(reply, '<w:ins w:id="90" w:author="A">$&</w:ins>')),
  );
  const restyled = rewriteParts(marked.file, (xml) => xml.replace(/<w:t[^<>]*>Our floor/, "<w:rPr><w:i/></w:rPr>$&"));
  const unmarked = rewriteParts(marked.file, (xml) => xml.replaceAll("[Internal] ", ""));
  const doc = by === "a key" ? Object.assign(open(unmarked), { internalComments: marked.internalComments }) : marked;
  const resolved = marked.fork();
  resolved.run("updateComment", { commentId: [...commentsOf(doc.model).keys()][0], action: RESOLVE });
  const variants = {
    project: [1, 2].flatMap((format) => [1, 2, 3].map((reviewMode) => ({ format, reviewMode }))),
    getBlock: doc.model.allBlocks.map(({ id }) => ({ blockId: id })),
    query: [{ select: { type: "text", pattern: "flo" } }],
    search: [{ phrase: "flo" }],
    findTerm: [{ term: "Cap" }],
    getContext: doc.model.blocks.slice(0, 1).map(({ id }) => ({ blockId: id })),
    getPicture: [],
    audit: [
      { file: resolved.file },
      { file: restyled },
      { file: unmarked },
      { file: contract },
      { file: doc.file, sent: contract },
    ],
  };
  const showing = new Set();
  for (const method of [...DocumentService.methods, ...ReviewService.methods]) {
    const name = method.localName;
    if (operationOf(method).effect !== Effect.READ || operations[name]?.kind !== "read") continue;
    for (const request of variants[name] ?? [{}]) {
      const answer = toJson(method.output, doc.run(name, request));
      expect(unlabelled(answer), name).toEqual([]);
      if (JSON.stringify(answer).includes("floor")) showing.add(name);
    }
  }
  expect([...showing].sort()).toEqual(
    "audit extract getBlock getContent getReview listChanges listComments project".split(" "),
  );
  expect(
    unlabelled(toJson(DocumentService.method.compare.output, doc.run("compare", { file: resolved.file }))),
  ).toEqual([]);
});

it("follows the order of a plan's steps", () => {
  const { doc, commentId } = withSecret();
  const step = (action, text?) => ({ op: { case: "updateComment", value: { commentId, action, text } } });
  doc.run("applyPlan", { steps: [step(MARK_EXTERNAL), step(REPLY, "Second")] });
  expect(partText(doc.run("export").file, "word/comments.xml")).toMatch(/^(?!.*\[Internal).*floor.*Second/s);
  doc.run("applyPlan", { steps: [step(REPLY, "Third"), step(MARK_INTERNAL), step(EDIT, "First")] });
  expect(partText(doc.file, "word/comments.xml").match(/\[Internal\] /g)).toHaveLength(3);
});
