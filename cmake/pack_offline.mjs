// node pack_offline.mjs SITE: writes SITE/offline.html, which is index.html with every file that it needs inside it.
// A page on disk may load no module and fetch no file, but it may do both with data: addresses.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

/**
 * Nothing is relative to a data: address, so modules name each other through an import map.
 * @param {string} file
 */
function moduleAddress(file) {
  const code = read(file).toString().replaceAll(" from './", " from 'site/");
  return dataAddress(file, Buffer.from(code));
}

const modules = readdirSync(site).filter((file) => file.endsWith('.js'));
const imports = Object.fromEntries(modules.map((file) => [`site/${file}`, moduleAddress(file)]));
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
