// Generated from proto/ by `npm run generate`. Do not edit.

import type { AddressKind as GeneratedAddressKind } from "./morph/v1/addresses_pb.js";
import type { Alignment as GeneratedAlignment } from "./morph/v1/formatting_pb.js";
import type { BlankKind as GeneratedBlankKind } from "./morph/v1/blanks_pb.js";
import type { ChangeMode as GeneratedChangeMode } from "./morph/v1/receipt_pb.js";
import type { ChangeType as GeneratedChangeType } from "./morph/v1/changes_pb.js";
import type { CommentAction as GeneratedCommentAction } from "./morph/v1/comments_pb.js";
import type { CommentStatus as GeneratedCommentStatus } from "./morph/v1/comments_pb.js";
import type { Decision as GeneratedDecision } from "./morph/v1/review_pb.js";
import type { DecisionScope as GeneratedDecisionScope } from "./morph/v1/review_pb.js";
import type { ExportedChanges as GeneratedExportedChanges } from "./morph/v1/session_pb.js";
import type { ExportedComments as GeneratedExportedComments } from "./morph/v1/session_pb.js";
import type { FindingKind as GeneratedFindingKind } from "./morph/v1/check_pb.js";
import type { InspectDetail as GeneratedInspectDetail } from "./morph/v1/inspect_pb.js";
import type { ListKind as GeneratedListKind } from "./morph/v1/block_edits_pb.js";
import type { Mark as GeneratedMark } from "./morph/v1/formatting_pb.js";
import type { MatchKind as GeneratedMatchKind } from "./morph/v1/query_pb.js";
import type { MatchMode as GeneratedMatchMode } from "./morph/v1/query_pb.js";
import type { NodeType as GeneratedNodeType } from "./morph/v1/addresses_pb.js";
import type { Position as GeneratedPosition } from "./morph/v1/addresses_pb.js";
import type { ProjectionFormat as GeneratedProjectionFormat } from "./morph/v1/content_pb.js";
import type { ReportFormat as GeneratedReportFormat } from "./morph/v1/report_pb.js";
import type { Require as GeneratedRequire } from "./morph/v1/query_pb.js";
import type { ReviewMode as GeneratedReviewMode } from "./morph/v1/content_pb.js";
import type { Side as GeneratedSide } from "./morph/v1/addresses_pb.js";
import type { Step as GeneratedStep } from "./morph/v1/plans_pb.js";
import type { TableAction as GeneratedTableAction } from "./morph/v1/tables_pb.js";
import type { Take as GeneratedTake } from "./morph/v1/combine_pb.js";
import type { TypedNumbers as GeneratedTypedNumbers } from "./morph/v1/addresses_pb.js";

/** A `Uint8Array` with an `ArrayBuffer` of its own, in any version of TypeScript. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

type Maybe<T> = T | null | undefined;

export interface DocumentMethods {
  /** Returns the DOCX, with its changes still tracked. The session lives on. */
  export(request?: ExportRequestInput): ExportResponse;
  /** Lists the headings, blocks, tables, comments and changes, with their ids. */
  inspect(request?: InspectRequestInput): InspectResponse;
  /** Finds text anywhere in the document. */
  query(request?: QueryRequestInput): QueryResponse;
  /** Reads one block's full text and redline. */
  getBlock(request?: GetBlockRequestInput): GetBlockResponse;
  /** Replaces a phrase or a whole block, as a word-level tracked change. */
  replace(request: ReplaceRequestInput): Receipt;
  /** Inserts unnumbered paragraphs. */
  insert(request: InsertRequestInput): Receipt;
  /** Inserts a heading. */
  insertHeading(request: InsertHeadingRequestInput): Receipt;
  /** Replaces every occurrence of a phrase, all or nothing. */
  replaceAll(request: ReplaceAllRequestInput): ReplaceAllResponse;
  /** Rewrites, fills or clears a table cell. */
  setCell(request: SetCellRequestInput): Receipt;
  /** Inserts a table row with its content, or deletes one. */
  editRow(request?: EditRowRequestInput): Receipt;
  /** Sets text's marks, colour, font or size, or a paragraph's style, alignment, list level or page break. */
  format(request?: FormatRequestInput): Receipt;
  /** Inserts clauses or list items, which Word numbers. */
  insertListItem(request: InsertListItemRequestInput): Receipt;
  /** Comments on a phrase, a block or a tracked change. */
  createComment(request: CreateCommentRequestInput): Receipt;
  /** Finds where a defined term is defined and used. */
  findTerm(request: FindTermRequestInput): FindTermResponse;
  /** Renders the document or one section as Markdown or HTML, with clause numbers and block ids. */
  project(request?: ProjectRequestInput): ProjectResponse;
  /** Finds cross-references that are broken or out of date. */
  checkReferences(request?: CheckReferencesRequestInput): CheckReferencesResponse;
  /** Repairs the references and contents entries that edits have moved, and lists other faulty ones. */
  fixReferences(request?: FixReferencesRequestInput): Receipt;
  /** Reads one clause with the definitions that it uses, the clauses that it cites and those that cite it. */
  getContext(request?: GetContextRequestInput): GetContextResponse;
  /** Says whether the contract can be signed, and lists its slips, blanks, pending changes and comments. */
  check(request?: CheckRequestInput): CheckResponse;
  /** Lists the defined terms with their definitions and uses, and flags unused and twice-defined ones. */
  listTerms(request?: ListTermsRequestInput): ListTermsResponse;
  /** Lists what is left to fill in: placeholders, controls, checkboxes and drafting notes. */
  listBlanks(request?: ListBlanksRequestInput): ListBlanksResponse;
  /** Fills, ticks or strikes many blanks at once, and says what remains. */
  fill(request?: FillRequestInput): Receipt;
  /** Inserts words before or after a phrase. */
  insertText(request: InsertTextRequestInput): Receipt;
  /** Strikes a phrase, a block, a run of blocks or a table. */
  delete(request?: DeleteRequestInput): Receipt;
  /** Adds a schedule, exhibit or annex on a new page, titled and numbered as the others are. */
  addSchedule(request: AddScheduleRequestInput): Receipt;
  /** Copies a clause with its sub-clauses, tables and notes, in this contract's numbering and look. */
  copy(request?: CopyRequestInput): Receipt;
  /** Moves a clause with its sub-clauses. */
  move(request?: MoveRequestInput): Receipt;
  /** Splits a paragraph at a phrase. */
  splitParagraph(request?: SplitParagraphRequestInput): Receipt;
  /** Joins a paragraph with the next. */
  joinParagraphs(request?: JoinParagraphsRequestInput): Receipt;
  /** Inserts a table column with its content, or deletes one. */
  editColumn(request?: EditColumnRequestInput): Receipt;
  /** Inserts a table. */
  createTable(request?: CreateTableRequestInput): Receipt;
  /** Adds a footnote after a phrase. */
  insertFootnote(request: InsertFootnoteRequestInput): Receipt;
  /** Lists comment threads with the text that they are about. */
  listComments(request?: ListCommentsRequestInput): ListCommentsResponse;
  /** Replies to, edits, resolves, reopens or deletes a comment. */
  updateComment(request: UpdateCommentRequestInput): Receipt;
  /** Lists pending changes, with the text before and after. */
  listChanges(request?: ListChangesRequestInput): ListChangesResponse;
  /** Opposes another author's change with a tracked change: strikes their insertion or restores their deletion. */
  counterChange(request: CounterChangeRequestInput): Receipt;
  /** Takes back a change of your own. */
  withdrawChange(request: WithdrawChangeRequestInput): Receipt;
  /** Turns the differences from a revised file into tracked changes. */
  compare(request?: CompareRequestInput): CompareResponse;
  /** Brings in what a separately edited copy changed, under its authors, and lists conflicts. */
  combine(request?: CombineRequestInput): CombineResponse;
  /** Says what became of each change that was sent, what the other side added, and what they changed untracked. */
  audit(request?: AuditRequestInput): AuditResponse;
  /** Makes an issues list for the client: each point's clause, redline, author, reason and fate. */
  report(request?: ReportRequestInput): ReportResponse;
  /** Shows each step's redline, and changes nothing. */
  previewPlan(request?: PlanRequestInput): PreviewPlanResponse;
  /** Makes several edits, all or nothing. */
  applyPlan(request?: PlanRequestInput): Receipt;
  /** Lists the outline and the blocks. `Inspect` tells more. */
  getStructure(request?: ReadBlocksRequestInput): GetStructureResponse;
  /** Gives every block's full text, with the comments and changes. */
  extract(request?: ReadBlocksRequestInput): ExtractResponse;
  /** Gives the document as text, as HTML and as blocks. */
  getContent(request?: ReadBlocksRequestInput): GetContentResponse;
  /** Finds a literal phrase. `Query` does more. */
  search(request: SearchRequestInput): SearchResponse;
  /** Replaces a phrase in one paragraph. `Replace` does more. */
  replaceInParagraph(request: ReplaceInParagraphRequestInput): ReplaceInParagraphResponse;
  /** Inserts a paragraph after another. `Insert` does more. */
  insertAfterParagraph(request: InsertAfterParagraphRequestInput): Receipt;
  /** The same as `InsertAfterParagraph`. */
  insertContent(request: InsertContentRequestInput): Receipt;
  /** Accepts or rejects one change, one author's changes, or all. */
  decide(request: DecideRequestInput): Receipt;
  /** Accepts every change, or every change by one author. */
  acceptAll(request?: DecideAllRequestInput): DecisionResponse;
  /** Accepts the changes with these ids. */
  acceptById(request?: DecideByIdRequestInput): DecisionResponse;
  /** Rejects every change, or every change by one author. */
  rejectAll(request?: DecideAllRequestInput): DecisionResponse;
  /** Rejects the changes with these ids. */
  rejectById(request?: DecideByIdRequestInput): DecisionResponse;
  /** Gives the document, its changes and its threads in pieces, without those that the caller already has. */
  getReview(request?: GetReviewRequestInput): GetReviewResponse;
  /** Gives the outline of a view, or finds a clause in it. */
  getOutline(request?: GetOutlineRequestInput): GetOutlineResponse;
  /** Gives a picture that a browser can draw. */
  getPicture(request?: GetPictureRequestInput): GetPictureResponse;
  /** Decides as `Decide` does, unless that would settle a change that is new or altered since the person saw it. */
  decideSeen(request: DecideSeenRequestInput): Receipt;
}

export type ExportRequestInput = {
  /** `current` by default, `original` for the upload, `previous` for what the last upload replaced, or a saved name. */
  version?: Maybe<string>;
  /** `keep` by default. Only a reviewer may ask for `accept` or `reject`. */
  changes?: Maybe<"keep" | "accept" | "reject" | GeneratedExportedChanges>;
  /** `keep` by default, which still leaves out internal threads. */
  comments?: Maybe<"keep" | "remove" | GeneratedExportedComments>;
  /** Signs every change and comment "Author", and removes dates, emails, editing history and personal properties. */
  scrub?: Maybe<boolean>;
  /** Keeps the internal threads, and starts each of their comments with `[Internal]`. */
  includeInternal?: Maybe<boolean>;
};

export type InspectRequestInput = {
  /** The most blocks to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** `full` by default. Start a long document with `outline`. */
  detail?: Maybe<"full" | "outline" | GeneratedInspectDetail>;
  /** How many levels of the outline to give. By default it gives as much as stays under 4,000 tokens. */
  depth?: Maybe<number>;
  /** The heading or clause to keep to. */
  blockId?: Maybe<string>;
  /** The heading or clause to keep to. */
  nodeId?: Maybe<string>;
  /** The heading or clause to keep to. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** About the most characters of outline to return, unless `depth` is given. */
  maxChars?: Maybe<number>;
};

