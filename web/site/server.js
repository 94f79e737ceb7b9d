// Talks to `spillway serve`, which runs tests on the real CPU for a page that has its token.

const TOKEN_KEY = 'spillway-token';
const LARGEST_BODY = 1 << 20;

/**
 * The token from the address, or else from an earlier visit to this origin; null on a static host. It leaves the
 * address bar, from where it could be shared by mistake.
 */
export function takeToken() {
  const address = new URL(location.href);
  const token = address.searchParams.get('token');
  if (token) {
    address.searchParams.delete('token');
    history.replaceState(history.state, '', address);
  }
  try {
    if (token) localStorage.setItem(TOKEN_KEY, token);
    return localStorage.getItem(TOKEN_KEY);
  } catch {
    // Where storage is blocked, the token lasts until the next reload.
    return token;
  }
}

/** @param {Response} response */
async function reasonFor(response) {
  if (response.status === 413) return 'The source is larger than the 1 MiB that the server takes.';
  const isOurs = response.headers.get('Content-Type')?.startsWith('text/plain');
  return (isOurs && (await response.text()).trim()) || `The server answered with status ${response.status}.`;
}

/**
 * The tests matter more than the comparison, so a pinned text that would not fit is left out.
 * @param {string} source
 * @param {string} pinned
 */
function bodyFor(source, pinned) {
  const both = new Blob([JSON.stringify({ files: [{ text: source }], pinned: [{ text: pinned }] })]);
  if (pinned && both.size <= LARGEST_BODY) return { type: 'application/json', body: both };
  return { type: 'text/plain; charset=utf-8', body: source };
}

/**
 * Rejects with a sentence for the user.
 * @param {string} source
 * @param {string} pinned a text in which the same calls are timed too, or nothing
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export async function runOnServer(source, pinned, token, signal) {
  const { type, body } = bodyFor(source, pinned);
  const headers = { 'Content-Type': type, 'X-Spillway-Token': token };
  const response = await fetch('api/run', { method: 'POST', headers, body, signal }).catch(() => {
    throw new Error("The server did not answer. Is 'spillway serve' still running?");
  });
  if (!response.ok) throw new Error(await reasonFor(response));
  const answer = await response.json().catch(() => null);
  if (!Array.isArray(answer?.results)) throw new Error("The answer did not come from 'spillway serve'.");
  return answer;
}
