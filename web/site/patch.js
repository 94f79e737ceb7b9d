// Brings elements level with a sketch of them, and touches only what differs. So the focus, the scrolling and a screen
// reader's place all outlast an update. Strings only ever become text nodes and the values of attributes.

/**
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes undefined leaves one out
 * @typedef {{ tag: string, attributes: Attributes, children: Child[] }} Sketch
 * @typedef {Sketch | HTMLElement | string} Child an element goes in as it is
 */

/**
 * Among siblings, the attribute `data-id` says which element a sketch is of. Those without one go by their order.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {(Child | undefined)[]} children
 * @returns {Sketch}
 */
export function sketch(tag, attributes, ...children) {
  return { tag, attributes, children: children.filter((child) => child !== undefined).filter((child) => child !== '') };
}

/** @type {WeakMap<Node, Sketch>} what each element was last made to look like */
const shown = new WeakMap();

/** @param {Child} child */
function identityOf(child) {
  if (typeof child === 'string') return '#text';
  return child instanceof HTMLElement ? child : `${child.tag} ${child.attributes['data-id'] ?? ''}`;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function setAttribute(element, name, value) {
  if (value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} element
 * @param {Sketch} wanted
 */
function patchElement(element, wanted) {
  const before = shown.get(element)?.attributes ?? {};
  const { value, ...attributes } = wanted.attributes;
  for (const name of Object.keys({ ...before, ...attributes })) {
    if (name !== 'value' && before[name] !== attributes[name]) setAttribute(element, name, attributes[name]);
  }
  shown.set(element, wanted);
  patch(element, wanted.children);
  // The user changes this too, and a menu must have its options first.
  if (value !== undefined && 'value' in element && element.value !== String(value)) element.value = String(value);
}

/**
 * @param {Child} child
 * @param {Node | undefined} old
 */
function nodeFor(child, old) {
  if (child instanceof HTMLElement) return child;
  if (typeof child === 'string') {
    if (old && old.nodeValue !== child) old.nodeValue = child;
    return old ?? document.createTextNode(child);
  }
  const element = old instanceof HTMLElement ? old : document.createElement(child.tag);
  if (shown.get(element) !== child) patchElement(element, child);
  return element;
}

/**
 * A sketch that is given a second time costs nothing.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function patch(parent, children) {
  /** @type {Map<unknown, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    const identity = identityOf(shown.get(node) ?? (node instanceof HTMLElement ? node : ''));
    if (!spare.get(identity)?.push(node)) spare.set(identity, [node]);
  }
  const nodes = children.map((child) => nodeFor(child, spare.get(identityOf(child))?.shift()));

  // To move an element would take the focus from it, so what has gone is removed first.
  for (const node of [...spare.values()].flat()) if (node.parentNode === parent) parent.removeChild(node);
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}