export type QueryRequestInput = {
  /** The most matches to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The text to find. */
  pattern?: Maybe<string>;
  /** The text to find. */
  phrase?: Maybe<string>;
  /** `contains` by default. */
  mode?: Maybe<"contains" | "literal" | "regex" | GeneratedMatchMode>;
  /** The block, cell or table to search in. */
  blockId?: Maybe<string>;
  /** The block, cell or table to search in. */
  nodeId?: Maybe<string>;
  /** The block, cell or table to search in. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** False by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** In place of `pattern`, `mode`, `caseSensitive` and `wholeWord`. */
  select?: Maybe<SelectorInput | string>;
  /** `any` by default. */
  require?: Maybe<"any" | "first" | "exactlyOne" | "all" | GeneratedRequire>;
  /** The same as `blockId`. */
  within?: Maybe<BlockAddressInput | string>;
  /** Also searches pending deletions. */
  includeDeletedText?: Maybe<boolean>;
};

export type GetBlockRequestInput = {
  /** The block to read. */
  blockId?: Maybe<string>;
  /** The block to read. */
  nodeId?: Maybe<string>;
  /** The block to read. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
};

export type ReplaceRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The text to replace, which must occur once. */
  oldText?: Maybe<string>;
  /** The text to replace, which must occur once. */
  pattern?: Maybe<string>;
  /** The text to replace, which must occur once. */
  phrase?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** The new wording. Only the words that differ are marked. A blank line starts a paragraph. */
  newText?: Maybe<string>;
  /** The new wording. Only the words that differ are marked. A blank line starts a paragraph. */
  text?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
} & ({ newText: string } | { text: string });

export type InsertRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to insert beside. */
  anchorId?: Maybe<string>;
  /** The block to insert beside. */
  blockId?: Maybe<string>;
  /** The block to insert beside. */
  afterParaId?: Maybe<string>;
  /** The block to insert beside. */
  nodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The text, without a clause number. A blank line starts another paragraph, and a form feed a page. */
  content?: Maybe<string>;
  /** The text, without a clause number. A blank line starts another paragraph, and a form feed a page. */
  text?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u>, [links](url), and a nested list as sub-clauses. */
  markdown?: Maybe<boolean>;
  /** `after` by default. `documentStart` and `documentEnd` need no anchor. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** A block whose look the new text takes. By default its neighbour. */
  likeBlockId?: Maybe<string>;
  /** Makes it an item of the anchor's list. */
  asListItem?: Maybe<boolean>;
  /** An older name for `position`, which it overrides. */
  atKind?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** Makes it a clause of the typed numbering at the anchor, and gives it its number. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
  /** Has no effect. */
  nodeType?: unknown;
} & ({ content: string } | { text: string });

export type InsertHeadingRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to insert beside. */
  anchorId?: Maybe<string>;
  /** The block to insert beside. */
  blockId?: Maybe<string>;
  /** The block to insert beside. */
  afterParaId?: Maybe<string>;
  /** The block to insert beside. */
  nodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The heading, without a clause number. */
  content?: Maybe<string>;
  /** The heading, without a clause number. */
  text?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u>, [links](url), and a nested list as sub-clauses. */
  markdown?: Maybe<boolean>;
  /** `after` by default. `documentStart` and `documentEnd` need no anchor. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** A block whose look the new text takes. By default its neighbour. */
  likeBlockId?: Maybe<string>;
  /** From 1, the default, to 9. */
  level?: Maybe<number>;
  /** Where clause numbers are typed: `renumber` by default, or `keep` for a number such as `11.2A`. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
  /** Has no effect. */
  nodeType?: unknown;
} & ({ content: string } | { text: string });

export type ReplaceAllRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block, cell or table to keep to. By default the whole file, with headers and notes. */
  blockId?: Maybe<string>;
  /** The block, cell or table to keep to. By default the whole file, with headers and notes. */
  nodeId?: Maybe<string>;
  /** The block, cell or table to keep to. By default the whole file, with headers and notes. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The literal text to replace. */
  search?: Maybe<string>;
  /** The literal text to replace. */
  oldText?: Maybe<string>;
  /** The literal text to replace. */
  pattern?: Maybe<string>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** The new wording. */
  replace?: Maybe<string>;
  /** The new wording. */
  newText?: Maybe<string>;
  /** Blocks to leave alone, such as the term's definition. */
  excludeBlockIds?: Maybe<ReadonlyArray<string>>;
  /** More blocks to leave alone. */
  exclusions?: Maybe<ReadonlyArray<ExclusionInput | string>>;
} & ({ search: string } | { oldText: string } | { pattern: string }) & ({ replace: string } | { newText: string });

export type SetCellRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** A cell, or one paragraph in it, in place of the two indexes. */
  cellId?: Maybe<string>;
  /** A cell, or one paragraph in it, in place of the two indexes. */
  blockId?: Maybe<string>;
  /** A cell, or one paragraph in it, in place of the two indexes. */
  nodeId?: Maybe<string>;
  /** A cell, or one paragraph in it, in place of the two indexes. */
  cellNodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The table's position from 0. By default the table of the id given, or else the first. */
  tableOrdinal?: Maybe<number>;
  /** The table's id, in place of its position. */
  tableId?: Maybe<string>;
  /** The table's id, in place of its position. */
  tableNodeId?: Maybe<string>;
  /** The whole new text. Empty text clears the cell, and a blank line starts a paragraph. */
  text?: Maybe<string>;
  /** The whole new text. Empty text clears the cell, and a blank line starts a paragraph. */
  newText?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
  /** From 0. */
  rowIndex?: Maybe<number>;
  /** From 0. */
  columnIndex?: Maybe<number>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  rowId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  rowNodeId?: Maybe<string>;
} & ({ text: string } | { newText: string });

export type EditRowRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  rowId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  blockId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  nodeId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  rowNodeId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  cellId?: Maybe<string>;
  /** The row's id, or any block in it, in place of `rowIndex`. */
  anchorId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The table's position from 0. By default the table of the id given, or else the first. */
  tableOrdinal?: Maybe<number>;
  /** The table's id, in place of its position. */
  tableId?: Maybe<string>;
  /** The table's id, in place of its position. */
  tableNodeId?: Maybe<string>;
  /** The text of each cell of a new row. A blank line starts a paragraph. */
  cells?: Maybe<ReadonlyArray<string>>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
  /** `below` by default. */
  position?: Maybe<"before" | "above" | "left" | "after" | "below" | "right" | GeneratedSide>;
  /** `insert` by default. */
  action?: Maybe<"insert" | "delete" | GeneratedTableAction>;
  /** From 0. A delete needs it or `rowId`; an insert takes 0 by default. */
  rowIndex?: Maybe<number>;
};

export type FormatRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase to format, which must occur once. */
  pattern?: Maybe<string>;
  /** The phrase to format, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase to format, which must occur once. */
  phrase?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** `bold` when nothing else is asked for. */
  mark?: Maybe<"bold" | "italic" | "underline" | "strike" | "strikethrough" | "highlight" | GeneratedMark>;
  /** `bold` when nothing else is asked for. */
  style?: Maybe<"bold" | "italic" | "underline" | "strike" | "strikethrough" | "highlight" | GeneratedMark>;
  /** False takes the mark off. */
  on?: Maybe<boolean>;
  /** False takes the mark off. */
  enabled?: Maybe<boolean>;
  /** False takes the mark off. */
  value?: Maybe<boolean>;
  /** The highlight's colour, by Word's name or in hex. Yellow by default. */
  color?: Maybe<string>;
  /** Several marks at once. */
  inline?: Maybe<MarksInput>;
  /** The name or id of a paragraph style that the document has. */
  paragraphStyle?: Maybe<string>;
  alignment?: Maybe<"left" | "center" | "centre" | "right" | "justify" | "justified" | "both" | GeneratedAlignment>;
  /** From 0, as in a block's `numbering.level`. */
  listLevel?: Maybe<number>;
  /** The colour of the letters, by name or in hex. */
  textColor?: Maybe<string>;
  /** The colour of the letters, by name or in hex. */
  fontColor?: Maybe<string>;
  /** The colour of the letters, by name or in hex. */
  textColour?: Maybe<string>;
  font?: Maybe<string>;
  fontFamily?: Maybe<string>;
  fontName?: Maybe<string>;
  /** In points. */
  size?: Maybe<number>;
  /** In points. */
  fontSize?: Maybe<number>;
  /** Starts the paragraph on a new page. */
  pageBreakBefore?: Maybe<boolean>;
};

export type InsertListItemRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The clause or item whose numbering the new one joins. */
  anchorId?: Maybe<string>;
  /** The clause or item whose numbering the new one joins. */
  blockId?: Maybe<string>;
  /** The clause or item whose numbering the new one joins. */
  afterParaId?: Maybe<string>;
  /** The clause or item whose numbering the new one joins. */
  nodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The text, without a number. A blank line starts another item. */
  content?: Maybe<string>;
  /** The text, without a number. A blank line starts another item. */
  text?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u>, [links](url), and a nested list as sub-clauses. */
  markdown?: Maybe<boolean>;
  /** `after` by default. `documentStart` and `documentEnd` need no anchor. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** A block whose look the new text takes. By default its neighbour. */
  likeBlockId?: Maybe<string>;
  /** From 0, as in a block's `numbering.level`. By default the anchor's. */
  listLevel?: Maybe<number>;
  /** From 0, as in a block's `numbering.level`. By default the anchor's. */
  level?: Maybe<number>;
  /** Starts a new list in place of joining the anchor's. */
  newList?: Maybe<"numbered" | "ordered" | "decimal" | "bullet" | "bulleted" | "unordered" | GeneratedListKind>;
  /** Where clause numbers are typed: `renumber` by default, or `keep` for a number such as `11.2A`. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
  /** Has no effect. */
  nodeType?: unknown;
} & ({ content: string } | { text: string });

export type CreateCommentRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase to comment on, which must occur once. */
  phrase?: Maybe<string>;
  /** The phrase to comment on, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase to comment on, which must occur once. */
  selectedText?: Maybe<string>;
  /** The phrase to comment on, which must occur once. */
  pattern?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The comment. */
  text?: Maybe<string>;
  /** The comment. */
  comment?: Maybe<string>;
  /** A tracked change to comment on, in place of a phrase. */
  changeId?: Maybe<string>;
  /** A tracked change to comment on, in place of a phrase. */
  trackedChangeId?: Maybe<string>;
  /** Keeps the thread out of exports. */
  internal?: Maybe<boolean>;
  /** Has no effect. */
  selection?: unknown;
} & ({ text: string } | { comment: string });

export type FindTermRequestInput = {
  /** The most blocks to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The defined term, without quotes. It is counted as a whole word, in the same letter case. */
  term?: Maybe<string>;
} & ({ term: string });

export type ProjectRequestInput = {
  /** About the most characters to return. A page ends between blocks. */
  maxChars?: Maybe<number>;
  /** About the most characters to return. A page ends between blocks. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** `html` by default. `markdown` is shorter. */
  format?: Maybe<"html" | "markdown" | "md" | GeneratedProjectionFormat>;
  /** `redline` by default. */
  reviewMode?: Maybe<"redline" | "final" | "original" | GeneratedReviewMode>;
  /** The heading or clause to read, with all that belongs to it. */
  blockId?: Maybe<string>;
  /** The heading or clause to read, with all that belongs to it. */
  nodeId?: Maybe<string>;
  /** The heading or clause to read, with all that belongs to it. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Has no effect. */
  includeSourceMap?: unknown;
};

export type CheckReferencesRequestInput = {
  /** The most entries of `refs` to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The contract's other files, by name. */
  related?: Maybe<Readonly<Record<string, DocumentMethods>>>;
};

export type FixReferencesRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The contract's other files, by name. */
  related?: Maybe<Readonly<Record<string, DocumentMethods>>>;
  /** Applies only the proposals of the references with these ids. */
  proposalIds?: Maybe<ReadonlyArray<string>>;
  /** Applies only the proposals of the references with these ids. */
  ids?: Maybe<ReadonlyArray<string>>;
  /** Applies only the proposals of the references with these ids. */
  id?: Maybe<ReadonlyArray<string>>;
  /** Applies only the proposals of the references with these ids. */
  apply?: Maybe<ReadonlyArray<string>>;
  /** Applies only the proposals of the references with these ids. */
  referenceIds?: Maybe<ReadonlyArray<string>>;
  /** Applies only the proposals of the references with these ids. */
  proposals?: Maybe<ReadonlyArray<string>>;
};

