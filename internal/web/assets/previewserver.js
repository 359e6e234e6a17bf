/**
 * @typedef {object} Take One version of the scene.
 * @property {number} id
 * @property {string} title
 * @property {number} width
 * @property {number} height
 * @property {number} frames
 * @property {number} fps
 * @property {string} [sound]
 * @property {boolean} grid
 * @property {string} rule
 * @property {Record<string, string>} defaults
 * @property {string[] | null} tracks
 *
 * @typedef {{line: number, column: number, width: number, words: string}} Mark
 * @typedef {{id: number, name: string, stage: string, share: number, ready: boolean, problem: string}} Export
 *
 * @typedef {object} State What package preview says of it.
 * @property {number} version
 * @property {string} session
 * @property {boolean} busy
 * @property {string} problem
 * @property {Mark[]} marks
 * @property {string[]} warnings
 * @property {{number: number, words: string}} notice
 * @property {Take | null} take
 * @property {string} file
 * @property {boolean} onDisk
 * @property {boolean} gallery
 * @property {string} text
 * @property {Record<string, string>} values
 * @property {boolean} unsaved
 * @property {boolean} ownRule
 * @property {boolean} back
 * @property {boolean} forward
 * @property {number} shuffled
 * @property {Export | null} export
 *
 * @typedef {[number, number]} Point In the pixels of the picture.
 *
 * @typedef {object} Action
 * @property {string} name
 * @property {string} [key]
 * @property {string} [text]
 * @property {number} [index]
 * @property {boolean} [on]
 * @property {boolean} [joins]
 * @property {Point[]} [points]
 * @property {number} [zoom]
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
// biome-ignore lint/correctness/noUnusedVariables: the other scripts use it
function part(id) {
  return element(id, HTMLElement);
}

/**
 * Fetches from the server, and throws what it says if it refuses.
 * @param {string} address
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function ask(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("lifereel has stopped, so that could not be done.");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response;
}

/**
 * Joins an action to the one before it, if one action can do the work of both.
 * @param {Action | undefined} last
 * @param {Action} next
 * @returns {boolean}
 */
function joined(last, next) {
  if (!last || last.name !== next.name || !next.joins || last.key !== next.key) {
    return false;
  }
  if (!last.points || !next.points) {
    last.text = next.text;
  } else if (next.name === "draw") {
    last.points.push(...next.points);
  } else {
    const [[from, to], [nextFrom, nextTo], zoom] = [last.points, next.points, next.zoom ?? 1];
    last.points = [from, [nextTo[0] + (to[0] - nextFrom[0]) * zoom, nextTo[1] + (to[1] - nextFrom[1]) * zoom]];
    last.zoom = (last.zoom ?? 1) * zoom;
  }
  return true;
}

/** Sends actions, and follows the state. */
// biome-ignore lint/correctness/noUnusedVariables: preview.js uses it
class Server {
  /** @type {State | undefined} */
  state;
  /** @type {Action[]} */
  #waiting = [];
  #sending = false;

  /**
   * @param {object} page
   * @param {(state: State, before: State | undefined) => void} page.show
   * @param {() => Position} page.position
   * @param {(action: Action) => void} page.done
   * @param {(refusal: unknown) => void} page.refused
   * @param {(online: boolean) => void} page.connected
   */
  constructor(page) {
    this.page = page;
  }

  /** @returns {boolean} whether every action has been answered */
  get idle() {
    return !this.#sending && this.#waiting.length === 0;
  }

  /** @param {State} next */
  #take(next) {
    const before = this.state;
    if (before?.session === next.session && next.version < before.version) {
      return;
    }
    this.state = next;
    this.page.show(next, before);
    const restarted = before && before.session !== next.session && before.file === next.file;
    if (restarted && before.unsaved) {
      this.act({ name: "text", text: before.text });
    }
  }

  async follow() {
    for (let online = false; ; ) {
      try {
        const next = await (await ask(`state?seen=${online ? this.state?.version : -1}`)).json();
        online = true;
        this.#take(next);
      } catch {
        online = false;
        await new Promise((resume) => setTimeout(resume, 500));
      }
      this.page.connected(online);
    }
  }

  /**
   * Sends actions one at a time, since each works on the result of the last. New text need not wait for old.
   * @param {Action} action
   */
  async act(action) {
    if (!joined(this.#waiting.at(-1), action)) {
      this.#waiting.push(action);
    }
    if (this.#sending && ["text", "back", "undo"].includes(action.name)) {
      ask("action", { method: "POST", body: '{"name": "abandon"}' }).catch(() => {});
    }
    while (!this.#sending && this.#waiting.length > 0) {
      const [next] = this.#waiting.splice(0, 1);
      this.#sending = true;
      try {
        const body = JSON.stringify({ ...next, ...this.page.position() });
        const state = await (await ask("action", { method: "POST", body })).json();
        this.#sending = false;
        this.#take(state);
        this.page.done(next);
      } catch (refusal) {
        this.#waiting = this.#waiting.filter(({ joins, name }) => !joins || name === "text");
        this.#sending = false;
        this.page.refused(refusal);
      }
    }
  }
}
