/**
 * What package lab compiles. Its comments say what each table means.
 *
 * @typedef {{change: number, odds: number, to: number}} Chance
 * @typedef {{name: string, cells: number[]}} Part
 *
 * @typedef {object} RuleTables
 * @property {number} states
 * @property {number[]} neighbours
 * @property {number[]} classes
 * @property {number} root
 * @property {number[]} tree
 * @property {number[]} outcomes
 * @property {Chance[][] | null} chances
 * @property {string} seed
 * @property {{dying: number} | null} counts
 *
 * @typedef {object} Look
 * @property {string} background
 * @property {string} grid
 * @property {string[][]} colors
 * @property {boolean} byState
 * @property {boolean} round
 * @property {boolean} honeycomb
 * @property {number} gap
 *
 * @typedef {object} Tables
 * @property {number} width
 * @property {number} height
 * @property {number} left
 * @property {number} top
 * @property {number[]} borders
 * @property {RuleTables} rule
 * @property {string[] | null} names
 * @property {number[]} seed
 * @property {Part[] | null} switches
 * @property {Part[] | null} presets
 * @property {boolean} joined
 * @property {number[]} view
 * @property {number} from
 * @property {number} speed
 * @property {Look} look
 */

/**
 * The first output of SplitMix64 from the state key XOR part.
 *
 * @param {bigint} key
 * @param {bigint} part
 */
function absorb(key, part) {
  let z = BigInt.asUintN(64, (key ^ BigInt.asUintN(64, part)) + 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** @param {number} n */
function scramble(n) {
  const once = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/**
 * Yields the number and the state of each cell of a list.
 *
 * @param {number[]} list
 */
function* cellsIn(list) {
  for (let i = 0, number = 0; i < list.length; i += 2) {
    number += list[i];
    yield [number, list[i + 1]];
  }
}

/** Cells, and how long each has been alive or dead. */
// biome-ignore lint/correctness/noUnusedVariables: lab.js uses it
class World {
  static #longAgo = 0xffff;
  generation = 0;

  /** @param {Tables} tables */
  constructor(tables) {
    this.tables = tables;
    this.stride = tables.width + 2;
    const count = this.stride * (tables.height + 2);
    this.cells = new Uint8Array(count);
    this.spare = new Uint8Array(count);
    this.classes = new Uint8Array(count);
    this.levels = new Uint8Array(count);
    this.dead = new Uint16Array(count);
    this.tree = Int32Array.from(tables.rule.tree);
    this.outcomes = Uint32Array.from(tables.rule.outcomes);
    this.ways = Int32Array.from(tables.rule.neighbours, (i) => (Math.floor(i / 3) - 1) * this.stride + (i % 3) - 1);
    this.clear();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {number} −1 for a place outside
   */
  numberOf(x, y) {
    const inside = x >= 0 && y >= 0 && x < this.tables.width && y < this.tables.height;
    return inside ? (y + 1) * this.stride + x + 1 : -1;
  }

  clear() {
    this.cells.fill(0);
    this.dead.fill(World.#longAgo);
    this.generation = 0;
  }

  /**
   * @param {number} number
   * @param {number} state
   */
  put(number, state) {
    this.cells[number] = state;
    this.levels[number] = this.tables.look.byState && state > 0 ? state - 1 : 0;
    this.dead[number] = state > 0 ? 0 : World.#longAgo;
  }

  /** @param {number[]} list */
  paste(list) {
    for (const [number, state] of cellsIn(list)) {
      this.put(number, state);
    }
  }

  /**
   * Clears whatever touches the cells of a list, whole, so that no half of a glider is left to do harm.
   *
   * @param {number[]} list
   */
  sweepAround(list) {
    const most = list.length / 2 + 24;
    const found = new Set(Array.from(cellsIn(list), ([number]) => number));
    for (const number of found) {
      const x = (number % this.stride) - 1;
      const y = Math.floor(number / this.stride) - 1;
      for (let i = 0; i < 25 && found.size < most; i++) {
        const near = this.numberOf(x + (i % 5) - 2, y + Math.floor(i / 5) - 2);
        if (this.cells[near] > 0) {
          found.add(near);
        }
      }
      this.put(number, 0);
    }
  }

  get population() {
    let count = 0;
    for (const state of this.cells) {
      count += state > 0 ? 1 : 0;
    }
    return count;
  }

  step() {
    const { width, height, left, top, borders, rule } = this.tables;
    const { cells, spare, classes, tree, outcomes, ways, stride } = this;
    for (let i = 0; i < cells.length; i++) {
      classes[i] = rule.classes[cells[i]];
    }
    for (let i = 0; i < borders.length; i += 2) {
      classes[borders[i]] = classes[borders[i + 1]];
    }
    const keys = this.#keys();
    for (let y = 0; y < height; y++) {
      for (let x = 0, i = (y + 1) * stride + 1; x < width; x++, i++) {
        let place = rule.root;
        for (let way = 0; way < ways.length; way++) {
          place = tree[place + classes[i + ways[way]]];
        }
        const outcome = outcomes[tree[place + cells[i]]];
        spare[i] = outcome > 0xff ? this.#roll(outcome, cells[i], left + x, top + y, keys) : outcome;
      }
    }
    this.cells = spare;
    this.spare = cells;
    this.generation++;
    this.#age();
  }

  /** Returns the halves of the generation's key for each quarter of the plane, state and chance. */
  #keys() {
    const { seed, chances } = this.tables.rule;
    return [0, 1, 2, 3].map((quarter) => {
      const shared = [BigInt(seed), BigInt(this.generation), -BigInt(quarter & 1), -BigInt(quarter >> 1)];
      return (chances ?? []).map((own) =>
        own.map(({ change }) => {
          const key = [...shared, BigInt(change)].reduce(absorb, 0n);
          return [Number(BigInt.asIntN(32, key)), Number(BigInt.asIntN(32, key >> 32n))];
        }),
      );
    });
  }

  /**
   * @param {number} outcome
   * @param {number} state
   * @param {number} x
   * @param {number} y
   * @param {number[][][][]} keys
   */
  #roll(outcome, state, x, y, keys) {
    const chances = this.tables.rule.chances?.[state] ?? [];
    const own = keys[(x < 0 ? 1 : 0) + (y < 0 ? 2 : 0)][state];
    for (let i = 0; i < chances.length; i++) {
      const applies = (outcome >>> (8 + i)) & 1;
      if (applies && scramble(scramble(x ^ own[i][0]) + scramble(y ^ own[i][1])) < chances[i].odds) {
        return chances[i].to;
      }
    }
    return outcome & 0xff;
  }

  #age() {
    const { cells, levels, dead } = this;
    const { byState, colors } = this.tables.look;
    for (let i = 0; i < cells.length; i++) {
      if (cells[i] === 0) {
        dead[i] = Math.min(dead[i] + 1, World.#longAgo);
        continue;
      }
      const age = dead[i] === 0 ? levels[i] + 1 : 0;
      levels[i] = Math.min(byState ? cells[i] - 1 : age, colors.length - 1);
      dead[i] = 0;
    }
  }
}
