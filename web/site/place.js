// Where the page finds itself.

export const parameters = new URLSearchParams(location.search);

/** Whether to be compact, as a figure in someone's notes. */
export const isEmbedded = parameters.has('embed');

/** A guest leaves the focus and the scrolling to the page around it, and the stored drafts to the playground itself. */
export const isGuest = isEmbedded || window.parent !== window;
