import { ReferenceFault, type ReferenceKind } from "../../../../gen/morph/v1/references_pb.js";
import type { Block } from "../../model/records.js";
import type { Citation } from "../../text/citations.js";
import { isWordFor } from "../../text/outline-words.js";
import type { Span } from "../../text/patterns.js";
import type { ContentsRow } from "./contents-rows.js";
import type { FieldReference } from "./paragraph-references.js";

/** A place where the text refers to a clause. Its span is that of the number, in the block's text. */
export interface Site extends Span {
  readonly block: Block;
  readonly kind: ReferenceKind;
  readonly label: string;
  readonly caption?: Span | undefined;
  readonly citation?: Citation | undefined;
  readonly bookmark?: string | undefined;
  /** The document revision that wrote its number, if a pending change did. 0 for one that came with the upload. */
  readonly writtenIn?: number | undefined;
  readonly isCaptionWritten?: boolean;
  /** Its `above` or `below`. */
  readonly direction?: Span | undefined;
  readonly isDirectionWritten?: boolean;
  /** Its row, if it is an entry of a contents list that is a table. */
  readonly row?: ContentsRow;
  /** Its field, if it is one that points at a bookmark. */
  readonly field?: FieldReference | undefined;
}

/** `external` is a reference to a statute or to a file that was not given. */
export type ReferenceHealth = "sound" | "doubtful" | "drifted" | "broken" | "external";

export interface ReferenceFinding {
  readonly status: ReferenceHealth;
  /** Present unless it is sound or external. */
  readonly fault?: ReferenceFault | undefined;
  /** The paragraph that it was written about, which may since have been struck or moved. */
  readonly meantId?: string | undefined;
  /** The block that it means now. */
  readonly targetId?: string | undefined;
  /** What it should show instead. With a `reason`, these are only a proposal. */
  readonly currentLabel?: string | undefined;
  readonly currentCaption?: string | undefined;
  readonly currentDirection?: string | undefined;
  /** Why it is broken, or why no repair is certain. */
  readonly reason?: string | undefined;
  /** Present if it was wrong before any edit: the names under which the ledger remembers that. */
  readonly staleKeys?: readonly string[] | undefined;
  /** Whether it is a contents entry that should go, as its heading is no longer at that place. */
  readonly isUnlisted?: boolean;
  readonly source?: string | undefined;
  readonly relatedSessionId?: string | undefined;
}

export interface Reference {
  readonly site: Site;
  readonly finding: ReferenceFinding;
}

export const captionOf = ({ block, caption }: Site): string | undefined =>
  caption && block.text.slice(caption.start, caption.end);

/** Whether `fix-references` repairs it unasked. */
export const isCertain = ({ status, reason }: ReferenceFinding): boolean =>
  status === "drifted" && reason === undefined;

export const directionWordOf = ({ block, direction }: Site): string | undefined =>
  direction && block.text.slice(direction.start, direction.end);

export const broken = (reason: string, meantId?: string, fault = ReferenceFault.MISSING_CLAUSE): ReferenceFinding => ({
  status: "broken",
  fault,
  meantId,
  reason,
});

/** The name under which the ledger pins what a typed reference means. It is a stored format. */
export function pinKeyOf({ block, writtenIn, citation, label }: Site): string {
  const hasWord = citation && (citation.within || !isWordFor("clauses", citation.word));
  const name = `${citation?.within ? `${citation.within.number} ` : ""}${hasWord ? citation.word : ""}`;
  return `${block.id} ${name}${citation?.number ?? label}${writtenIn === undefined ? "" : `@${writtenIn}`}`;
}
