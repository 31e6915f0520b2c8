import type { MessageInitShape } from "@bufbuild/protobuf";
import { ReportFormat } from "../../gen/morph/v1/report_pb.js";
import {
  ExportedChanges,
  ExportedComments,
  type ExportRequestSchema,
  type ExportResponse,
} from "../../gen/morph/v1/session_pb.js";
import { withoutExtension } from "../ooxml/file-names.js";
import { attempt, documents } from "./api.js";
import { askFor, notify, notifyUntilClosed } from "./dialogs.js";
import { h, plural, timeOf } from "./dom.js";
import type { Editor } from "./editor.js";
import { inPlainWords } from "./failures.js";
import type { LiveReview } from "./live-review.js";
import { menu } from "./menu.js";

type Options = Exclude<MessageInitShape<typeof ExportRequestSchema>, { $typeName: string }>;

const KEEP_URL_MS = 60_000;
const CLEAN: Options = { changes: ExportedChanges.ACCEPT, comments: ExportedComments.REMOVE, scrub: true };

interface Download {
  readonly file?: Uint8Array | undefined;
  readonly fileName?: string | undefined;
  readonly contentType?: string | undefined;
}

/** The name always ends in the extension of what the file is. */
export function save({ file, fileName = "", contentType: type = "" }: Download, suffix = ""): void {
  const extension = `.${/template/i.test(type) ? "dot" : "doc"}${/macro/i.test(type) ? "m" : "x"}`;
  const href = URL.createObjectURL(new Blob([file as BlobPart], { type }));
  h("a", { href, download: withoutExtension(fileName) + suffix + extension }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}

function remarksOn({ check, warnings }: ExportResponse): string[] {
  const why = check?.errorCount ? plural(check.errorCount, "error") : "why";
  const verdict = check && !check.ready ? [`It is not ready to sign. Check lists ${why}.`] : [];
  return [...verdict, ...warnings.map(inPlainWords).filter(Boolean)];
}

export function downloadMenu(live: LiveReview, editor: Editor): HTMLElement {
  const { sessionId } = live;
  /** A file must have the words that she sees on the page. */
  const withHerEdits = async (fetch: () => Promise<void>): Promise<void> => {
    if (live.shown.revision || (await editor.saveAll())) await attempt(fetch);
    else notify("Nothing was downloaded, as an edit of yours is not saved. Save or cancel it first.");
  };
  const download = (options: Options, suffix = ""): Promise<void> =>
    withHerEdits(async () => {
      const { revision } = live.shown;
      const copy = await documents.export({ sessionId, revision, ...options });
      save(copy, revision ? ` (earlier state)${suffix}` : suffix);
      const remarks = remarksOn(copy);
      if (remarks.length > 0) notifyUntilClosed("About this download", remarks);
    });
  const send = async (): Promise<void> => {
    const hint = "When the other side's draft comes back, it is held against this version.";
    const saveAs = await askFor({
      title: "Keep this version",
      hint,
      label: "Name",
      value: `Sent ${timeOf(new Date())}`,
      maxlength: 100,
    });
    if (saveAs) await download({ saveAs });
  };
  const report = async (): Promise<void> =>
    live.shown.revision
      ? notify("A report is of the contract as it is now. Go back to now to download it.")
      : withHerEdits(async () => save(await documents.report({ sessionId, format: ReportFormat.DOCX })));
  return menu(
    "Download",
    () => [
      ["With tracked changes", "Pending changes and comments stay, except internal threads.", () => download({})],
      ["To send for a reply", "The same, kept here as a version to hold their reply against.", send],
      [
        "Clean copy",
        "Pending changes accepted, without comments or reviewers' names.",
        () => download(CLEAN, " (clean)"),
      ],
      ["Report", "An issues list of the pending changes, for a client. It has no internal comments.", report],
    ],
    "primary",
  );
}
