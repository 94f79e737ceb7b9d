// What covers the canvas while the playground loads, and if it cannot go on.

const curtain = /** @type {HTMLElement} */ (document.getElementById('curtain'));
const message = /** @type {HTMLElement} */ (document.getElementById('curtain-message'));

export function raiseCurtain() {
  curtain.hidden = true;
}

/**
 * @param {string} reason
 * @param {string} [source] shown so that it can be copied out
 */
export function showFailure(reason, source) {
  curtain.querySelectorAll('progress, textarea').forEach((element) => element.remove());
  message.textContent = reason;
  if (source) curtain.append(Object.assign(document.createElement('textarea'), { value: source, readOnly: true }));
  curtain.hidden = false;
}
