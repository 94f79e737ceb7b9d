// Where the page finds itself.

export const parameters = new URLSearchParams(location.search);

/** Whether to be compact, as a figure in someone's notes. */
export const isEmbedded = parameters.has('embed');

/** A guest leaves the focus and the scrolling to the page around it, and the stored drafts to the playground itself. */
export const isGuest = isEmbedded || window.parent !== window;

/**
 * Whether other files could read what this one stores. Chromium gives every file on the disk the one origin `file://`,
 * where Firefox keeps them apart. With `?drafts=keep`, the user says that they are all to be trusted.
 */
export const isStorageExposed = location.origin === 'file://' && parameters.get('drafts') !== 'keep';

/** Tells this guest from the others in its tab, in a way that outlasts a reload of the page around it. */
export function seatOfGuest() {
  const frames = Array.from({ length: window.parent.length }, (_, index) => window.parent[index]);
  return [frames.indexOf(window), document.referrer, location.hash].join(' ');
}

/** There, to give a field the focus calls up the on-screen keyboard. */
export const isTouchScreen = () => matchMedia('(pointer: coarse)').matches;
