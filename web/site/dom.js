// Making and finding elements. Strings only ever become text nodes, so a user's text cannot turn into markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * An element of index.html.
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} called ${id}`);
  return found;
}

/**
 * The first cell of each row is its heading. A table may be wider than the page, so the keys can scroll it.
 * @param {string} caption
 * @param {string[]} headings
 * @param {(Node | string)[][]} rows
 */
export function table(caption, headings, rows) {
  const head = element('tr', {}, ...headings.map((heading) => element('th', { scope: 'col' }, heading)));
  const body = rows.map(([first, ...others]) =>
    element('tr', {}, element('th', { scope: 'row' }, first), ...others.map((cell) => element('td', {}, cell))),
  );
  const parts = [element('caption', {}, caption), element('thead', {}, head), element('tbody', {}, ...body)];
  return element('div', { className: 'scrolls', tabIndex: 0 }, element('table', {}, ...parts));
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * Fills a part of the page, unless it shows that data already: a screen reader would lose its place.
 * @template Data
 * @param {string} id
 * @param {Data} data
 * @param {(data: Data) => (Node | string)[]} draw
 */
export function update(id, data, draw) {
  const part = byId(id, HTMLElement);
  const json = JSON.stringify(data);
  if (shown.get(part) === json) return;
  shown.set(part, json);
  part.replaceChildren(...draw(data));
}
