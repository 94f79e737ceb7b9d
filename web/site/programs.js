// A program's files, and the members that hold them in what is stored.
//
// The first file is `text`, with `lang` and `name` unless they are the usual ones, and the others are `with`. So a record
// from a release that had only `text` needs no converting.

/** @import { SourceFile } from './spillway.js' */
/** @typedef {{ text: string, lang?: string, name?: string, with?: SourceFile[] }} StoredProgram */

const USUAL_LANGUAGE = 'sir';

/**
 * Anyone may have written to the storage, so nothing but a text is relied on.
 * @param {{ text: string, lang?: unknown, name?: unknown }} stored
 * @returns {SourceFile}
 */
function fileIn({ text, lang, name }) {
  return { name: typeof name === 'string' ? name : '', lang: typeof lang === 'string' ? lang : USUAL_LANGUAGE, text };
}

/** @param {StoredProgram} stored */
export function filesIn(stored) {
  const others = Array.isArray(stored.with) ? stored.with.filter((file) => typeof file?.text === 'string') : [];
  return [stored, ...others].map(fileIn);
}

/**
 * @param {SourceFile[]} files
 * @returns {StoredProgram}
 */
export function membersFor([{ name, lang, text }, ...others]) {
  return { text, ...(lang !== USUAL_LANGUAGE && { lang }), ...(name && { name }), ...(others.length > 0 && { with: others }) };
}

/**
 * @param {StoredProgram} stored
 * @param {SourceFile[]} files
 */
export function holds(stored, files) {
  const own = filesIn(stored);
  const isSame = (/** @type {SourceFile} */ { name, lang, text }, /** @type {number} */ at) =>
    name === own[at].name && lang === own[at].lang && text === own[at].text;
  return own.length === files.length && files.every(isSame);
}

/** @param {StoredProgram} stored */
export function lengthOf(stored) {
  return filesIn(stored).reduce((sum, { text }) => sum + text.length, 0);
}
