// The reference's search, whose speed defines a device. scripts/measure-device.html has a copy.
/** @typedef {{ board: number[], turn: number, over: boolean }} Position */

/** @type {Position} */
const START = { board: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], turn: 0, over: false };
const DEPTH = 7;
const WARM_UP_ROUNDS = 3;
let visited = 0;

/**
 * @param {number[]} board
 * @param {number} side
 */
function stonesInPits(board, side) {
  let stones = 0;
  for (let cell = 7 * side; cell < 7 * side + 6; cell++) stones += board[cell];
  return stones;
}

/** @param {Position} position */
function legalMoves({ board, turn }) {
  const moves = [];
  for (let cell = 7 * turn; cell < 7 * turn + 6; cell++) if (board[cell] > 0) moves.push(cell);
  return moves;
}

/**
 * @param {Position} position
 * @param {number} pit
 */
function play(position, pit) {
  const { turn } = position;
  const store = 7 * turn + 6;
  const otherStore = 7 * (1 - turn) + 6;
  const board = position.board.slice();
  let hand = board[pit];
  let cell = pit;
  board[pit] = 0;
  while (hand > 0) {
    cell = (cell + 1) % 14;
    if (cell === otherStore) continue;
    board[cell]++;
    hand--;
  }
  if (cell >= 7 * turn && cell < store && board[cell] === 1 && board[12 - cell] > 0) {
    board[store] += 1 + board[12 - cell];
    board[cell] = board[12 - cell] = 0;
  }
  const over = stonesInPits(board, 0) === 0 || stonesInPits(board, 1) === 0;
  return { board, turn: cell === store ? turn : 1 - turn, over };
}

/**
 * For South.
 * @param {Position} position
 * @param {number} depth
 * @param {number} alpha
 * @param {number} beta
 * @returns {number}
 */
function alphaBeta(position, depth, alpha, beta) {
  visited++;
  const { board, turn, over } = position;
  if (over || depth === 0) {
    const inPits = stonesInPits(board, 0) - stonesInPits(board, 1);
    return 1000 * (board[6] - board[13]) + (over ? 1000 : 700) * inPits;
  }
  for (const pit of legalMoves(position).reverse()) {
    const score = alphaBeta(play(position, pit), depth - 1, alpha, beta);
    if (turn === 0) alpha = Math.max(alpha, score);
    else beta = Math.min(beta, score);
    if (alpha >= beta) break;
  }
  return turn === 0 ? alpha : beta;
}

/**
 * Positions a second: the median of some rounds, once the code is compiled.
 * @param {() => number} now in milliseconds
 * @param {number} rounds
 * @param {number} roundMilliseconds
 */
export function measureRate(now, rounds, roundMilliseconds) {
  const rates = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    const start = now();
    visited = 0;
    while (now() - start < roundMilliseconds) {
      for (const pit of legalMoves(START)) alphaBeta(play(START, pit), DEPTH - 1, -1e9, 1e9);
    }
    if (round >= 0) rates.push((1000 * visited) / (now() - start));
  }
  return Math.round(rates.sort((one, other) => one - other)[rounds >> 1]);
}