export type GetContextRequestInput = {
  /** The clause to read, by an address such as `4.2(a)`. */
  clause?: Maybe<string>;
  /** A clause, heading or paragraph, in place of the address. */
  blockId?: Maybe<string>;
  /** A clause, heading or paragraph, in place of the address. */
  nodeId?: Maybe<string>;
  /** 1 gives the definitions that it uses, and 2, the default, also those that they use. */
  depth?: Maybe<number>;
  /** About the most characters to return. By default 20,000. */
  maxChars?: Maybe<number>;
  /** About the most characters to return. By default 20,000. */
  limit?: Maybe<number>;
  /** About the most characters to return. By default 20,000. */
  budget?: Maybe<number>;
  /** The contract's other files, by name. */
  related?: Maybe<Readonly<Record<string, DocumentMethods>>>;
};

export type CheckRequestInput = {
  /** The most findings to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The contract's other files, by name. */
  related?: Maybe<Readonly<Record<string, DocumentMethods>>>;
  /** A heading, row or table to list the findings of. */
  blockId?: Maybe<string>;
  /** A heading, row or table to list the findings of. */
  nodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Lists only these kinds. */
  kinds?: Maybe<ReadonlyArray<"brokenReference" | "driftedReference" | "doubtfulReference" | "missingSchedule" | "numberingGap" | "duplicateNumber" | "undefinedTerm" | "unusedTerm" | "duplicateDefinition" | "miscapitalisedTerm" | "numberMismatch" | "unbalanced" | "blank" | "draftingNote" | "pendingChange" | "comment" | GeneratedFindingKind>>;
  /** Lists only these kinds. */
  kind?: Maybe<ReadonlyArray<"brokenReference" | "driftedReference" | "doubtfulReference" | "missingSchedule" | "numberingGap" | "duplicateNumber" | "undefinedTerm" | "unusedTerm" | "duplicateDefinition" | "miscapitalisedTerm" | "numberMismatch" | "unbalanced" | "blank" | "draftingNote" | "pendingChange" | "comment" | GeneratedFindingKind>>;
};

export type ListTermsRequestInput = {
  /** The most terms to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The contract's other files, by name. */
  related?: Maybe<Readonly<Record<string, DocumentMethods>>>;
  /** A term that you mean to define. The answer's `place` says where it belongs. */
  newTerm?: Maybe<string>;
  /** Only the terms that this clause or schedule defines. `newTerm` goes into its list. */
  clause?: Maybe<string>;
};

export type ListBlanksRequestInput = {
  /** The most blanks to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** A block, row or table to look in. By default the whole document. */
  blockId?: Maybe<string>;
  /** A block, row or table to look in. By default the whole document. */
  nodeId?: Maybe<string>;
  /** A clause address such as `Schedule 2`, in place of the id. */
  clause?: Maybe<string>;
  /** Only blanks of these kinds. */
  kinds?: Maybe<ReadonlyArray<"placeholder" | "underscores" | "control" | "checkbox" | "draftingNote" | "optionalText" | GeneratedBlankKind>>;
};

export type FillRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** What to do with each blank. All of it is done, or none. */
  fills?: Maybe<ReadonlyArray<FillingInput>>;
  /** What to do with each blank. All of it is done, or none. */
  values?: Maybe<ReadonlyArray<FillingInput>>;
  /** What to do with each blank. All of it is done, or none. */
  blanks?: Maybe<ReadonlyArray<FillingInput>>;
  /** Also strikes every drafting note. */
  strikeDraftingNotes?: Maybe<boolean>;
};

export type InsertTextRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase to insert beside, which must occur once. */
  phrase?: Maybe<string>;
  /** The phrase to insert beside, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase to insert beside, which must occur once. */
  pattern?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The words to add, with any space that they need. */
  content?: Maybe<string>;
  /** The words to add, with any space that they need. */
  text?: Maybe<string>;
  /** The words to add, with any space that they need. */
  newText?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
  /** `after` by default. */
  position?: Maybe<"before" | "above" | "left" | "after" | "below" | "right" | GeneratedSide>;
} & ({ content: string } | { text: string } | { newText: string });

export type DeleteRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in or, alone, the paragraph, row or table to strike. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the paragraph, row or table to strike. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the paragraph, row or table to strike. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase to strike, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase to strike, which must occur once. */
  pattern?: Maybe<string>;
  /** The phrase to strike, which must occur once. */
  phrase?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** Also strikes the sub-clauses. By default true for a `clause` and false for a `blockId`. */
  withSubclauses?: Maybe<boolean>;
  /** Where clause numbers are typed: `keep` by default, or `renumber` to close the gap. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
  /** Has no effect. */
  nodeType?: unknown;
};

export type AddScheduleRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** One line. Its name, such as "Schedule 2", is added. Start with one only to choose a typed number. */
  title?: Maybe<string>;
  /** A blank line starts another paragraph. */
  content?: Maybe<string>;
  /** A blank line starts another paragraph. */
  text?: Maybe<string>;
  /** Reads emphasis, links, nested lists and tables in the content. */
  markdown?: Maybe<boolean>;
  /** Such as `exhibit`. By default the contract's own word. */
  kind?: Maybe<string>;
  /** A schedule to put it beside. By default it follows the last of its kind. */
  clause?: Maybe<string>;
  /** A schedule to put it beside. By default it follows the last of its kind. */
  anchorClause?: Maybe<string>;
  /** A block, in place of the clause. */
  anchorId?: Maybe<string>;
  /** A block, in place of the clause. */
  blockId?: Maybe<string>;
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** Where schedules' numbers are typed: `renumber` by default, or `keep` for a number such as `1A`. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
} & ({ title: string });

export type CopyRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The other file, or its bytes. */
  from?: Maybe<DocumentMethods | Uint8Array | ArrayBuffer>;
  /** The clause to copy, as the source numbers it. */
  clause?: Maybe<string>;
  /** The source's block, in place of the clause. */
  blockId?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** The clause here whose sibling it becomes. */
  anchorClause?: Maybe<string>;
  /** A block, in place of `anchorClause`. */
  anchorId?: Maybe<string>;
  /** `after` by default. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** Also brings the definitions that it needs. */
  withDefinitions?: Maybe<boolean>;
  /** Where clause numbers are typed: `renumber` by default, or `keep` for a number such as `11.2A`. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
};

export type MoveRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to move. */
  blockId?: Maybe<string>;
  /** The block to move. */
  nodeId?: Maybe<string>;
  /** The block to move. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** Also moves the sub-clauses. True by default. */
  withSubclauses?: Maybe<boolean>;
  /** The block to move it beside. */
  anchorId?: Maybe<string>;
  /** `after` by default. `documentStart` and `documentEnd` need no anchor. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** The clause to move it beside, in place of the id. */
  anchorClause?: Maybe<string>;
  /** Where clause numbers are typed: `renumber` by default, or `keep` for a number such as `11.2A`. */
  typedNumbers?: Maybe<"renumber" | "keep" | "letter" | GeneratedTypedNumbers>;
};

export type SplitParagraphRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in. */
  blockId?: Maybe<string>;
  /** The block to search in. */
  nodeId?: Maybe<string>;
  /** The block to search in. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase to split beside, which must occur once. */
  phrase?: Maybe<string>;
  /** The phrase to split beside, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase to split beside, which must occur once. */
  pattern?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** `before` by default, so that the phrase starts the new paragraph. */
  position?: Maybe<"before" | "above" | "left" | "after" | "below" | "right" | GeneratedSide>;
};

export type JoinParagraphsRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The paragraph to join with the next. */
  blockId?: Maybe<string>;
  /** The paragraph to join with the next. */
  nodeId?: Maybe<string>;
  /** The paragraph to join with the next. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The last block of a run that starts at `blockId`. */
  throughBlockId?: Maybe<string>;
  /** The last clause of such a run, in place of the id. */
  throughClause?: Maybe<string>;
  /** What goes between them. By default a space, unless one is there. */
  separator?: Maybe<string>;
};

export type EditColumnRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** Any cell or block in the column, in place of `columnIndex`. */
  cellId?: Maybe<string>;
  /** Any cell or block in the column, in place of `columnIndex`. */
  blockId?: Maybe<string>;
  /** Any cell or block in the column, in place of `columnIndex`. */
  nodeId?: Maybe<string>;
  /** Any cell or block in the column, in place of `columnIndex`. */
  cellNodeId?: Maybe<string>;
  /** Any cell or block in the column, in place of `columnIndex`. */
  anchorId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The table's position from 0. By default the table of the id given, or else the first. */
  tableOrdinal?: Maybe<number>;
  /** The table's id, in place of its position. */
  tableId?: Maybe<string>;
  /** The table's id, in place of its position. */
  tableNodeId?: Maybe<string>;
  /** The text of each cell of a new column, from the top. */
  cells?: Maybe<ReadonlyArray<string>>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
  /** `right` by default. */
  position?: Maybe<"before" | "above" | "left" | "after" | "below" | "right" | GeneratedSide>;
  /** `insert` by default. */
  action?: Maybe<"insert" | "delete" | GeneratedTableAction>;
  /** From 0. */
  columnIndex?: Maybe<number>;
};

export type CreateTableRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to insert beside. */
  anchorId?: Maybe<string>;
  /** The block to insert beside. */
  blockId?: Maybe<string>;
  /** The block to insert beside. */
  afterParaId?: Maybe<string>;
  /** The block to insert beside. */
  nodeId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The rows, each a list of cell texts. */
  rows?: Maybe<ReadonlyArray<NewRowInput | ReadonlyArray<string>>>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
  /** `after` by default. `documentStart` and `documentEnd` need no anchor. */
  position?: Maybe<"before" | "firstChild" | "above" | "after" | "below" | "documentStart" | "start" | "documentEnd" | "end" | GeneratedPosition>;
  /** A table, or a block in one, whose look the new table takes. */
  likeBlockId?: Maybe<string>;
  /** Makes the first row a header. */
  headerRow?: Maybe<boolean>;
};

export type InsertFootnoteRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** The phrase that the note mark follows, which must occur once. */
  phrase?: Maybe<string>;
  /** The phrase that the note mark follows, which must occur once. */
  oldText?: Maybe<string>;
  /** The phrase that the note mark follows, which must occur once. */
  pattern?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  /** True by default. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  /** A match's `target`, in place of the phrase. */
  target?: Maybe<TargetInput | string>;
  /** A match's `handle.ref`, in place of the phrase. */
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** The note's text. */
  content?: Maybe<string>;
  /** The note's text. */
  text?: Maybe<string>;
  /** Reads **bold**, *italic*, <u>underline</u> and [links](url) in the new text. */
  markdown?: Maybe<boolean>;
} & ({ content: string } | { text: string });

export type ListCommentsRequestInput = {
  /** The most threads to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** Only threads in this state. */
  status?: Maybe<"open" | "resolved" | GeneratedCommentStatus>;
  /** Only threads that this author wrote in. */
  author?: Maybe<string>;
  /** Only threads on this block. */
  blockId?: Maybe<string>;
  /** Only threads on this block. */
  nodeId?: Maybe<string>;
  /** Only threads on this block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
};

export type UpdateCommentRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  commentId?: Maybe<string>;
  id?: Maybe<string>;
  entityId?: Maybe<string>;
  action?: Maybe<"reply" | "edit" | "resolve" | "reopen" | "delete" | "markInternal" | "markExternal" | GeneratedCommentAction>;
  /** The reply, or the comment's new text. */
  text?: Maybe<string>;
} & ({ commentId: string } | { id: string } | { entityId: string }) & ({ action: "reply" | "edit" | "resolve" | "reopen" | "delete" | "markInternal" | "markExternal" | GeneratedCommentAction });

