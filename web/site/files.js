// Opening, dropping and saving files. Their bytes go to the program as they are, since it knows their encodings.

import { byId, element } from './dom.js';
import { shortcutLetter } from './keyboard.js';

/** @import { Playground } from './spillway.js' */

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

const chooser = byId('chooser', HTMLInputElement);

/** Whether what is being chosen is to join the program, and not to take its place. */
let isAdding = false;

/** @param {boolean} toAdd */
export function chooseFiles(toAdd) {
  isAdding = toAdd;
  chooser.click();
}

/**
 * They make one program, so none is opened unless all can be.
 * @param {Playground} playground
 * @param {File[]} files
 * @param {boolean} toAdd
 */
async function open(playground, files, toAdd) {
  const read = [];
  for (const file of files) {
    if (!playground.admitFile(file.name, file.size)) return;
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return playground.refuse(`Not opened: ${file.name} cannot be read.`);
    read.push({ name: file.name, bytes: new Uint8Array(bytes) });
  }
  if (read.length > 0) playground.openFiles(read, toAdd);
}

/**
 * Returns what was in each.
 * @param {Playground} playground
 */
export function deliverDownloads(playground) {
  return playground.takeDownloads().map(({ name, mediaType, contents }) => {
    const href = URL.createObjectURL(new Blob([contents], { type: mediaType }));
    element('a', { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    return contents;
  });
}

/**
 * @param {Playground} playground
 * @param {boolean} isApple
 * @param {() => void} onOpen
 */
export function connectFiles(playground, isApple, onOpen) {
  const openAll = async (/** @type {FileList | null | undefined} */ files, toAdd = false) => {
    await open(playground, [...(files ?? [])], toAdd);
    chooser.value = '';
    onOpen();
  };
  chooser.addEventListener('change', () => openAll(chooser.files, isAdding));

  const bringsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes('Files');
  window.addEventListener('dragover', (event) => bringsFiles(event) && event.preventDefault());
  window.addEventListener('drop', (event) => {
    if (!bringsFiles(event)) return;
    event.preventDefault();
    openAll(event.dataTransfer?.files);
  });

  window.addEventListener('keydown', (event) => {
    const isShortcut = (isApple ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey;
    const letter = shortcutLetter(event);
    if (!isShortcut || (letter !== 'O' && letter !== 'S')) return;
    event.preventDefault();
    if (letter === 'O') chooseFiles(false);
    else playground.saveSource();
  });
}
