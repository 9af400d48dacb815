// The requests that the module gets, made from frames. frames.rs has their layout.
import { random } from "./chance.mjs";

/** By these a module can tell one game from another. */
const HISTORY_KEYS = ["game", "ply", "start", "moves"];
const PITS = 6;
const CELLS_PER_SIDE = PITS + 1;

let hasReadHistory = false;

/** Whether the module has read any of those keys while they were watched. */
export function readsHistory() {
  return hasReadHistory;
}

/** @param {any} request */
function watchHistory(request) {
  for (const key of HISTORY_KEYS) {
    let value = request[key];
    const get = () => {
      hasReadHistory = true;
      return value;
    };
    const set = (/** @type {any} */ given) => {
      value = given;
    };
    Object.defineProperty(request, key, { get, set });
  }
}

/** Takes the fields of a frame in order. */
class Fields {
  /** @param {Buffer} frame */
  constructor(frame) {
    this.frame = frame;
    this.view = new DataView(frame.buffer, frame.byteOffset, frame.length);
    this.characters = frame.toString("latin1");
    this.place = 0;
  }

  get areLeft() {
    return this.place < this.frame.length;
  }

  /**
   * Passes so many bytes, and gives the place of the first.
   * @param {number} count
   */
  pass(count) {
    this.place += count;
    return this.place - count;
  }

  /** The same for a field that begins with its length. */
  passList() {
    return this.pass(this.view.getUint32(this.pass(4), true));
  }

  byte() {
    return this.frame[this.pass(1)];
  }

  number() {
    return this.view.getFloat64(this.pass(8), true);
  }

  text() {
    const start = this.passList();
    return this.characters.slice(start, this.place);
  }

  bytes() {
    const bytes = [];
    for (let place = this.passList(); place < this.place; place++) bytes.push(this.frame[place]);
    return bytes;
  }

  /** @param {number} count */
  numbers(count) {
    const numbers = [];
    while (numbers.length < count) numbers.push(this.number());
    return numbers;
  }
}

/**
 * A module may change its request, so each gets its own copies.
 * @param {object} original
 * @returns {() => object}
 */
function copier(original) {
  const text = JSON.stringify(original);
  const model = JSON.parse(text);
  const isFlat = Object.values(model).every((value) => typeof value !== "object");
  return isFlat ? () => ({ ...model }) : () => JSON.parse(text);
}

/**
 * Gives a function that reads each later frame.
 * @param {Buffer} preamble
 */
export function frameReader(preamble) {
  const { protocol, rules, params, watchesHistory } = JSON.parse(preamble.toString());
  const copyParams = copier(params);
  const copyRules = copier({
    ...rules,
    emptyCapture: rules.empty_capture,
    noCapture: rules.no_capture,
    skipOrigin: rules.skip_origin,
    stopAtMajority: rules.stop_at_majority,
  });
  let id = 0;

  /** @param {Fields} fields */
  function nextRequest(fields) {
    const turn = fields.byte();
    const game = fields.number();
    const position = fields.text();
    const start = fields.text();
    const board = fields.bytes();
    const moves = fields.bytes();
    const legal = fields.bytes();
    const draws = fields.numbers(legal.length);
    const ownStart = CELLS_PER_SIDE * turn;
    const otherStart = CELLS_PER_SIDE - ownStart;
    const ownStore = board[ownStart + PITS];
    const otherStore = board[otherStart + PITS];
    return {
      protocol,
      id: ++id,
      position,
      board,
      turn,
      legal,
      draws,
      params: copyParams(),
      rules: copyRules(),
      own: board.slice(ownStart, ownStart + PITS),
      other: board.slice(otherStart, otherStart + PITS),
      own_store: ownStore,
      other_store: otherStore,
      game,
      ply: moves.length,
      start,
      moves,
      ownStore,
      otherStore,
      random,
    };
  }

  /**
   * One at a time, since the garbage collector would have to move all that wait.
   * @param {Fields} fields
   */
  function* requestsIn(fields) {
    while (fields.areLeft) {
      const request = nextRequest(fields);
      if (watchesHistory) watchHistory(request);
      yield request;
    }
  }

  return (/** @type {Buffer} */ frame) => {
    const fields = new Fields(frame);
    const mayBeBrief = fields.byte() === 1;
    return { mayBeBrief, requests: requestsIn(fields) };
  };
}