export type ListChangesRequestInput = {
  /** The most changes to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** Only this author's changes. */
  author?: Maybe<string>;
  /** Only changes of this type. */
  type?: Maybe<"insert" | "delete" | "replacement" | "format" | "move" | GeneratedChangeType>;
  /** Only changes in this block. */
  blockId?: Maybe<string>;
  /** Only changes in this block. */
  nodeId?: Maybe<string>;
  /** Only changes in this block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Only changes dated at or after this time. */
  since?: Maybe<string | Date | import("@bufbuild/protobuf/wkt").Timestamp>;
  /** Only changes dated at or before this time. */
  until?: Maybe<string | Date | import("@bufbuild/protobuf/wkt").Timestamp>;
  /** Only changes made after this revision. */
  sinceRevision?: Maybe<string>;
  /** Lists renumbering and repairs of references one by one. */
  ungrouped?: Maybe<boolean>;
};

export type CounterChangeRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** Another author's change. */
  changeId?: Maybe<string>;
  /** Another author's change. */
  id?: Maybe<string>;
  /** Another author's change. */
  entityId?: Maybe<string>;
  /** Another author's change. */
  trackedChangeId?: Maybe<string>;
  /** Other wording to propose. By default the text goes back to what it was. */
  newText?: Maybe<string>;
  /** Other wording to propose. By default the text goes back to what it was. */
  text?: Maybe<string>;
} & ({ changeId: string } | { id: string } | { entityId: string } | { trackedChangeId: string });

export type WithdrawChangeRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A change that this author made in this session. */
  changeId?: Maybe<string>;
  /** A change that this author made in this session. */
  id?: Maybe<string>;
  /** A change that this author made in this session. */
  entityId?: Maybe<string>;
  /** A change that this author made in this session. */
  trackedChangeId?: Maybe<string>;
} & ({ changeId: string } | { id: string } | { entityId: string } | { trackedChangeId: string });

export type CompareRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author of the changes. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** The revised DOCX. Over REST it is base64, or the file part of a multipart form. */
  base64?: Maybe<Uint8Array | ArrayBuffer>;
  /** The revised DOCX. Over REST it is base64, or the file part of a multipart form. */
  file?: Maybe<Uint8Array | ArrayBuffer>;
  /** The revised file's name, for messages. */
  fileName?: Maybe<string>;
  /** The author's name, in place of `user`. */
  author?: Maybe<string>;
  /** Leaves differences of formatting alone. */
  ignoreFormatting?: Maybe<boolean>;
  /** Leaves words alone that differ only in letter case. */
  ignoreCase?: Maybe<boolean>;
  /** Leaves differences of spaces, tabs, line breaks and empty paragraphs alone. */
  ignoreWhitespace?: Maybe<boolean>;
  /** Leaves headers and footers alone. */
  ignoreHeadersAndFooters?: Maybe<boolean>;
  /** Leaves headers and footers alone. */
  ignoreHeadersFooters?: Maybe<boolean>;
  /** Leaves headers and footers alone. */
  ignoreHeaders?: Maybe<boolean>;
  /** Neither brings in the revised file's comments nor lists those that it lacks. */
  ignoreComments?: Maybe<boolean>;
};

export type CombineRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** Who signs untracked differences. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** The copy. Over REST it is base64, or the file part of a multipart form. */
  base64?: Maybe<Uint8Array | ArrayBuffer>;
  /** The copy. Over REST it is base64, or the file part of a multipart form. */
  file?: Maybe<Uint8Array | ArrayBuffer>;
  /** The copy's name, for messages. */
  fileName?: Maybe<string>;
  /** Who signs untracked differences, in place of `user`. */
  author?: Maybe<string>;
  /** The other file, or its bytes. */
  from?: Maybe<DocumentMethods | Uint8Array | ArrayBuffer>;
  /** The version that the copy was made from. By default `original`. */
  base?: Maybe<string>;
  /** That DOCX itself, in place of a version. */
  baseFile?: Maybe<Uint8Array | ArrayBuffer>;
  /** Settles conflicts for one side. */
  take?: Maybe<"ours" | "theirs" | GeneratedTake>;
  /** The conflicts to settle. By default all of the copy's. With them, no file is needed. */
  conflictIds?: Maybe<ReadonlyArray<string>>;
  /** The conflicts to settle. By default all of the copy's. With them, no file is needed. */
  conflictId?: Maybe<ReadonlyArray<string>>;
  /** The most entries to list, in all. */
  limit?: Maybe<number>;
};

export type AuditRequestInput = {
  /** The DOCX that came back. Over REST it is base64, or the file part of a multipart form. */
  base64?: Maybe<Uint8Array | ArrayBuffer>;
  /** The DOCX that came back. Over REST it is base64, or the file part of a multipart form. */
  file?: Maybe<Uint8Array | ArrayBuffer>;
  /** That file's name, for messages. */
  fileName?: Maybe<string>;
  /** The version that was sent. By default it is the session's document. */
  version?: Maybe<string>;
  /** The DOCX that was sent, in place of a version. Over REST it is base64, or a file part of this name. */
  sent?: Maybe<Uint8Array | ArrayBuffer>;
  /** The DOCX that was sent, in place of a version. Over REST it is base64, or a file part of this name. */
  sentBase64?: Maybe<Uint8Array | ArrayBuffer>;
  /** Names that your side signs with, beside yours and those of everyone who wrote in the session. */
  ourAuthors?: Maybe<ReadonlyArray<string>>;
  /** Lists every sent change, however many were accepted or are unanswered. */
  listAll?: Maybe<boolean>;
};

export type ReportRequestInput = {
  /** `json` by default. */
  format?: Maybe<"json" | "markdown" | "docx" | GeneratedReportFormat>;
  /** Adds what happened since this version to what is open. With a returned file, it is the version that was sent. */
  since?: Maybe<string>;
  /** Adds what happened since this version to what is open. With a returned file, it is the version that was sent. */
  version?: Maybe<string>;
  /** Adds what happened since this version to what is open. With a returned file, it is the version that was sent. */
  sinceVersion?: Maybe<string>;
  /** A DOCX that came back, to report on its audit. Over REST it is base64, or the file part of a multipart form. */
  base64?: Maybe<Uint8Array | ArrayBuffer>;
  /** A DOCX that came back, to report on its audit. Over REST it is base64, or the file part of a multipart form. */
  file?: Maybe<Uint8Array | ArrayBuffer>;
  /** That file's name, for messages. */
  fileName?: Maybe<string>;
  /** Keeps the internal comments. */
  includeInternal?: Maybe<boolean>;
  /** The heading. By default it names the file. */
  title?: Maybe<string>;
  /** The most points to return. A DOCX always has all. */
  limit?: Maybe<number>;
  /** About the most characters to return. */
  maxChars?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
};

export type PlanRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  /** The edits, each aimed at the document as it was before the plan. They must not overlap. */
  steps?: Maybe<ReadonlyArray<StepInput>>;
  /** `tracked` by default. Only a reviewer may ask for `direct`. */
  changeMode?: Maybe<"tracked" | "direct" | GeneratedChangeMode>;
  /** Has no effect. */
  atomic?: unknown;
};

export type ReadBlocksRequestInput = {
  /** The most blocks to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
};

export type SearchRequestInput = {
  /** The most matches to return. */
  limit?: Maybe<number>;
  /** The `nextCursor` of the page before. */
  cursor?: Maybe<string>;
  /** The literal text to find, in the same letter case. */
  phrase?: Maybe<string>;
  /** The literal text to find, in the same letter case. */
  pattern?: Maybe<string>;
} & ({ phrase: string } | { pattern: string });

export type ReplaceInParagraphRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  paraId?: Maybe<string>;
  blockId?: Maybe<string>;
  oldText?: Maybe<string>;
  occurrence?: Maybe<number>;
  expectedContext?: Maybe<string>;
  expectedText?: Maybe<string>;
  newText?: Maybe<string>;
  /** Has no effect. */
  caseSensitive?: unknown;
} & ({ paraId: string } | { blockId: string }) & ({ oldText: string }) & ({ newText: string });

export type InsertAfterParagraphRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  afterParaId?: Maybe<string>;
  blockId?: Maybe<string>;
  anchorId?: Maybe<string>;
  content?: Maybe<string>;
  text?: Maybe<string>;
} & ({ afterParaId: string } | { blockId: string } | { anchorId: string }) & ({ content: string } | { text: string });

export type InsertContentRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** A comment to attach to the edit. */
  comment?: Maybe<string>;
  afterParaId?: Maybe<string>;
  blockId?: Maybe<string>;
  anchorId?: Maybe<string>;
  content?: Maybe<string>;
  text?: Maybe<string>;
  /** Refused if it is a number, and otherwise without effect. */
  position?: Maybe<string>;
} & ({ afterParaId: string } | { blockId: string } | { anchorId: string }) & ({ content: string } | { text: string });

export type DecideRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  decision?: Maybe<"accept" | "reject" | GeneratedDecision>;
  /** The changes to decide, in place of `id` or `author`. */
  target?: Maybe<DecisionTargetInput | string>;
  /** The change to decide. */
  id?: Maybe<string>;
  /** The change to decide. */
  changeId?: Maybe<string>;
  /** The change to decide. */
  entityId?: Maybe<string>;
  /** Decides every change by this author. */
  author?: Maybe<string>;
  /** Leaves the renumbering and the repairs of references that depend on the changes pending. */
  alone?: Maybe<boolean>;
} & ({ decision: "accept" | "reject" | GeneratedDecision });

export type DecideAllRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  /** Only this author's changes. Leave it out for everyone's; null is refused. */
  author?: Maybe<string>;
};

export type DecideByIdRequestInput = {
  /** Refuses the write unless the document is still at this revision. */
  expectedRevision?: Maybe<string>;
  /** The author. By default the uploader. */
  user?: Maybe<UserInput | string>;
  ids?: Maybe<ReadonlyArray<string>>;
};

export type GetReviewRequestInput = {
  /** `redline` by default. */
  reviewMode?: Maybe<"redline" | "final" | "original" | GeneratedReviewMode>;
  /** The digests of the pieces that the caller has. They are not sent again. */
  known?: Maybe<ReadonlyArray<string>>;
  /** About the most paragraphs to send, and the most changes and threads. Ask again for the rest. */
  limit?: Maybe<number>;
};

export type GetOutlineRequestInput = {
  /** `original` numbers the clauses with pending changes rejected. */
  reviewMode?: Maybe<"redline" | "final" | "original" | GeneratedReviewMode>;
  /** A clause address such as `4.2(a)`, to give that entry alone. */
  clause?: Maybe<string>;
};

export type GetPictureRequestInput = {
  /** The paragraph, and the `digest` of the object's span in it. */
  blockId?: Maybe<string>;
  digest?: Maybe<string>;
};

export type DecisionTargetInput = {
  kind?: Maybe<"id" | "author" | "all" | GeneratedDecisionScope>;
  id?: Maybe<string>;
  entityId?: Maybe<string>;
  author?: Maybe<string>;
  /** Has no effect. */
  entityType?: unknown;
};

export type DecideSeenRequestInput = {
  decision?: Maybe<"accept" | "reject" | GeneratedDecision>;
  target?: Maybe<DecisionTargetInput | string>;
  /** The fingerprints of the changes that the person has been shown. */
  seen?: Maybe<ReadonlyArray<string>>;
  /** Who decides, for the history. */
  user?: Maybe<UserInput | string>;
  /** Also refuses a decision that would remove a thread or another change, unless it is agreed to below. */
  askFirst?: Maybe<boolean>;
  agreedChangeIds?: Maybe<ReadonlyArray<string>>;
  agreedCommentIds?: Maybe<ReadonlyArray<string>>;
} & ({ decision: "accept" | "reject" | GeneratedDecision }) & ({ target: DecisionTargetInput | string });

export type SelectorInput = {
  /** `text` by default. */
  type?: Maybe<"text" | "node" | GeneratedMatchKind>;
  pattern?: Maybe<string>;
  mode?: Maybe<"contains" | "literal" | "regex" | GeneratedMatchMode>;
  /** By default false in a query and true in a plan. */
  caseSensitive?: Maybe<boolean>;
  wholeWord?: Maybe<boolean>;
  nodeType?: Maybe<"paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown" | GeneratedNodeType>;
};

export type BlockAddressInput = {
  kind?: Maybe<"block" | "text" | "selection" | "entity" | GeneratedAddressKind>;
  nodeType?: Maybe<"paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown" | GeneratedNodeType>;
  nodeId?: Maybe<string>;
  blockId?: Maybe<string>;
};

