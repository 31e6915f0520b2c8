// What Word needs in a file's settings for a redline to work as it should.

import { type Element, element } from "../../../ooxml/element.js";
import { changesOf, type PendingChange } from "../../index/changes/changes.js";
import type { Document } from "../../model/document.js";
import { holdsNotes, isSeparatorNote } from "../../wml/notes.js";
import { setProperty } from "../../wml/properties.js";
import { isOn } from "../../wml/styles/style-definitions.js";
import { paraIdOf } from "../../wml/vocabulary.js";
import type { Transaction } from "../transaction/transaction.js";
import { partFor } from "./parts.js";

/** Brings the settings up to date with a write that has been flushed, and flushes them. */
export function settleSettings(tx: Transaction): void {
  const { document } = tx;
  if (tx.changes.parts.size === 0) return;
  if (tx.hasTracked && !tx.isUntracked) turnOnTracking(document);
  else if (tx.isUntracked || tx.changeIds.size > 0) restoreTrackingIfSettled(document);
  listNewSeparators(tx);
  if (document.pkg.isDirty) tx.flush();
}

/** Without it, whatever the next person types beside our changes is untracked. */
function turnOnTracking(document: Document): void {
  const { ledger } = document;
  if (ledger.uploadedTracking) return;
  const hadSettings = document.partName("settings") !== undefined;
  const { root } = partFor(document, "settings");
  ledger.uploadedTracking = !hadSettings ? "noSettings" : tracksChanges(document) ? "on" : "off";
  if (ledger.uploadedTracking !== "on") setProperty(root, element("w:trackRevisions"));
}

export const tracksChanges = (document: Document): boolean => isOn(document.readSettings()?.child("w:trackRevisions"));

/** Gives the document the setting that it was uploaded with. */
export function restoreTracking(document: Document): void {
  const { ledger, pkg } = document;
  const [name, uploaded] = [document.partName("settings"), ledger.uploadedTracking];
  if (!name || !uploaded || uploaded === "on") return;
  const { root } = pkg.open(name);
  root.child("w:trackRevisions")?.remove();
  if (uploaded === "noSettings" && !root.first) pkg.delete(name, document.mainName);
  ledger.uploadedTracking = undefined;
}

/** The same, once no change that was made in this session is pending. */
export function restoreTrackingIfSettled(document: Document): void {
  const { ledger } = document;
  const isNew = ({ id }: PendingChange): boolean => Number(id.replace("tc", "")) >= ledger.firstId;
  if (ledger.uploadedTracking && !changesOf(document).some(isNew)) restoreTracking(document);
}

/** Word takes the lines above a page's notes from those that the settings list. */
function listNewSeparators({ document, changes }: Transaction): void {
  const isNew = (paragraph: Element | undefined): boolean =>
    paragraph !== undefined && changes.after.has(paraIdOf(paragraph)) && !changes.before.has(paraIdOf(paragraph));
  for (const { part } of document.stories) {
    if (!holdsNotes(part.root) || !changes.parts.has(part.name)) continue;
    const separators = part.root.children.filter((note) => isSeparatorNote(note) && isNew(note.child("w:p")));
    if (separators.length === 0) continue;
    const [{ root }, name] = [partFor(document, "settings"), part.root.name.replace(/s$/, "")];
    const list = root.child(`${name}Pr`) ?? setProperty(root, element(`${name}Pr`));
    for (const listed of list.childrenNamed(name)) listed.remove();
    list.append(separators.map((note) => element(name, { "w:id": note.attribute("w:id") })));
  }
}
