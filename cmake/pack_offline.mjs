// node pack_offline.mjs SITE: writes SITE/offline.html, which is index.html with every file that it needs inside it.
// A page on disk may load no module and fetch no file, but it may do both with data: addresses.

import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/** @type {Record<string, string>} */
const MEDIA_TYPES = {
  '.css': 'text/css;charset=utf-8',
  '.js': 'text/javascript;charset=utf-8',
  '.svg': 'image/svg+xml',
  '.txt': 'text/plain;charset=utf-8',
  '.wasm': 'application/wasm',
};

const site = process.argv[2];

/** @param {string} file */
const read = (file) => readFileSync(path.join(site, file));

/**
 * @param {string} file
 * @param {Buffer} contents
 */
const dataAddress = (file, contents) => `data:${MEDIA_TYPES[path.extname(file)]};base64,${contents.toString('base64')}`;

// Nothing is relative to a data: address, so the modules name each other through an import map.
const main = read('main.js').toString().replace('"./spillway.js"', '"site/spillway.js"');
const imports = {
  'site/main.js': dataAddress('main.js', Buffer.from(main)),
  'site/spillway.js': dataAddress('spillway.js', read('spillway.js')),
};
const importMap = `<script type="importmap">${JSON.stringify({ imports })}</script>`;

const page = read('index.html')
  .toString()
  .replace(/ *<link rel="modulepreload".*\n/g, '')
  .replace('rel="preload" ', '')
  .replace(
    /<script type="module" src="(.*?)">/,
    (_, file) => `${importMap}<script type="module">import 'site/${file}';`,
  )
  .replace(/ (href|src)="([\w-]+\.\w+)"/g, (_, attribute, file) => ` ${attribute}="${dataAddress(file, read(file))}"`);
writeFileSync(path.join(site, 'offline.html'), page);
