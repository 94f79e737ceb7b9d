// window.spillway, for pages that embed the playground and for tests. docs/reference/formats.md describes it.

/** @import { Playground } from './spillway.js' */
/** @import { Painter } from './painter.js' */
/** @import { Views } from './views.js' */
/** @typedef {{ playground: Playground, painter: Painter, views: Views }} Page */
/** @typedef {ReturnType<typeof createApi>} Api */

/**
 * @param {Playground} playground
 * @param {string} func
 * @param {string[]} args
 */
async function runInSlices(playground, func, args) {
  const run = playground.startRun(func, args.map(String));
  try {
    if (run.error()) throw new Error(run.error());
    while (!run.advance()) await new Promise((resume) => setTimeout(resume));
    return JSON.parse(run.json());
  } finally {
    run.delete();
  }
}

/**
 * @param {Promise<Page>} starting
 * @param {(error: unknown) => void} onError sees what is thrown at the caller, who may keep it from the page
 */
export function createApi(starting, onError) {
  /** @type {Page | undefined} */
  let started;
  const ready = starting.then((page) => {
    started = page;
  });
  const page = () => {
    if (!started) throw new Error('The playground has not started: await spillway.ready first.');
    return started;
  };

  /**
   * @template T
   * @param {(page: Page) => T} action
   */
  const attempt = (action) => {
    try {
      return action(page());
    } catch (error) {
      onError(error);
      throw error;
    }
  };

  /** @param {{ name?: string, lang?: string, text: string }[]} given */
  const setFiles = (given) => {
    const files = given.map(({ name, lang, text }) => ({ name: String(name ?? ''), lang: String(lang ?? ''), text: String(text) }));
    const refusal = attempt(({ playground }) => playground.setFiles(files));
    if (refusal) throw new Error(refusal);
    page().painter.wake();
  };

  return Object.freeze({
    ready,
    getSource: () => page().playground.source(),
    setSource: (/** @type {string} */ text, lang = 'sir') => setFiles([{ text, lang }]),
    getFiles: () => page().playground.files(),
    setFiles,
    report: () => JSON.parse(attempt(({ playground }) => playground.reportJson())),
    async run(/** @type {string} */ func, /** @type {string[]} */ args = []) {
      await ready;
      return runInSlices(page().playground, func, args).catch((error) => {
        onError(error);
        throw error;
      });
    },
    link: () => page().playground.link(),
    rect: (/** @type {string} */ name) => page().views.rect(name),
    words: () => page().views.words(),
  });
}
