import type { BlankKind } from "../../../../gen/morph/v1/blanks_pb.js";
import type { Element } from "../../../ooxml/element.js";
import type { Passage } from "../../model/passage.js";

/** Something left to fill in. It holds live XML, so it lasts for one call. */
export interface BlankPlace {
  readonly kind: BlankKind;
  readonly passage: Passage;
  readonly isChecked?: boolean | undefined;
  /** The `w:sdt`, or the `w:fldChar` that begins a form field. */
  readonly control?: Element | undefined;
  readonly title?: string | undefined;
  readonly choices?: readonly string[] | undefined;
}

export interface Blank extends BlankPlace {
  readonly id: string;
  readonly text: string;
}
