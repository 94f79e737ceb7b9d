// One function's report, as `spillway show --json` gives it, in HTML.

import { element, table } from './dom.js';

/** @import { FunctionReport, Instruction, JumpTable, Safepoint, Slot } from './outline.js' */

/** A table of more rows than this is of no use to a reader, and slows every key. */
const MOST_ROWS = 2000;

/** @param {string} text */
const code = (text) => element('code', {}, text);

/** @param {string} hex */
const spaced = (hex) => hex.replace(/..(?!$)/g, '$& ');

/** @param {number} offset */
const inHex = (offset) => `0x${offset.toString(16)}`;

/** @param {string} name */
const inWords = (name) => name.replaceAll('_', ' ');

/**
 * @template Item
 * @param {string} caption
 * @param {string[]} headings
 * @param {Item[]} items
 * @param {(item: Item) => (Node | string)[]} rowOf
 */
function tableOf(caption, headings, items, rowOf) {
  const rest = items.length > MOST_ROWS ? ` Only the first ${MOST_ROWS} of ${items.length} rows are shown.` : '';
  return table(caption + rest, headings, items.slice(0, MOST_ROWS).map(rowOf));
}

/** @param {Instruction} instruction */
function bytesWithFields({ bytes, fields }) {
  const items = fields.map(({ name, offset, size, meaning }) =>
    element('li', {}, code(spaced(bytes.slice(2 * offset, 2 * (offset + size)))), ` ${name}: ${meaning}`),
  );
  return element('details', {}, element('summary', {}, code(spaced(bytes))), element('ul', {}, ...items));
}

/** @param {Safepoint} safepoint */
function describeSafepoint({ references, frames }) {
  const states = frames.map(({ function: name, locals }) => {
    const places = locals
      .filter(({ location }) => location !== 'dead')
      .map((local) => `${local.name} in ${local.location}`);
    return `${name} has ${places.join(', ') || 'no live locals'}`;
  });
  return [
    `safepoint with ${references.length ? `references in ${references.join(', ')}` : 'no references'}`,
    ...states,
  ];
}

/** @param {JumpTable} jumpTable */
function drawJumpTable({ offset, jump, entries }) {
  const caption = `The table at ${inHex(offset)}, for the jump at ${inHex(jump)}.`;
  return tableOf(caption, ['Entry', 'Target'], entries, ({ target, text }) => [code(text), code(inHex(target))]);
}

/** @param {FunctionReport} report */
export function drawListing({ name, code: bytes, parameters, result, instructions, safepoints, jump_tables }) {
  const places = parameters.map((parameter) => `${parameter.name} in ${parameter.location}`);
  if (result) places.push(`result in ${result}`);
  const rowOf = (/** @type {Instruction} */ instruction) => {
    const { offset, text, line, label, note } = instruction;
    const stops = safepoints.filter((safepoint) => safepoint.offset === offset).flatMap(describeSafepoint);
    const notes = [label && `label ${label}`, note, ...stops].filter(Boolean).join('; ');
    return [code(inHex(offset)), code(text), bytesWithFields(instruction), String(line || ''), notes];
  };
  const caption = `${name}: ${[`${bytes.length / 2} bytes`, ...places].join(', ')}.`;
  const listing = tableOf(caption, ['Offset', 'Instruction', 'Bytes', 'Line', 'Notes'], instructions, rowOf);
  return [listing, ...jump_tables.map(drawJumpTable)];
}

/** @param {FunctionReport} report */
export function drawFrame({ name, frame }) {
  const rowOf = (/** @type {Slot} */ { address, size, role, values, reason }) => [
    code(address),
    String(size),
    inWords(role),
    code(values.join(', ')),
    reason,
  ];
  const caption = `${name}: ${frame.total_frame_size} bytes with the return address, from the highest address down.`;
  const slots = [...frame.slots, ...frame.incoming].reverse();
  return [tableOf(caption, ['Address', 'Bytes', 'Role', 'Holds', 'Why'], slots, rowOf)];
}
