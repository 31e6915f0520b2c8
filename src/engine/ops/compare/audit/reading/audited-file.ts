import { hash } from "node:crypto";
import type { Element } from "../../../../../ooxml/element.js";
import { partKey, type Relationship } from "../../../../../ooxml/relationships.js";
import type { ZipEntry } from "../../../../../ooxml/zip/entry.js";
import type { Document } from "../../../../model/document.js";
import { linksOf } from "../../../../model/links.js";
import { cached } from "../../../../text/cached.js";
import { isTextFontName } from "../rules/limits.js";
import type { RestatementName } from "../rules/restatements.js";
import { pixelsOf } from "./pixels.js";
import { Theme } from "./theme.js";

/** The bytes at the start of an embedded font that each save scrambles with a new key. */
const SCRAMBLED = 32;
const MOST_DECODED = 20;

/** One of the two packages, and the record of what reading it has used and set aside. */
export class AuditedFile {
  readonly settings: Element | undefined;
  readonly theme: Theme;
  /** By rule, all that was not compared. Where the two files' differ, that rule passed something over. */
  readonly asides = new Map<RestatementName, string>();
  /** The keys of the parts that are accounted for. */
  readonly readParts = new Set<string>();
  /** The relationships that content refers to. */
  readonly usedLinks = new Set<Relationship>();
  readonly #links = new Map<string, ReadonlyMap<string, Relationship>>();
  #entries: ReadonlyMap<string, ZipEntry> | undefined;
  readonly #fonts: Map<string, Element>;
  readonly #pixels = new Map<string, string | undefined>();
  readonly #glyphs = new Map<string, string>();

  /** `cited` collects, in lower case, the words of its fields' codes, its links' anchors and its controls' bindings. */
  constructor(
    readonly document: Document,
    readonly cited = new Set<string>(),
  ) {
    const { pkg } = document;
    this.settings = document.readSettings();
    this.theme = new Theme(document, this.settings);
    const fonts = pkg.read(document.partName("fontTable"))?.children ?? [];
    this.#fonts = new Map(fonts.map((font) => [font.attribute("w:name")?.toLowerCase() ?? "", font]));
  }

  /** By key. Listing them saves the open parts, so it waits until their changes have been decided. */
  get entries(): ReadonlyMap<string, ZipEntry> {
    this.#entries ??= new Map(this.document.pkg.entries().map((entry) => [partKey(entry.name), entry]));
    return this.#entries;
  }

  setAside(rule: RestatementName, content: string): void {
    if (content) this.asides.set(rule, `${this.asides.get(rule) ?? ""}${content}\0`);
  }

  /** A part's relationships by id. They stay the same objects, for `usedLinks`. */
  linksOf(owner: string): ReadonlyMap<string, Relationship> {
    return cached(this.#links, owner, () => linksOf(this.document, owner));
  }

  /** What a relationship's id stands for: an address, or the content of a part and of all that it refers to. */
  targetOf(owner: string, id: string): string {
    const link = this.linksOf(owner).get(id);
    this.setAside("ids", id);
    if (!link) return id && "nothing";
    this.usedLinks.add(link);
    return link.isExternal ? link.target : this.contentOf(link.target);
  }

  /** Equal for parts that hold the same, as do the parts that they refer to. It costs nothing to read. */
  contentOf(name: string): string {
    const names = new Map([[partKey(name), name]]);
    const content: string[] = [];
    for (const [key, each] of names) {
      this.readParts.add(key);
      content.push(checksumOf(this.entries.get(key)));
      for (const link of this.linksOf(each).values()) {
        this.usedLinks.add(link);
        content.push(link.id + (link.isExternal ? link.target : ""));
        if (!link.isExternal) names.set(partKey(link.target), link.target);
      }
    }
    return content.join(" ");
  }

  /** A digest of what the picture that a relationship leads to shows. Only a file's first few are decoded. */
  pixelsOf(owner: string, id: string, clear: string | undefined): string | undefined {
    const link = this.linksOf(owner).get(id);
    const key = `${link?.target} ${clear}`;
    if (!link || link.isExternal || this.#pixels.has(key) || this.#pixels.size >= MOST_DECODED)
      return this.#pixels.get(key);
    const bytes = this.document.pkg.bytes(link.target);
    return this.#pixels.set(key, bytes && pixelsOf(bytes, clear)).get(key);
  }

  /** The content of the picture that a list has for a bullet. */
  pictureBullet(id: string): string {
    const part = this.document.partName("numbering") ?? "";
    return cached(this.#glyphs, `\0${id}`, () => {
      const bullets = this.document.pkg.read(part)?.childrenNamed("w:numPicBullet") ?? [];
      const images = bullets.find((each) => each.attribute("w:numPicBulletId") === id)?.descendants(() => true) ?? [];
      return images
        .map((each) => this.targetOf(part, each.attribute("r:id") ?? each.attribute("r:embed") ?? ""))
        .join("");
    });
  }

  /** Names the glyphs that the file brings for a font, as they may draw one letter like another. */
  embeddedFont(name = ""): string {
    return cached(this.#glyphs, name, () => {
      const owner = this.document.partName("fontTable") ?? "";
      const font = this.#fonts.get(name.toLowerCase());
      // Where a font is not installed, Word picks another by these.
      if (isTextFontName(name) && (font?.value("w:charset") === "02" || !isTextFontName(font?.value("w:altName"))))
        return "symbols";
      const faces = font?.children.filter((each) => each.name.startsWith("w:embed")) ?? [];
      const digests = faces.map((face) => {
        const bytes = this.document.pkg.bytes(this.linksOf(owner).get(face.attribute("r:id") ?? "")?.target ?? "");
        return `${face.name.slice(7)}:${hash("sha256", bytes?.subarray(SCRAMBLED) ?? "", "base64url").slice(0, 12)}`;
      });
      return digests.sort().join(" ");
    });
  }
}

/** A checksum can be forged, so parts that share one are also held against each other, by `forgedParts`. */
export const checksumOf = (entry: ZipEntry | undefined): string =>
  entry ? `${entry.size}-${entry.crc.toString(16)}` : "nothing";
