// Snippets for what Word shows other than plain text.
import { fieldChar, r } from "../../support/docx.js";

export const sym = (font, code) => r(`<w:sym w:font="${font}" w:char="${code}"/>`);
export const fonts = (name) => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}"/>`;
export const inFont = (name, text) => r({ props: fonts(name) }, text);
export const emoji = (character) =>
  r(
    '<mc:AlternateContent xmlns:se="http://schemas.microsoft.com/office/word/2015/wordml/symex"><mc:Choice Requires="se">' +
      `<se:symEx se:font="Segoe UI Emoji" se:char="${character.codePointAt(0).toString(16)}"/></mc:Choice>` +
      `<mc:Fallback><w:t>${character}</w:t></mc:Fallback></mc:AlternateContent>`,
  );

export const code = (text) => r(`<w:instrText xml:space="preserve">${text}</w:instrText>`);
const begin = (data) => r(`<w:fldChar w:fldCharType="begin">${data && `<w:ffData>${data}</w:ffData>`}</w:fldChar>`);
/** A field that stores no result. */
export const bareField = (instruction, data = "") => begin(data) + code(` ${instruction} `) + fieldChar("end");
export const checkBox = (state) =>
  bareField(
    "FORMCHECKBOX",
    `<w:checkBox><w:sizeAuto/><w:default w:val="0"/><w:checked w:val="${state}"/></w:checkBox>`,
  );
export const dropDown = (chosen) =>
  bareField(
    "FORMDROPDOWN",
    `<w:ddList><w:result w:val="${chosen}"/><w:listEntry w:val="Ontario"/><w:listEntry w:val="New York"/></w:ddList>`,
  );

/** Math, in which a string that is not XML gets a run. */
export const m = (name, ...content) =>
  `<m:${name}>${content.map((each) => (each.startsWith("<") ? each : `<m:r><m:t>${each}</m:t></m:r>`)).join("")}</m:${name}>`;
export const mathValue = (name, value) => `<m:${name} m:val="${value}"/>`;
export const equation = (...content) => m("oMath", ...content);
export const fraction = (above, below) => m("f", m("num", above), m("den", below));

export const ruby = (base, reading) =>
  r(`<w:ruby><w:rubyPr/><w:rt>${r(reading)}</w:rt><w:rubyBase>${r(base)}</w:rubyBase></w:ruby>`);
