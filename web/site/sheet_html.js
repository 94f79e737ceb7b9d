// The HTML for each kind of part that a sheet has. A control's `data-command` is the id to press.

import { sketch } from './patch.js';

/** @import { Attributes, Child, Sketch } from './patch.js' */
/** @import { Part, Piece } from './sheet.js' */

/** On a narrow screen, a table's last columns go below the others if they have more characters than these. */
const LONGEST_CELL = 20;
const LONGEST_CELL_IN_CROWD = 8;
const MOST_COLUMNS_WITHOUT_CROWDING = 4;

/** A table with more rows scrolls by itself, and Tab stops in only one of them. The arrows lead to the others. */
const MOST_ROWS_IN_VIEW = 20;

const VERBATIM = { autocapitalize: 'off', autocomplete: 'off', autocorrect: 'off', spellcheck: false };

/** @param {Part} part */
export const wordsOf = ({ words = [] }) => words.map(({ text }) => text).join('');

/** @param {(string | undefined | false)[]} names */
const classes = (...names) => names.filter(Boolean).join(' ') || undefined;

/**
 * @param {Piece} piece
 * @returns {Child}
 */
function pieceOf({ text, is, tone, target = '' }) {
  const command = { 'data-id': target, 'data-command': target };
  if (is === 'action') return sketch('button', { type: 'button', class: 'action', ...command }, text);
  if (is === 'link' && /^https?:\/\//.test(target)) return sketch('a', { href: target, target: '_blank' }, text);
  if (is === 'code' || is === 'strong') return sketch(is, { class: tone }, text);
  return tone ? sketch('span', { class: tone }, text) : text;
}

/** @param {Part} part */
const piecesOf = ({ words = [] }) => words.map(pieceOf);

/**
 * @param {Part} part
 * @param {string} [kind]
 * @returns {Attributes}
 */
function looksOf({ id, tone, isOn }, kind) {
  return { 'data-name': id, class: classes(kind, tone), 'aria-current': isOn };
}

/**
 * A disabled control keeps the focus, which it may have from when it was last pressed.
 * @param {Part} part
 * @returns {Attributes}
 */
function controlOf({ id, hint, key, isDisabled }) {
  const title = [hint, key && `Key: ${key}`].filter(Boolean).join('\n') || undefined;
  return { 'data-id': id, 'data-command': id, 'data-keys': key, title, 'aria-disabled': isDisabled };
}

/**
 * @param {Part} part
 * @param {Attributes} attributes
 * @param {Child} [detail]
 */
function buttonOf(part, attributes, detail) {
  const own = { type: 'button', class: classes(part.isPrimary && 'primary'), ...controlOf(part), ...attributes };
  return sketch('button', own, part.label, detail);
}

/**
 * @param {Part} part
 * @param {Sketch} control
 */
const labelled = ({ id, is, label }, control) =>
  sketch('label', { 'data-id': id, class: is }, sketch('span', {}, label), control);

/** @param {Part} choice */
function selectOf(choice) {
  const { parts: items = [], value = '' } = choice;
  const chosen = items.find(({ isOn }) => isOn);
  const options = items.map(({ id, label, hint }) => sketch('option', { value: id, title: hint }, label));
  if (!chosen) options.unshift(sketch('option', { value: '' }, value));
  return sketch('select', { ...controlOf(choice), value: chosen?.id ?? '' }, ...options);
}

/**
 * In characters, roughly.
 * @param {Part} part
 * @returns {number}
 */
function lengthOf(part) {
  if (part.label) return part.label.length + 3;
  return (part.parts ?? []).reduce((sum, inner) => sum + lengthOf(inner), wordsOf(part).length);
}

/**
 * How many of a table's columns stay beside each other on a narrow screen.
 * @param {Part[]} rows
 */
function columnsAbreast(rows) {
  const isLong = (/** @type {number} */ column) => {
    const most = column < MOST_COLUMNS_WITHOUT_CROWDING ? LONGEST_CELL : LONGEST_CELL_IN_CROWD;
    return rows.some(({ parts: cells = [] }) => column < cells.length && lengthOf(cells[column]) > most);
  };
  let count = rows[0].parts?.length ?? 0;
  while (count > 2 && isLong(count - 1)) count--;
  return count;
}

/** @param {Child} child */
function hideFromTab(child) {
  if (typeof child === 'string' || child instanceof HTMLElement) return;
  if (child.tag === 'button') child.attributes.tabindex = -1;
  child.children.forEach(hideFromTab);
}

/** Sketches the parts of one sheet. */
export class SheetHtml {
  #editor;
  #outerLevel;
  #hasHadHeading = false;

  /**
   * @param {HTMLElement} editor goes where the sheet has the source's
   * @param {number} outerLevel of the heading that the sheet comes under
   */
  constructor(editor, outerLevel) {
    this.#outerLevel = outerLevel;
    this.#editor = editor;
  }

  /** @param {Part} whole */
  partsOf({ parts = [] }) {
    return parts.map((part) => this.#partOf(part));
  }

  /**
   * @param {Part} part
   * @returns {Child}
   */
  #partOf(part) {
    switch (part.is) {
      case 'heading':
      case 'subheading':
        return this.#headingOf(part);
      case 'text':
      case 'status':
        return sketch('p', { ...looksOf(part), dir: 'auto' }, ...piecesOf(part));
      case 'code':
        return sketch('pre', looksOf(part), ...piecesOf(part));
      case 'copyable':
        return labelled({ is: 'field', label: wordsOf(part) }, sketch('input', { readonly: '', value: part.value }));
      case 'group':
        return sketch('div', looksOf(part, 'group'), ...this.partsOf(part));
      case 'line':
      case 'row':
        return sketch('div', looksOf(part, 'line'), ...this.partsOf(part));
      case 'list':
        return sketch('ul', looksOf(part), ...this.partsOf(part).map((item) => sketch('li', {}, item)));
      case 'table':
        return this.#tableOf(part);
      case 'button':
        return buttonOf(part, {});
      case 'toggle':
        return buttonOf(part, { 'aria-pressed': Boolean(part.isOn) });
      case 'item':
        return buttonOf(
          part,
          { class: 'item', title: undefined, 'aria-current': part.isOn },
          part.hint && sketch('small', {}, part.hint),
        );
      case 'choice':
        return labelled(part, selectOf(part));
      case 'field':
        return labelled(part, sketch('input', { ...controlOf(part), ...VERBATIM, value: part.value ?? '' }));
      case 'slider':
        return labelled(part, sketch('input', { ...controlOf(part), type: 'range', max: part.most, value: part.value }));
      case 'editor':
        this.#editor.querySelector('textarea')?.setAttribute('aria-label', part.label ?? '');
        return this.#editor;
      case 'menu':
      case 'fold':
        return this.#disclosureOf(part);
    }
  }

  /**
   * No level is skipped, which would tell a screen reader's user that they had missed something.
   * @param {Part} part
   */
  #headingOf(part) {
    const level = this.#outerLevel + (part.is === 'subheading' && this.#hasHadHeading ? 2 : 1);
    this.#hasHadHeading ||= part.is === 'heading';
    return sketch(`h${level}`, { ...looksOf(part, part.is), dir: 'auto' }, ...piecesOf(part));
  }

  /** @param {Part} part */
  #disclosureOf(part) {
    const group = { class: 'group', role: 'group', 'aria-label': part.label };
    const contents = part.isOn && sketch('div', group, ...this.partsOf(part));
    const opener = buttonOf(part, { 'aria-expanded': Boolean(part.isOn) });
    return sketch('div', { 'data-id': part.id, class: part.is }, opener, contents);
  }

  /**
   * The roles are spelt out, since some browsers drop them from a table that a narrow screen has rearranged.
   * @param {Part} table
   */
  #tableOf(table) {
    const { parts: rows = [] } = table;
    const abreast = columnsAbreast(rows);
    const [head, ...body] = rows.map((row, index) => {
      const cells = (row.parts ?? []).map((cell, column) => {
        const role = index === 0 ? 'columnheader' : column === 0 ? 'rowheader' : 'cell';
        return this.#cellOf(cell, lengthOf(cell) > 0 ? role : 'cell', column >= abreast);
      });
      return sketch('tr', { ...looksOf(row), role: 'row' }, ...cells);
    });
    const isTall = body.length > MOST_ROWS_IN_VIEW;
    const stop = body.find(({ attributes }) => attributes['aria-current']) ?? body[0];
    if (isTall) body.filter((row) => row !== stop).forEach(hideFromTab);

    const caption = wordsOf(table);
    const whole = sketch(
      'table',
      { role: 'table', 'aria-label': caption, style: `--abreast: ${abreast}` },
      sketch('thead', {}, head),
      sketch('tbody', {}, ...body),
    );
    const looks = looksOf(table, isTall ? 'scrolls tall' : 'scrolls');
    return sketch('div', { ...looks, role: 'group', 'aria-label': caption, tabindex: 0 }, whole);
  }

  /**
   * @param {Part} cell
   * @param {string} role
   * @param {boolean} isLong
   */
  #cellOf(cell, role, isLong) {
    const isBare = cell.is === 'text';
    const attributes = { role, class: classes(isLong && 'long', isBare && cell.tone) };
    return sketch(role === 'cell' ? 'td' : 'th', attributes, ...(isBare ? piecesOf(cell) : [this.#partOf(cell)]));
  }
}
