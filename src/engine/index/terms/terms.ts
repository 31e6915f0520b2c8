// The terms of a contract, which may be several files: where each is defined, and where it is used.
import { DefinitionKind } from "../../../../gen/morph/v1/terms_pb.js";
import type { Document } from "../../model/document.js";
import { languagesOf } from "../../model/languages.js";
import { grouped } from "../../text/grouped.js";
import { type DefinitionReach, outsideTest } from "./own-definitions.js";
import { type Definition, definitionsIn } from "./term-definitions.js";
import { type Use, usesOf } from "./uses.js";

export interface ContractFile {
  /** Absent for the session's own file. */
  readonly name: string | undefined;
  readonly document: Document;
}

export interface Term {
  readonly term: string;
  /** For each file in turn. */
  readonly definitions: readonly (readonly Definition[])[];
  /** For each file in turn, those outside its own definition. */
  readonly uses: readonly (readonly Use[])[];
  readonly isUnused: boolean;
  readonly isDefinedTwice: boolean;
}

/** Where a term is only being named. */
const NAMING: DefinitionReach = { isWhole: ({ isEntry }) => isEntry, takesLead: false };

export function termsAmong(files: readonly ContractFile[]): Term[] {
  const defined = files.map(({ document }) => grouped(definitionsIn(document), ({ term }) => term));
  const names = [...new Set(defined.flatMap((each) => [...each.keys()]))];
  const found = files.map(({ document }) => usesOf(names, document.blocks, languagesOf(document).known));
  return names.map((term) => {
    const definitions = defined.map((each) => each.get(term) ?? []);
    const uses = definitions.map((own, at) => found[at]?.get(term)?.filter(outsideTest(own, NAMING)) ?? []);
    const wordings = definitions.flat().filter(({ kind }) => kind !== DefinitionKind.POINTER);
    return {
      term,
      definitions,
      uses,
      isUnused: uses.every(({ length }) => length === 0),
      isDefinedTwice: new Set(wordings.map(({ block }) => block)).size > 1,
    };
  });
}
