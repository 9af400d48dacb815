// The module's answers as lines, which wait here until they are sent together.
import { clockReads, hasStartedWorker } from "./clock.mjs";
import { readsHistory } from "./requests.mjs";
import { writeReplies } from "./streams.mjs";

const CELLS = 14;
const ZERO = "0".charCodeAt(0);
/** The highest number that a brief reply can hold in one character. */
const MOST_IN_BRIEF = 72;

/** @type {number[]} */
let unsentBytes = [];

/** @param {string} text In ASCII. */
function addText(text) {
  for (let place = 0; place < text.length; place++) unsentBytes.push(text.charCodeAt(place));
}

export function sendReplies() {
  const bytes = Buffer.from(unsentBytes);
  unsentBytes = [];
  writeReplies(bytes);
}

/**
 * A typed array would be written as an object.
 * @param {any} cells
 */
function asList(cells) {
  return ArrayBuffer.isView(cells) ? Array.from(/** @type {any} */ (cells)) : cells;
}

/**
 * An answer is a cell, or an object with a move or a pit, and perhaps what follows from it.
 * @param {any} answer
 * @returns {Record<string, unknown>}
 */
function replyFields(answer) {
  if (answer?.move === undefined && answer?.pit === undefined) return { move: answer ?? null };
  return {
    move: answer.move,
    pit: answer.pit,
    board: answer.board?.[Symbol.iterator] ? [...answer.board] : answer.board || undefined,
    own: asList(answer.own),
    other: asList(answer.other),
    own_store: answer.ownStore ?? answer.own_store,
    other_store: answer.otherStore ?? answer.other_store,
    extra_turn: answer.extraTurn ?? answer.extra_turn,
    scores: asList(answer.scores),
    depth: answer.depth,
  };
}

/** @param {object} fields */
function asJson(fields) {
  try {
    return JSON.stringify(fields);
  } catch {
    // JSON has no BigInt. Looking at every value would slow all other players down.
    return JSON.stringify(fields, (_, it) => (typeof it === "bigint" ? Number(it) : it));
  }
}

/**
 * @param {number} id
 * @param {any} answer
 * @param {number} nanoseconds
 */
export function addReply(id, answer, nanoseconds) {
  const fields = replyFields(answer);
  fields.id = id;
  fields.nanoseconds = nanoseconds;
  if (readsHistory()) fields.reads_history = true;
  if (clockReads() > 0) fields.clock_reads = clockReads();
  if (hasStartedWorker()) fields.has_worker = true;
  for (const byte of Buffer.from(`${asJson(fields)}\n`)) unsentBytes.push(byte);
}

/** @param {any} number */
function fitsInBrief(number) {
  return Number.isInteger(number) && number >= 0 && number <= MOST_IN_BRIEF;
}

/**
 * Only what a game needs, at a fraction of JSON's cost: "=", "m" for a move or "p" for a pit, and a
 * character each for that, for the depth, for whether there is a board, and for its cells. The
 * nanoseconds come last. Says whether the answer was usual enough for that.
 * @param {any} answer
 * @param {number} nanoseconds
 */
export function addBriefReply(answer, nanoseconds) {
  const { move, pit, board, depth = 0, own, other, own_store, other_store } = replyFields(answer);
  const named = move ?? pit;
  const hasSides = (own ?? other ?? own_store ?? other_store) !== undefined;
  const hasUsualBoard = Array.isArray(board) && board.length === CELLS && board.every(fitsInBrief);
  const isUsual = fitsInBrief(named) && fitsInBrief(depth) && (hasUsualBoard || !(board || hasSides));
  if (!isUsual) return false;
  addText(named === move ? "=m" : "=p");
  unsentBytes.push(ZERO + Number(named), ZERO + Number(depth), ZERO + Number(hasUsualBoard));
  if (hasUsualBoard) for (const stones of board) unsentBytes.push(ZERO + stones);
  addText(`${nanoseconds}\n`);
  return true;
}
