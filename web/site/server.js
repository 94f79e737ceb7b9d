// Talks to `spillway serve`, which runs tests on the real CPU for a page that has its token.

/** @import { SourceFile } from './spillway.js' */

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
 * The tests matter more than the comparison, so a pinned program that would not fit is left out.
 * @param {SourceFile[]} files
 * @param {SourceFile[]} pinned
 */
function bodyFor(files, pinned) {
  const both = new Blob([JSON.stringify({ files, pinned })]);
  if (pinned.length > 0 && both.size <= LARGEST_BODY) return { type: 'application/json', body: both };
  // Without JSON's escapes, the largest text that the page takes still fits.
  if (files.length === 1 && files[0].lang === 'sir') return { type: 'text/plain; charset=utf-8', body: files[0].text };
  return { type: 'application/json', body: JSON.stringify({ files }) };
}

/**
 * Rejects with a sentence for the user.
 * @param {SourceFile[]} files
 * @param {SourceFile[]} pinned a program in which the same calls are timed too, or nothing
 * @param {string} token
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>}
 */
export async function runOnServer(files, pinned, token, signal) {
  const { type, body } = bodyFor(files, pinned);
  const headers = { 'Content-Type': type, 'X-Spillway-Token': token };
  const response = await fetch('api/run', { method: 'POST', headers, body, signal }).catch(() => {
    throw new Error("The server did not answer. Is 'spillway serve' still running?");
  });
  if (!response.ok) throw new Error(await reasonFor(response));
  const answer = await response.json().catch(() => null);
  if (!Array.isArray(answer?.results)) throw new Error("The answer did not come from 'spillway serve'.");
  return answer;
}