export type UserInput = {
  /** The caller's own id for this author. An upload needs it. */
  userid?: Maybe<string>;
  /** The caller's own id for this author. An upload needs it. */
  id?: Maybe<string>;
  /** The name that Word shows on each change. */
  username?: Maybe<string>;
  /** A display name. By default the username. */
  name?: Maybe<string>;
  /** Left out of the file unless the server is set to include it. */
  email?: Maybe<string>;
} & ({ username: string });

export type TargetInput = {
  kind?: Maybe<"block" | "text" | "selection" | "entity" | GeneratedAddressKind>;
  /** The ends of a `selection`, which may lie in different blocks. */
  start?: Maybe<TextPointInput>;
  end?: Maybe<TextPointInput>;
  /** The block of a `block` or `text` target. */
  blockId?: Maybe<string>;
  /** The block of a `block` or `text` target. */
  nodeId?: Maybe<string>;
  /** The part of that block, for a `text` target. */
  range?: Maybe<TextRangeInput>;
  /** Ties the offsets to the text that they were counted in. */
  fingerprint?: Maybe<string>;
  /** Has no effect. */
  nodeType?: unknown;
};

export type ExclusionInput = {
  blockId?: Maybe<string>;
  nodeId?: Maybe<string>;
  reason?: Maybe<string>;
  clause?: Maybe<string>;
};

export type MarksInput = {
  bold?: Maybe<boolean>;
  italic?: Maybe<boolean>;
  underline?: Maybe<boolean>;
  strike?: Maybe<boolean>;
  highlight?: Maybe<boolean>;
  /** The colour of the letters, by name or in hex. */
  textColor?: Maybe<string>;
  /** The colour of the letters, by name or in hex. */
  fontColor?: Maybe<string>;
  /** The colour of the letters, by name or in hex. */
  color?: Maybe<string>;
  font?: Maybe<string>;
  fontFamily?: Maybe<string>;
  fontName?: Maybe<string>;
  /** In points. */
  size?: Maybe<number>;
  /** In points. */
  fontSize?: Maybe<number>;
};

export type FillingInput = {
  id?: Maybe<string>;
  blankId?: Maybe<string>;
  /** A blank's whole `text`, such as `{company_name}`. */
  placeholder?: Maybe<string>;
  /** The text to put in its place. */
  value?: Maybe<string>;
  /** The text to put in its place. */
  text?: Maybe<string>;
  /** Ticks or clears a checkbox. */
  checked?: Maybe<boolean>;
  /** Strikes the blank, or a checkbox with its option. A paragraph that is left empty goes too. */
  strike?: Maybe<boolean>;
  /** Keeps the words, and strikes the brackets around them. */
  keep?: Maybe<boolean>;
};

export type NewRowInput = {
  /** Word allows 63 columns. */
  cells?: Maybe<ReadonlyArray<string>>;
};

export type StepInput = {
  /** Names the step in results and errors. A later step names the block that it made as `@<id>`. */
  id?: Maybe<string>;
  /** The place, unless `args` gives it. */
  where?: Maybe<WhereInput>;
} & (
  | { op: "text.rewrite"; args?: TextRewriteInput }
  | { op: "text.insert"; args?: TextInsertInput }
  | { op: "text.delete"; args?: TextDeleteInput }
  | { op: "assert"; args?: AssertionInput }
  | { op: "replace"; args?: ReplaceRequestInput }
  | { op: "replace-all"; args?: ReplaceAllRequestInput }
  | { op: "insert-text"; args?: InsertTextRequestInput }
  | { op: "delete" | "blocks.delete"; args?: DeleteRequestInput }
  | { op: "insert" | "create.paragraph"; args?: InsertRequestInput }
  | { op: "heading" | "create.heading"; args?: InsertHeadingRequestInput }
  | { op: "list.insert" | "lists.insert"; args?: InsertListItemRequestInput }
  | { op: "move"; args?: MoveRequestInput }
  | { op: "split"; args?: SplitParagraphRequestInput }
  | { op: "join"; args?: JoinParagraphsRequestInput }
  | { op: "format" | "format.apply"; args?: FormatRequestInput }
  | { op: "table.cell"; args?: SetCellRequestInput }
  | { op: "table.row"; args?: EditRowRequestInput }
  | { op: "table.column"; args?: EditColumnRequestInput }
  | { op: "table.create"; args?: CreateTableRequestInput }
  | { op: "footnote"; args?: InsertFootnoteRequestInput }
  | { op: "comment" | "comments.create"; args?: CreateCommentRequestInput }
  | { op: "comment.update"; args?: UpdateCommentRequestInput }
  | { op: "counter"; args?: CounterChangeRequestInput }
  | { op: "withdraw"; args?: WithdrawChangeRequestInput }
  | { op: "schedule"; args?: AddScheduleRequestInput }
  | { op: "copy"; args?: CopyRequestInput }
  | { op: "fill"; args?: FillRequestInput }
  | { op: "fix-references" | "references.fix"; args?: FixReferencesRequestInput }
  | Pick<GeneratedStep, "op">
);

export type TextPointInput = {
  kind?: Maybe<"block" | "text" | "selection" | "entity" | GeneratedAddressKind>;
  blockId?: Maybe<string>;
  offset?: Maybe<number>;
};

export type TextRangeInput = {
  start?: Maybe<number>;
  end?: Maybe<number>;
};

export type TextRewriteInput = {
  replacement?: Maybe<StepTextInput | string>;
  newText?: Maybe<StepTextInput | string>;
  text?: Maybe<StepTextInput | string>;
} & ({ replacement: StepTextInput | string } | { newText: StepTextInput | string } | { text: StepTextInput | string });

export type TextInsertInput = {
  content?: Maybe<StepTextInput | string>;
  text?: Maybe<StepTextInput | string>;
  /** `after` by default. */
  position?: Maybe<"before" | "above" | "left" | "after" | "below" | "right" | GeneratedSide>;
} & ({ content: StepTextInput | string } | { text: StepTextInput | string });

export type TextDeleteInput = {
};

export type AssertionInput = {
  expectCount?: Maybe<number>;
} & ({ expectCount: number });

export type WhereInput = {
  select?: Maybe<SelectorInput | string>;
  /** `exactlyOne` by default. With `all` the step applies to every match. */
  require?: Maybe<"any" | "first" | "exactlyOne" | "all" | GeneratedRequire>;
  /** The same as `blockId`. */
  within?: Maybe<BlockAddressInput | string>;
  /** The block to search in or, alone, the whole block. */
  blockId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  nodeId?: Maybe<string>;
  /** The block to search in or, alone, the whole block. */
  paraId?: Maybe<string>;
  /** A clause address such as `4.2(a)`, in place of the id. */
  clause?: Maybe<string>;
  /** Which match to take, from 1. */
  occurrence?: Maybe<number>;
  target?: Maybe<TargetInput | string>;
  ref?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedText?: Maybe<string>;
  /** Refuses the write unless the block holds this text. */
  expectedContext?: Maybe<string>;
  /** Has no effect. */
  by?: unknown;
  /** Has no effect. */
  nodeType?: unknown;
};

export type StepTextInput = {
  text?: Maybe<string>;
} & ({ text: string });

export interface ExportResponse {
  /** The DOCX, which over REST is the whole body. */
  file: Bytes;
  fileName: string;
  contentType: string;
  /** The revision that the file was made from. Over REST, the header `X-Revision`. */
  revision: string;
  /** How many internal threads were left out. Over REST, the header `X-Withheld-Comments`. */
  withheldComments: number;
  /** Over REST, the header `X-Warnings`, as a JSON array. */
  warnings: Array<string>;
  /** Present if `changes` were accepted or rejected. Over REST, the header `X-Check`, as a JSON object. */
  check?: CheckCounts;
}

export interface InspectResponse {
  revision: string;
  counts: Counts | null;
  headings: Array<OutlineEntry>;
  blocks: Array<Block>;
  tables: Array<TableSummary>;
  lists: Array<ListItemSummary>;
  comments: Array<CommentSummary>;
  trackedChanges: Array<ChangeSummary>;
  /** Headings and top clauses, typed ones included. Present with `detail: "outline"`. */
  outline?: Array<OutlineEntry>;
  totalBlocks: number;
  /** The order of calls that edits a document. */
  loop: string;
  /** How to point at text. */
  targeting: string;
  /** What still holds after a write. */
  afterMutate: string;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
  /** How many levels the whole outline has. Present with `detail: "outline"`. */
  outlineLevels?: number;
}

