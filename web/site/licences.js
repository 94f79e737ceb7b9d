// Shows the notices of the libraries and fonts, which the build gathers. offline.html has them as a data: address, to
// which a browser will not go, so they are shown within the page.

import { byId } from './dom.js';

export async function showLicences() {
  byId('licences', HTMLDialogElement).showModal();
  const text = await fetch(byId('licences-file', HTMLLinkElement).href).then(
    (response) => (response.ok ? response.text() : ''),
    () => '',
  );
  byId('licences-text', HTMLPreElement).textContent = text || 'licences.txt could not be loaded.';
}
