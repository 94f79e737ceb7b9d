// node trim_unicode.mjs IN OUT: writes utf8proc's tables with only each character's category, direction and width, which
// is all that we ask of it. Most characters are then alike, and the page's download is 50 KB smaller.
//
// The tables for case and composition are declared and not defined, so code that comes to need them fails to link.

import { readFileSync, writeFileSync } from 'node:fs';

const BLOCK = 256;
const [input, output] = process.argv.slice(2);
const source = readFileSync(input, 'utf8');

/** @param {string} name */
function bodyOf(name) {
  const start = source.indexOf('{', source.indexOf(`utf8proc_${name}[]`)) + 1;
  return source.slice(start, source.indexOf('};', start));
}

/** @param {string} name */
const numbersOf = (name) => (bodyOf(name).match(/\d+/g) ?? []).map(Number);

/**
 * Adds an entry unless it is there already.
 * @param {Map<string, number>} table
 * @param {string} entry
 */
function placeIn(table, entry) {
  const place = table.get(entry) ?? table.size;
  table.set(entry, place);
  return place;
}

const properties = new Map();
const newPlaces = (bodyOf('properties').match(/{.*}/g) ?? []).map((row) => {
  const { 0: category, 2: direction, 14: width } = row.slice(1, -1).split(/, */);
  return placeIn(properties, `{.category = ${category}, .bidi_class = ${direction}, .charwidth = ${width}}`);
});

const characters = numbersOf('stage2table').map((place) => newPlaces[place]);
const blocks = new Map();
const starts = numbersOf('stage1table').map((start) => BLOCK * placeIn(blocks, characters.slice(start, start + BLOCK).join()));

writeFileSync(
  output,
  `extern const utf8proc_uint16_t utf8proc_sequences[], utf8proc_combinations[];
static const utf8proc_uint16_t utf8proc_stage1table[] = {${starts}};
static const utf8proc_uint${properties.size <= 256 ? 8 : 16}_t utf8proc_stage2table[] = {${[...blocks.keys()].join(',\n')}};
static const utf8proc_property_t utf8proc_properties[] = {${[...properties.keys()].join(',\n')}};
`,
);