export interface QueryResponse {
  /** The number of matches on all pages. */
  total: number;
  items: Array<Match>;
  evaluatedRevision: string;
  /** True when any match needed quotes, dashes, spaces and Unicode forms folded. */
  folded?: boolean;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface GetBlockResponse {
  blockId: string;
  type: "paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown" | null;
  /** The text with pending insertions and without pending deletions. An edit takes it as `expectedText`. */
  text: string;
  /** The same as `text`. */
  surviving: string;
  /** Escaped HTML, with pending changes in `<ins>` and `<del>`. */
  redline: string;
  hasTrackedChanges: boolean;
  nodePresent: boolean;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  numbering: BlockNumbering | null;
  /** The name of the paragraph's style. */
  style?: string;
  /** The parts of `text` that Word computes. */
  fields?: Array<FieldSpan>;
  revision: string;
  warnings?: Array<string>;
  /** Whether it lies in a comment that is for your own side only. */
  internal: boolean;
}

export interface Receipt {
  success: boolean;
  /** Such as `replace` or `create.paragraph`. */
  operation: string;
  beforeRevision: string;
  afterRevision: string;
  /** The changes that were made or, for a decision, resolved. */
  trackedChangeIds: Array<string>;
  newBlockIds: Array<string>;
  /** The touched blocks as they now read. */
  redline: Array<BlockRedline>;
  /** True when more was touched than `redline` shows. */
  redlineTruncated?: boolean;
  /** True when the text matched only with quotes, dashes, spaces and Unicode forms folded. */
  folded?: boolean;
  warnings?: Array<string>;
  /** `direct` for what has no tracked form, such as a comment or a decision. Otherwise absent. */
  changeMode?: "tracked" | "direct";
  /** True with `changeMode: "direct"`. */
  trackedUnsupported?: boolean;
  /** The comment that was made or changed. */
  commentId?: string;
  /** What each step of a plan did. */
  steps?: Array<StepResult>;
  /** Present when the write renumbered clauses, or cost a reference or a term its target. */
  consequences?: Consequences;
  /** What a delete, move or replace by clause took. */
  scope?: WriteScope;
  /** What `FixReferences` did. */
  references?: ReferenceRepair;
  /** What `Fill` left. */
  remaining?: RemainingBlanks;
  /** What `Copy` left to do. */
  copied?: Copied;
  /** The commit that `Undo` took back. */
  undone?: Commit;
  /** The first new block of `Insert`. */
  paragraph?: BlockAddress;
  /** The first new block of `InsertHeading`. */
  heading?: BlockAddress;
  /** The first new block of `InsertListItem`. */
  item?: BlockAddress;
  /** The comment that `CreateComment` made. */
  id?: string;
  /** The revisions of a plan. */
  revision?: RevisionSpan;
  /** The revision after `Replace`. */
  document?: AtRevision;
  context?: AtRevision;
  /** The success of `Replace`. */
  receipt?: Succeeded;
}

export interface ReplaceAllResponse {
  ok: boolean;
  /** False when nothing matched or everything was excluded. */
  committed: boolean;
  success?: boolean;
  mode?: "all" | "sequential";
  /** Every match, excluded or not. */
  matches: Array<ReplaceAllMatch>;
  /** One entry for each match that was left alone. */
  excluded: Array<Exclusion>;
  /** One entry for each match that was replaced. */
  results: Array<ReplaceAllResult>;
  replaced: number;
  receipt?: Receipt;
  /** Names the fields of the request that were ignored. */
  warnings?: Array<string>;
}

export interface FindTermResponse {
  term: string;
  /** The block that defines the term. */
  definitionBlockId: string | null;
  occurrences: Array<TermOccurrence>;
  /** The number of blocks that use the term. */
  totalBlocks: number;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ProjectResponse {
  format: "html" | "markdown" | null;
  reviewMode: "redline" | "final" | "original" | null;
  /** The text, with clause numbers and block ids. */
  content: string;
  revision: string;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface CheckReferencesResponse {
  /** References to a clause that does not exist. */
  broken: Array<Reference>;
  /** References whose clause now has another number or title. */
  drifted: Array<Reference>;
  /** References whose caption, or "above" or "below", does not fit the clause that their number names. */
  doubtful: Array<Reference>;
  /** Clause numbers that repeat or skip. */
  numbering: Array<NumberingFault>;
  total: number;
  /** Every reference to this file or a related one. */
  refs: Array<Reference>;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
  /** References to statutes and to files that were not given. They come with the first page, up to `limit`. */
  external: Array<Reference>;
  externalTotal: number;
}

export interface GetContextResponse {
  /** Where it is, such as `4.2 (Payment)`. */
  place: string;
  /** The clause as Markdown, with the ids of its blocks. */
  content: string;
  /** Present if the clause is cut short. `doc.project()` takes it as `cursor`, for the rest. */
  contentCursor?: string;
  /** The first paragraph of each clause around it, outermost first. */
  parents: Array<ContextEntry>;
  /** By depth, and then in the order of their first use. */
  definitions: Array<ContextEntry>;
  /** The clauses that it cites. */
  cites: Array<ContextEntry>;
  /** The sentences that cite it or one of its sub-clauses. */
  citedBy: Array<ContextEntry>;
  /** Its references that lead to no clause here: those to laws and other documents, and broken ones. */
  unresolved: Array<string>;
  /** Whether all that was asked for is here, and whole. */
  complete: boolean;
  /** How many entries had no room even for their names. */
  omitted: number;
  revision: string;
  warnings?: Array<string>;
}

export interface CheckResponse {
  /** Whether the whole document has no error, and `not_checked` is empty. No filter changes it. */
  ready: boolean;
  /** How many errors the whole document has. */
  errorCount: number;
  /** What could not be checked, and why. */
  notChecked: Array<string>;
  /** How many findings pass the request's filters, in all and by kind. */
  total: number;
  counts: Record<string, number>;
  /** Errors first. Within each severity, plain slips come before undefined terms, blanks, changes and comments. */
  findings: Array<Finding>;
  /** Present when more follows. */
  nextCursor?: string;
  evaluatedRevision: string;
  warnings?: Array<string>;
}

export interface ListTermsResponse {
  /** Where definitions and uses were sought, such as `in this file`. */
  scope: string;
  total: number;
  /** In alphabetical order. */
  terms: Array<Term>;
  unused: Array<string>;
  definedTwice: Array<string>;
  place?: TermPlace;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ListBlanksResponse {
  total: number;
  blanks: Array<Blank>;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ListCommentsResponse {
  /** The threads, in document order. */
  items: Array<Comment>;
  total: number;
  evaluatedRevision: string;
  page: Page | null;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ListChangesResponse {
  /** The pending changes, in document order. */
  items: Array<Change>;
  total: number;
  evaluatedRevision: string;
  page: Page | null;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface CompareResponse {
  success: boolean;
  beforeRevision: string;
  afterRevision: string;
  /** The changes that were made. */
  trackedChangeIds: Array<string>;
  /** The differences that are left, as they have no tracked form. */
  notShown: Array<Difference>;
  warnings?: Array<string>;
}

export interface CombineResponse {
  success: boolean;
  beforeRevision: string;
  afterRevision: string;
  summary: CombineSummary | null;
  /** The copy's changes that stayed out, as the document has others there. Settle each with `take`. */
  conflicts: Array<Conflict>;
  /** What else the copy changed that did not come in. */
  notShown: Array<Difference>;
  /** What the copy did with changes that were pending in the base. Those that it left pending are not listed. */
  decisions: Array<CopyDecision>;
  /** The changes that came in. */
  trackedChangeIds: Array<string>;
  /** The comments and replies that came in. */
  commentIds: Array<string>;
  /** The conflicts that `take` settled. */
  settledIds?: Array<string>;
  /** After `take`, the conflicts that are still open, of any copy. */
  openIds?: Array<string>;
  /** Present when clauses were renumbered, or a reference or a term lost its target. */
  consequences?: Consequences;
  warnings?: Array<string>;
}

export interface AuditResponse {
  /** What needs attention, the gravest first, and then the counts of the rest. */
  headline: string;
  summary: AuditSummary | null;
  /** Tampering first. Then every other difference that could change what a reader reads or can see, and any that no rule knows. */
  untracked: Array<Difference>;
  /** Their tracked changes. The ids are the returned file's, and name other changes or none in this session, so a model gets none. */
  newChanges: Array<Change>;
  /** Their comments and replies. */
  newComments: Array<AuditedComment>;
  /** Each change that was pending in what we sent. If more than ten were accepted or are unanswered, those are only counted. */
  sentChanges: Array<SentChange>;
  /** The differences of layout, with one entry for each kind. */
  layout: Array<LayoutDifference>;
  /** The names of the rules that passed over something which programs restate as they save. */
  passedOver: Array<string>;
  /** The results of fields that differ. Programs work these out afresh as they save. */
  fieldResults: Array<Difference>;
  warnings?: Array<string>;
}

export interface ReportResponse {
  /** How many points the whole report has. */
  total: number;
  /** How many have each status. */
  counts: Array<PointCount>;
  /** For `json`, the points in clause order. */
  points: Array<Point>;
  /** For `markdown`, the report. */
  content?: string;
  /** For `docx`, the report. Over REST it is the whole body, with the headers of an export. */
  file?: Bytes;
  fileName?: string;
  contentType?: string;
  /** The revision that it was made from. */
  revision: string;
  /** How many internal threads were left out. */
  withheldComments: number;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface PreviewPlanResponse {
  /** Always false. */
  committed: boolean;
  preview: PlanPreview | null;
  warnings?: Array<string>;
}

export interface GetStructureResponse {
  /** The session's id. */
  docId: string;
  totalBlocks: number;
  revision: string;
  counts: Counts | null;
  outline: Array<OutlineEntry>;
  blocks: Array<Block>;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ExtractResponse {
  blocks: Array<ExtractedBlock>;
  comments: Array<ExtractedComment>;
  trackedChanges: Array<ExtractedChange>;
  revision: string;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface GetContentResponse {
  /** The text of every block, joined by newlines. */
  text: string;
  /** The redline. */
  html: string;
  paragraphs: Array<Block>;
  comments: Array<ExtractedComment>;
  trackedChanges: Array<ExtractedChange>;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface SearchResponse {
  results: Array<SearchResult>;
  /** The number of matches on all pages. */
  count: number;
  evaluatedRevision: string;
  folded?: boolean;
  /** Present when more follows. */
  nextCursor?: string;
  warnings?: Array<string>;
}

export interface ReplaceInParagraphResponse {
  success: boolean;
  paraId: string;
  /** The new text. */
  replacedText: string;
  matchCount: number;
  receipt: Receipt | null;
  /** Names the fields of the request that were ignored. */
  warnings?: Array<string>;
}

export interface DecisionResponse {
  success: boolean;
  affectedCount: number;
  affectedIds: Array<string>;
  /** Changes that are unknown or were left pending. */
  skippedIds: Array<string>;
  /** Always `direct`. */
  changeMode: "tracked" | "direct" | null;
  /** Present for a decision on all changes. */
  mode?: "all";
  beforeRevision: string;
  afterRevision: string;
  warnings?: Array<string>;
  /** Present when the decision renumbered clauses, or cost a reference or a term its target. */
  consequences?: Consequences;
}

export interface GetReviewResponse {
  revision: string;
  /** The digests of the pieces that make up the text, in order. */
  text: Array<string>;
  /** The digests of the changes and threads, in document order. */
  margin: Array<string>;
  /** The first of those pieces that the caller lacks. */
  pieces: Array<ReviewPiece>;
  /** Names the fields of the request that were ignored. */
  warnings?: Array<string>;
}

export interface GetOutlineResponse {
  /** To three levels. */
  entries: Array<OutlineEntry>;
  /** Names the fields of the request that were ignored. */
  warnings?: Array<string>;
}

export interface GetPictureResponse {
  content: Bytes;
  contentType: string;
  /** In pixels, as the page has it. 0 if it does not say. */
  width: number;
  /** Names the fields of the request that were ignored. */
  warnings?: Array<string>;
}

export interface CheckCounts {
  ready: boolean;
  errorCount: number;
  /** The number of findings of each kind. */
  counts: Record<string, number>;
}

export interface Counts {
  words: number;
  paragraphs: number;
  headings: number;
  tables: number;
  images: number;
  comments: number;
  trackedChanges: number;
}

export interface OutlineEntry {
  nodeId: string;
  /** From 1. */
  level: number;
  /** At most 160 characters. */
  text: string;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  /** How many entries right below it are left out. Inspect its `nodeId` for them. */
  more?: number;
  /** True when the clause may end elsewhere. A delete or move of it is refused. */
  doubtful?: boolean;
}

export interface Block {
  blockId: string;
  /** The same as `blockId`. */
  nodeId: string;
  type: "paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown" | null;
  /** The first that applies of `heading<level>`, `cell`, `listItem` and `paragraph`. */
  role: string;
  /** The heading's level, 3 in a cell, and otherwise 0. */
  depth: number;
  /** Always null. */
  parentId: string | null;
  numbering: BlockNumbering | null;
  /** The first 160 characters. */
  textPreview: string;
  textLength: number;
  hasTrackedChanges: boolean;
  gridPos: GridPosition | null;
  /** The position among the document's paragraphs, from 0. */
  index: number;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
}

export interface TableSummary {
  /** The position among the document's tables, from 0. */
  tableOrdinal: number;
  tableNodeId: string;
  rows: number;
  cols: number;
  /** One entry for each paragraph, by row and then column. */
  cells: Array<CellSummary>;
}

export interface ListItemSummary {
  nodeId: string;
  marker: string;
  path: Array<number>;
  textPreview: string;
}

export interface CommentSummary {
  entityId: string;
  status: "open" | "resolved" | null;
  anchoredText: string | null;
  blockId: string | null;
  /** Whether its thread is for your own side only. Never quote it to the other side. */
  internal: boolean;
}

export interface ChangeSummary {
  entityId: string;
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
  blockIds: Array<string>;
}

export interface Match {
  id: string;
  matchKind: "text" | "node" | null;
  handle: Handle | null;
  address: BlockAddress | null;
  /** An edit takes it as `target`. It holds until the block's text changes. */
  target: Target | null;
  /** The match with some text around it. */
  snippet: string;
  /** Where the match lies in the snippet. */
  highlightRange: TextRange | null;
  /** The matched text, as the document spells it. */
  text: string;
  blockId: string;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  /** True when the match includes deleted text, which cannot be edited. */
  deleted?: boolean;
  /** The pending deletions that it lies in, which `counter` can restore. */
  trackedChangeIds?: Array<string>;
}

export interface BlockNumbering {
  label: string;
  /** From 0. */
  level: number;
  /** The count at each level, down to this one. */
  path: Array<number>;
  /** Set if Word may show another label, as Morph does not know its format or its language. */
  isUncertain: boolean | null;
}

export interface FieldSpan {
  text: string;
  /** The field's code, such as `REF _Ref123 \r \h`. */
  instruction: string;
  range: TextRange | null;
}

export interface BlockRedline {
  blockId: string;
  /** Escaped HTML, with pending changes in `<ins>` and `<del>`, and emphasis such as `<b>`. Another author's change lies in a `<span data-author>`. */
  redline: string;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
}

export interface StepResult {
  stepId: string;
  op: string;
  effect: "changed" | "noop" | "assert_passed" | null;
  matchCount: number;
  newBlockIds?: Array<string>;
  /** The blocks that the step touches. Present in a preview. */
  redline?: Array<BlockRedline>;
  /** What a step by clause took. */
  scope?: WriteScope;
}

export interface Consequences {
  /** A clause stands for its sub-clauses. */
  renumbered?: Array<Renumbering>;
  renumberedCount?: number;
  broken?: Array<Reference>;
  brokenCount?: number;
  /** `doc.fixReferences()` repairs them. */
  drifted?: Array<Reference>;
  driftedCount?: number;
  /** Terms that this file still uses, in the singular or plural, and no longer defines. `doc.findTerm()` says where. */
  undefinedTerms?: Array<string>;
  /** Clause numbers that now repeat or skip. */
  numbering?: Array<NumberingFault>;
}

export interface WriteScope {
  firstWords: string;
  lastWords: string;
  paragraphs: number;
  /** The headings after the first paragraph, with their numbers. At most 20. */
  headings: Array<string>;
  /** How many headings are left out. */
  moreHeadings?: number;
}

export interface ReferenceRepair {
  fixedCount: number;
  /** The first of the repaired references, as they were. */
  fixed: Array<Reference>;
  /** The references that are still broken, drifted or doubtful, each with its `id`, its `reason` and any `proposal`. */
  leftAlone: Array<Reference>;
  /** How many are left. `leftAlone` holds at most 100. */
  leftAloneCount: number;
}

export interface RemainingBlanks {
  total: number;
  /** The first five. */
  blanks: Array<Blank>;
}

export interface Copied {
  /** Terms that they use and this contract does not define. */
  undefinedTerms: Array<string>;
  /** Terms that this contract defines in other words than the source does. */
  definedOtherwise: Array<string>;
  /** The terms whose definitions `withDefinitions` brought. */
  addedDefinitions: Array<string>;
  /** Their numbers now stand in square brackets, until they are replaced. */
  outsideReferences: Array<OutsideReference>;
}

export interface Commit {
  /** The revision that it made. */
  revision: string;
  time: string | null;
  /** The username that it was made under. */
  author: string;
  /** The operation's id, such as `replace`, `upload` or `undo`. */
  operation: string;
  /** What it did, in a line. */
  summary: string;
  /** `agent` or `reviewer`, on a server with tokens. */
  role?: string;
  /** The revision of the undo that took it back, while that stands. */
  undoneBy?: string;
}

export interface BlockAddress {
  kind: "block" | "text" | "selection" | "entity" | null;
  nodeType: "paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown" | null;
  nodeId: string;
}

export interface RevisionSpan {
  before: string;
  after: string;
}

export interface AtRevision {
  revision: string;
}

export interface Succeeded {
  success: boolean;
}

export interface ReplaceAllMatch {
  blockId: string;
  snippet: string;
  ref: string;
  address: BlockAddress | null;
}

export interface Exclusion {
  blockId: string;
  reason: string;
  clause?: string;
}

export interface ReplaceAllResult {
  blockId: string;
  ok: boolean;
}

export interface TermOccurrence {
  blockId: string;
  count: number;
  textPreview: string;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
}

export interface Reference {
  /** The number as it is written, such as `4.2`. */
  label: string;
  fromBlockId: string;
  resolvedBlockId: string | null;
  kind: "hardcoded" | "field" | "contents" | null;
  /** The number that a drifted reference should show. */
  currentLabel?: string;
  /** The clause that it stands in. */
  fromClause?: string;
  /** The text around it, unless it is sound. */
  snippet?: string;
  /** The title that it gives after the number. */
  caption?: string;
  /** The title that a drifted reference should give. */
  currentCaption?: string;
  /** Why it is broken, or why it cannot be repaired with certainty. */
  reason?: string;
  /** The statute or document that it names. */
  source?: string;
  /** The related session that `resolvedBlockId` is in. */
  relatedSessionId?: string;
  /** Present unless it is sound or external. */
  fault?: "missingClause" | "missingSchedule" | "moved" | "stale" | "disagrees";
  /** Present with `fault`. It holds while other references are repaired. */
  id?: string;
  /** What `doc.fixReferences()` does if `proposalIds` has its `id`. Absent if no repair suggests itself. */
  proposal?: string;
}

export interface NumberingFault {
  kind: "duplicate" | "gap" | null;
  blockId: string;
  clause: string;
  /** The clause whose number it repeats, or the one before the gap. */
  otherBlockId: string | null;
  otherClause: string | null;
}

export interface ContextEntry {
  term?: string;
  /** 1 for a term that the clause uses, 2 for one that such a term's definition uses, and so on. */
  depth?: number;
  clause?: string;
  blockId: string;
  text: string;
  /** Present if the text is cut short, or left out. */
  truncated?: boolean;
  /** The related session that it is in. */
  relatedSessionId?: string;
}

export interface Finding {
  kind: "brokenReference" | "driftedReference" | "doubtfulReference" | "missingSchedule" | "numberingGap" | "duplicateNumber" | "undefinedTerm" | "unusedTerm" | "duplicateDefinition" | "miscapitalisedTerm" | "numberMismatch" | "unbalanced" | "blank" | "draftingNote" | "pendingChange" | "comment" | null;
  severity: "error" | "warning" | null;
  /** What is wrong, in a sentence. */
  message: string;
  place: Place | null;
  blockId?: string;
  /** The term, number or mark that it is about. */
  text?: string;
  /** The text around it. */
  snippet?: string;
  /** The id of the blank, change, comment or faulty reference. */
  id?: string;
  /** A step for `doc.applyPlan()` that mends it. Present only where the repair is certain. */
  fix?: StepInput;
}

export interface Term {
  term: string;
  definitions: Array<TermDefinition>;
  /** Uses in the singular or plural, outside its own definition and outside longer terms. */
  useCount: number;
  /** The first ten blocks that use it. `doc.findTerm()` lists them all. */
  uses: Array<TermUse>;
  unused: boolean;
  definedTwice: boolean;
}

export interface TermPlace {
  /** With `position` and `likeBlockId`, what `doc.insert()` takes. If `isRow`, the row to insert beside. */
  anchorId: string;
  position: "before" | "after" | "documentStart" | "documentEnd" | null;
  likeBlockId: string;
  /** Whether the definitions are the rows of a table. */
  isRow: boolean;
  previousTerm: string | null;
  nextTerm: string | null;
}

export interface Blank {
  /** It holds while other blanks are filled. */
  id: string;
  kind: "placeholder" | "underscores" | "control" | "checkbox" | "draftingNote" | "optionalText" | null;
  /** Up to 300 characters. */
  text: string;
  blockId: string;
  /** The heading of its row and column, or a control's title. */
  label?: string;
  /** The text around it, with `▢` in its place. */
  context?: string;
  checked?: boolean;
  clause?: string;
  /** The entries of a drop-down list. */
  choices?: Array<string>;
}

export interface Comment {
  id: string;
  address: EntityAddress | null;
  handle: Handle | null;
  text: string;
  status: "open" | "resolved" | null;
  /** The text that the comment is about. */
  anchoredText: string | null;
  target: Target | null;
  blockId: string | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  creatorName: string;
  /** The date as the file has it. */
  createdTime: string | null;
  /** The replies to a thread's first comment, oldest first. */
  replies: Array<Comment>;
  /** Whether exports leave its thread out. */
  internal: boolean;
}

export interface Page {
  /** The limit that was asked for, or else the length of the list. */
  limit: number;
  offset: number;
  returned: number;
}

export interface Change {
  id: string;
  address: EntityAddress | null;
  handle: Handle | null;
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
  subject: "text" | "paragraph" | "numbering" | "row" | "cell" | "table" | "section" | "style" | null;
  author: string;
  authorEmail?: string;
  /** The date as the file has it. */
  date: string | null;
  /** The text if the change is rejected. */
  before: string;
  /** The text if the change is accepted. */
  after: string;
  /** The start of the text that it inserts, or else deletes or formats. */
  excerpt: string;
  deletedText?: string;
  /** What a change of formatting does, such as `bold on`. */
  description?: string;
  /** The first of `blockIds`. */
  blockId: string | null;
  blockIds: Array<string>;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The `w:id` of each of its elements in the file. */
  wordRevisionIds: Array<string>;
  /** Whether it lies in a comment that is for your own side only. */
  internal: boolean;
  place?: Place;
  /** The sentence around it as escaped HTML, with pending changes in `<ins>` and `<del>`. */
  context?: string;
  /** The changes that it called for. They are decided with it, and not listed by themselves. */
  dependents?: DependentChanges;
  /** For such a change that is listed, the id of the one that called for it. */
  causedBy?: string;
}

export interface Difference {
  kind: "text" | "formatting" | "part" | "style" | "comment" | "fieldResult" | null;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The block of the first file that it is in, or comes before. */
  blockId: string | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  /** The text in the first file. A paragraph's mark reads as a new line. */
  before: string;
  /** The text in the second file. */
  after: string;
  /** What differs, where the text does not say. */
  description?: string;
  /** The second file's text around it. */
  context?: string;
  /** In an audit, how many places have this same cause, if there are more than three. The other fields tell of the first. */
  count?: number;
  /** The first 20 of those places. */
  places?: Array<DifferencePlace>;
  /** Present in an audit if it bears our name, and is not what we sent. */
  tampering?: boolean;
}

export interface CombineSummary {
  /** The changes that came in. */
  changes: number;
  /** The copy's changes that the document had already. */
  same: number;
  conflicts: number;
  notShown: number;
  accepted: number;
  rejected: number;
  modified: number;
}

export interface Conflict {
  /** For `conflictIds`. */
  id: string;
  place: Place | null;
  blockId: string | null;
  /** Who did what, such as `Ann changed what Bob deleted.` */
  description: string;
  /** How the place read in the base. */
  base: string;
  /** How it reads in the document. Formatting is named in brackets. */
  ours: string;
  /** How it reads in the copy. The comment has it in full. */
  theirs: string;
  ourAuthors: Array<string>;
  /** The pending changes that are in the way. */
  ourChangeIds: Array<string>;
  theirAuthor: string;
  /** The internal comment that holds the copy's wording. */
  commentId: string;
}

export interface CopyDecision {
  changeId: string;
  /** `modified` is a change that was decided only in part, or in two ways. */
  status: "accepted" | "rejected" | "modified" | "pending" | null;
  /** Whether the document follows it. Only a reviewer's call carries decisions over. */
  carriedOver: boolean;
  place: Place | null;
  /** The change's text if it is rejected, and if it is accepted. */
  before: string;
  after: string;
}

export interface AuditSummary {
  /** How many of `untracked` bear our name. */
  tampering: number;
  accepted: number;
  rejected: number;
  modified: number;
  pending: number;
  newChanges: number;
  newComments: number;
  untracked: number;
  layout: number;
}

export interface AuditedComment {
  author: string;
  /** The date as the file has it. */
  date: string | null;
  text: string;
  /** The text that it is attached to. */
  anchoredText: string;
  /** For a reply, the text of the comment that it answers. */
  inReplyTo?: string;
  /** The clause that it belongs to in the file that came back. */
  clause?: string;
  /** Whether its thread is for your own side only. Never quote it to the other side. */
  internal: boolean;
}

export interface SentChange {
  status: "accepted" | "rejected" | "modified" | "pending" | null;
  change: Change | null;
  /** For a modified change, how its place reads with their changes accepted. */
  now?: string;
}

export interface LayoutDifference {
  /** The name of the rule that says so, such as `spacing`. */
  rule: string;
  /** What the rule covers. */
  description: string;
  /** How many places differ. */
  count: number;
  /** The first three. */
  places: Array<DifferencePlace>;
}

export interface PointCount {
  status: "proposed" | "pending" | "modified" | "accepted" | "rejected" | "resolved" | "untracked" | null;
  count: number;
}

export interface Point {
  /** Its row, from 1. */
  number: number;
  place: Place | null;
  /** The sentence as escaped HTML, with its changes in `<ins>` and `<del>`. */
  redline: string;
  /** What the redline does not show, such as a change of formatting or the renumbering that goes with it. */
  notes?: Array<string>;
  /** Who made its changes or, if it has none, who raised it. */
  authors: Array<PointAuthor>;
  /** The reason: the comments on it, with their replies. */
  comments: Array<PointComment>;
  /** Where it stands in the last round. */
  status: "proposed" | "pending" | "modified" | "accepted" | "rejected" | "resolved" | "untracked" | null;
  /** Its fate in each round since it was raised. Absent where there is only one. */
  rounds?: Array<PointRound>;
  /** Its changes that are pending in the last round. A returned file's ids are those that it has once it is uploaded. */
  changeIds: Array<string>;
  dependents?: DependentChanges;
}

export interface PlanPreview {
  /** Whether the plan would apply. */
  valid: boolean;
  evaluatedRevision: string;
  steps: Array<StepResult>;
  failures?: Array<StepFailure>;
  /** Present when the plan would renumber clauses, or cost a reference or a term its target. */
  consequences?: Consequences;
  /** What its copies would leave to do. */
  copied?: Copied;
}

export interface ExtractedBlock {
  nodeId: string;
  type?: "paragraph" | "heading" | "listItem" | "table" | "tableRow" | "tableCell" | "tableOfContents" | "image" | "sdt" | "unknown";
  /** With pending insertions and without pending deletions. */
  text: string;
  headingLevel?: number;
  /** Present when the block has pending changes. Deleted text is included. */
  textSpans?: Array<TextSpan>;
  tableContext?: TableContext;
  story?: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment";
  clause?: string;
}

export interface ExtractedComment {
  entityId: string;
  status: "open" | "resolved" | null;
  anchoredText: string | null;
  blockId: string | null;
  text: string;
  author: string;
  /** Whether its thread is for your own side only. Never quote it to the other side. */
  internal: boolean;
}

export interface ExtractedChange {
  entityId: string;
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
  blockIds: Array<string>;
  excerpt: string;
  author: string;
  date: string | null;
  wordRevisionIds: Array<string>;
  /** Whether it lies in a comment that is for your own side only. */
  internal: boolean;
}

export interface SearchResult {
  blockId: string;
  snippet: string;
  target: Target | null;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
}

export interface ReviewPiece {
  digest: string;
  stretch?: Stretch;
  change?: SeenChange;
  thread?: Comment;
}

export interface GridPosition {
  row: number;
  col: number;
}

export interface CellSummary {
  /** The paragraph's id. */
  nodeId: string;
  cellNodeId: string;
  rowNodeId: string;
  row: number;
  col: number;
  text: string;
}

export interface Handle {
  /** An edit takes it as `ref`. It holds until the block's text changes. */
  ref: string;
}

export interface Target {
  kind?: "block" | "text" | "selection" | "entity";
  /** The ends of a `selection`, which may lie in different blocks. */
  start?: TextPoint;
  end?: TextPoint;
  /** The block of a `block` or `text` target. */
  blockId?: string;
  /** The part of that block, for a `text` target. */
  range?: TextRange;
  /** Ties the offsets to the text that they were counted in. */
  fingerprint?: string;
}

export interface TextRange {
  start: number;
  end: number;
}

export interface Renumbering {
  blockId: string;
  before: string;
  after: string;
}

export interface OutsideReference {
  /** The number as the source has it. */
  label: string;
  /** The new block that it stands in. */
  blockId: string;
  /** The clause that it means in the source, if that has one. */
  sourceClause?: string;
  sourceTitle?: string;
  /** The one clause here that has the same title. */
  suggestion?: string;
}

export interface Place {
  /** Never empty: `4.2 (Payment)`, `Key Terms: Governing Law`, `Footnote 2 to 7.1 (Liability)` or `Header`. */
  name: string;
  /** The clause's address, such as `4.2(a)`. */
  clause?: string;
  /** The title of that clause or of the nearest around it that has one, or else the heading above. */
  title?: string;
  /** The headings of its table row and column, or the term or label that its paragraph starts with. */
  label?: string;
}

export interface TermDefinition {
  blockId: string;
  kind: "paragraph" | "inline" | "table" | "pointer" | null;
  /** Up to 300 characters. */
  text: string;
  clause?: string;
  /** The related session that it is in. */
  relatedSessionId?: string;
}

export interface TermUse {
  blockId: string;
  count: number;
  clause?: string;
  /** The related session that it is in. */
  relatedSessionId?: string;
}

export interface EntityAddress {
  kind: "block" | "text" | "selection" | "entity" | null;
  entityType: "trackedChange" | "comment" | null;
  entityId: string;
}

export interface DependentChanges {
  /** How many are to typed clause numbers. */
  numbers: number;
  /** How many are to references. */
  references: number;
  /** How many are to the table of contents. */
  contents: number;
  ids: Array<string>;
}

export interface DifferencePlace {
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** The block of the first file that it is in, or comes before. */
  blockId?: string;
  /** The clause that it belongs to, such as `4.2(a)`. */
  clause?: string;
  /** The start of the text there. */
  text: string;
  /** What differs there. */
  description?: string;
}

export interface PointAuthor {
  name: string;
  /** The latest date, as the file has it. */
  date: string | null;
}

export interface PointComment {
  author: string;
  /** The date as the file has it. */
  date: string | null;
  text: string;
  internal?: boolean;
}

export interface PointRound {
  /** A version's name, `current` for the session's document, or `returned` for the file that came back. */
  round: string;
  status: "proposed" | "pending" | "modified" | "accepted" | "rejected" | "resolved" | "untracked" | null;
  /** Who added a change or a comment to it in that round. */
  authors?: Array<string>;
}

export interface StepFailure {
  code: "VALIDATION" | "UNKNOWN_ROUTE" | "SESSION_EXPIRED" | "MISSING_USER" | "ENCRYPTED_DOC" | "UNSUPPORTED_FILE" | "LIMIT_EXCEEDED" | "OFFSET_FORBIDDEN" | "POSITION_FORBIDDEN" | "NO_MATCH" | "AMBIGUOUS_MATCH" | "PRECONDITION_FAILED" | "TARGET_NOT_FOUND" | "INVALID_ANCHOR" | "INVALID_LEVEL" | "REVISION_MISMATCH" | "STALE_TARGET" | "NO_OP" | "CAPABILITY_UNAVAILABLE" | "WOULD_SPLIT_BLOCK" | "WOULD_DAMAGE_TRACKED_CHANGE" | "STRUCTURE_VIOLATION" | "UNAUTHENTICATED" | "FORBIDDEN" | "RATE_LIMITED" | "ADMISSION" | "PERSIST_FAILED" | "ENGINE_FAILURE" | "CANCELLED" | "UNDO_CONFLICT" | null;
  stepId: string;
  phase: "compile" | "execute" | "assert" | null;
  message: string;
  detail: ErrorDetail | null;
  nextAction: string;
}

export interface TextSpan {
  text: string;
  trackedChanges?: Array<SpanChange>;
}

export interface TableContext {
  tableOrdinal: number;
  rowIndex: number;
  columnIndex: number;
  rowspan: number;
  colspan: number;
}

export interface Stretch {
  paragraphs: Array<ViewParagraph>;
}

export interface SeenChange {
  change: Change | null;
  /** It differs once the change is altered, or another is made within it. */
  fingerprint: string;
  /** The sentence around it. */
  sentence: Array<SentencePart>;
  /** For a move, the name of the place that it leaves. */
  movedFrom: string;
  /** `footnote` or `endnote`, if it adds or removes one. */
  noteKind: string;
}

export interface TextPoint {
  kind: "block" | "text" | "selection" | "entity" | null;
  blockId: string;
  offset: number;
}

export interface ErrorDetail {
  /** The field at fault, as a REST path such as `steps[2].op`. */
  field?: string;
  /** The nearest known name or value. */
  suggestion?: string;
  /** The names or values that are accepted. */
  allowed?: Array<string>;
  method?: string;
  url?: string;
  /** The name of the limit that was passed. */
  limit?: string;
  /** The most that the limit allows. */
  max?: number;
  /** What an unsupported file turned out to be. */
  fileType?: string;
  room?: string;
  hint?: string;
  sessionId?: string;
  expectedRevision?: string;
  currentRevision?: string;
  cause?: string;
  /** Which guard refused the call, such as `memory_guard`. */
  error?: string;
  slots?: number;
  inFlight?: number;
  maxWarm?: number;
  warm?: number;
  memory?: Memory;
  /** The commits that stand in the way of an undo, newest first. */
  revisions?: Array<string>;
  matchCount?: number;
  /** The matches to choose from, or the passages nearest to text that was not found. */
  candidates?: Array<Candidate>;
  blockId?: string;
  expectedText?: string;
  /** The block's text as it is now. */
  actualText?: string;
  /** The step of a plan that failed. */
  stepId?: string;
  stepIndex?: number;
  level?: number;
  workaround?: string;
  tableOrdinal?: number;
  tableCount?: number;
  tableNodeId?: string;
  rowIndex?: number;
  columnIndex?: number;
  knownCells?: Array<KnownCell>;
  /** The paragraphs and rows that an undo cannot put back. */
  blockIds?: Array<string>;
  /** The other changes, and the threads, that a decision would remove. */
  changeIds?: Array<string>;
  commentIds?: Array<string>;
}

export interface SpanChange {
  entityId: string;
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
}

export interface ViewParagraph {
  blockId: string;
  story: "body" | "header" | "footer" | "footnote" | "endnote" | "textBox" | "comment" | null;
  /** Its number or bullet in this view. A struck paragraph has the one that it had. */
  label: string;
  isBullet: boolean;
  /** From 1 for a title, and 0 for running text, even in a heading's style. */
  headingLevel: number;
  /** In steps of a quarter inch. */
  indent: number;
  /** `center`, `end`, `justify`, or empty. */
  alignment: string;
  isRightToLeft: boolean;
  /** Whether it is pending deletion as a whole. */
  isStruck: boolean;
  spans: Array<ViewSpan>;
  /** Pending changes to its own formatting. */
  changes: Array<ViewChange>;
  /** The cells that it lies in, the outermost first. */
  cells: Array<ViewCell>;
  /** The note that it lies in. */
  note: ViewNote | null;
  /** 1 or 2 for a short line in large or very large type, as on a cover page. */
  prominence: number;
}

export interface SentencePart {
  text: string;
  /** `insert` or `delete`, if it is pending. */
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
  /** Whether the change that the sentence is about is the one that marks it. */
  isOwn: boolean;
}

export interface Memory {
  hostRssMb: number;
  treeRssMb: number;
  engineRssMb: number;
  limitMb: number;
}

export interface Candidate {
  blockId: string;
  /** The passage with some text around it. */
  snippet: string;
  /** The `occurrence` that picks this match. */
  occurrence?: number;
  /** The clause number, as Word shows it. */
  clause?: string;
  /** For a range of blocks, its last block and how many it has. */
  throughBlockId?: string;
  paragraphs?: number;
}

export interface KnownCell {
  row: number;
  col: number;
  text: string;
}

export interface ViewSpan {
  kind: "text" | "break" | "object" | "note" | "comment" | null;
  text: string;
  marks: Array<"bold" | "italic" | "underline" | "strike" | "highlight" | "caps" | "hidden" | "superscript" | "subscript">;
  /** The outermost first. */
  changes: Array<ViewChange>;
  /** The threads that are about it. */
  commentIds: Array<string>;
  /** A web or mail address. Links of any other kind are left out. */
  link: string;
  /** The code of the field that computes it. */
  field: string;
  note: ViewNote | null;
  /** What an object is, such as `picture`, `chart` or `watermark`. */
  objectName: string;
  /** Differs between two objects whose content differs. */
  digest: string;
}

export interface ViewChange {
  id: string;
  /** `insert`, `delete` or `format`. */
  type: "insert" | "delete" | "replacement" | "format" | "move" | null;
  /** Whether the insertion or deletion is one end of a move. */
  isMove: boolean;
  author: string;
}

export interface ViewCell {
  tableId: string;
  rowId: string;
  cellId: string;
  /** The first grid column that it covers, and how many. */
  column: number;
  span: number;
  /** Whether it is merged with the cell above. */
  isContinued: boolean;
  /** Pending changes to the cell or its row. */
  changes: Array<ViewChange>;
  /** Each grid column's share of the table's width, in percent. */
  widths: Array<number>;
}

export interface ViewNote {
  /** The same at the reference and in the note. */
  id: string;
  /** Its number in this view. Empty if nothing cites it. */
  label: string;
}
