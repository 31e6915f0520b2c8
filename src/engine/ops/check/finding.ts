import type { MessageInitShape } from "@bufbuild/protobuf";
import { type FindingKind, Severity } from "../../../../gen/morph/v1/check_pb.js";
import type { StepSchema } from "../../../../gen/morph/v1/plans_pb.js";
import type { Place } from "../../index/places/place.js";
import { clipText, type Passage } from "../../model/passage.js";
import type { Block } from "../../model/records.js";
import { oneLine } from "../../text/one-line.js";

export type Step = MessageInitShape<typeof StepSchema>;

export interface Finding {
  readonly kind: FindingKind;
  readonly severity: Severity;
  readonly message: string;
  /** Where it is. One that is about a term or a schedule has every passage that uses it, in order. */
  readonly passages: readonly Passage[];
  /** For one that has no passage. */
  readonly place?: Place | undefined;
  /** What it is about. With the kind, it tells whether an earlier revision had the same finding. */
  readonly text: string;
  /** Whether it is about a term or a schedule, wherever that is first used. */
  readonly isAboutName?: boolean;
  /** Whether `text` and the passage are left out of the answer. */
  readonly isPrivate?: boolean;
  readonly id?: string | undefined;
  readonly fix?: Step | undefined;
}

export interface Inspection {
  readonly findings: readonly Finding[];
  /** While there is any, the document is not ready. */
  readonly notChecked: string[];
  readonly warnings: string[];
}

export const { ERROR, WARNING } = Severity;

export const passageIn = (block: Block, start: number, end: number): Passage => ({ blocks: [block], start, end });

export const quoted = (text: string): string => `"${clipText(oneLine(text), 80)}"`;
