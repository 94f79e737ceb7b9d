// What covers the canvas while the playground loads, and if it cannot go on.

import { byId, element } from './dom.js';

const curtain = byId('curtain', HTMLElement);
const message = byId('curtain-message', HTMLElement);

export function raiseCurtain() {
  curtain.hidden = true;
}

/**
 * @param {string} reason
 * @param {string} [source] shown so that it can be copied out
 */
export function showFailure(reason, source) {
  curtain.querySelectorAll('progress, textarea').forEach((part) => part.remove());
  message.textContent = reason;
  if (source) curtain.append(element('textarea', { value: source, readOnly: true, ariaLabel: 'Your source' }));
  curtain.hidden = false;
}
