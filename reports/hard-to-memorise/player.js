// A Kalah player, written by kalah-lab. It needs no other file.
//
//   <script src="player.js"></script>
//   const cell = kalahPlayer.chooseMove({ board, turn });
//
// `board` has South's six pits and store, and then North's. `turn` is 0 for South and 1 for North.
// The result is the index in `board` of the pit to sow. If LEVELS has several entries, also pass
// the name of one as `level`. You may pass your own `random` in place of Math.random.
(function () {
"use strict";

const LEVELS = [
  {
    "name": "tuned",
    "params": {
      "depth": 8,
      "noise": 4.179,
      "pit_weight": 0.7,
      "free_extra_turns": false
    }
  }
];

const RULES = {
  "stones": 4,
  "empty_capture": false,
  "no_capture": false,
  "skip_origin": false,
  "stop_at_majority": false,
  "ending": "either-row",
  "leftovers": "owner"
};

/**
 * @typedef {Record<string, any>} Params
 * @typedef {{ emptyCapture: boolean, noCapture: boolean, skipOrigin: boolean, onlyMoverEnds: boolean, leftoverSign: number }} Rules
 * @typedef {{ cells: number[], sown: number, captured: number, again: boolean, over: boolean }} Step
 * @typedef {{ weights: number[], mobility: number, readyPits: number, tempo: number }} Terms
 * @typedef {{ terms: Terms, freeExtraTurns: boolean, rules: Rules, deadline: number }} Search
 */

const PITS = [0, 1, 2, 3, 4, 5];
const STORE = 6;
const OTHER_STORE = 13;
const DRAW_RANGE = 2 ** 32;
/** Scores and weights are whole thousandths, so that equal ones compare equal. */
const thousandths = (/** @type {number} */ value) => Math.round(1000 * value);

// ---- The rules. The mover's cells always come first.

/** @param {number[]} cells */
const legalPits = (cells) => PITS.filter((pit) => cells[pit] > 0);

/** @param {number[]} cells */
const turned = (cells) => cells.slice(7).concat(cells.slice(0, 7));

/**
 * @param {number[]} cells
 * @param {number} first
 */
function stonesInRow(cells, first) {
  let stones = 0;
  for (let cell = first; cell < first + 6; cell++) stones += cells[cell];
  return stones;
}

/**
 * A stop at a majority changes no move, so it is left to the game.
 * @param {Record<string, any>} given as in players.json, or with keys such as emptyCapture
 * @returns {Rules}
 */
const rulesOf = (given) => ({
  emptyCapture: given.emptyCapture ?? given.empty_capture ?? false,
  noCapture: given.noCapture ?? given.no_capture ?? false,
  skipOrigin: given.skipOrigin ?? given.skip_origin ?? false,
  onlyMoverEnds: given.ending === "mover",
  leftoverSign: { finisher: -1, nobody: 0 }[given.leftovers] ?? 1,
});

/**
 * @param {number[]} cells
 * @param {boolean} isToMove whether the side whose cells come first moves next
 * @param {Rules} rules
 */
function isOver(cells, isToMove, rules) {
  if (rules.onlyMoverEnds) return stonesInRow(cells, isToMove ? 0 : 7) === 0;
  return stonesInRow(cells, 0) === 0 || stonesInRow(cells, 7) === 0;
}

/**
 * @param {number[]} before
 * @param {number} pit
 * @param {Rules} rules
 * @returns {Step}
 */
function play(before, pit, rules) {
  const cells = before.slice();
  const sown = cells[pit];
  cells[pit] = 0;
  let cell = pit;
  for (let hand = sown; hand > 0; hand--) {
    cell = (cell + 1) % OTHER_STORE;
    if (cell === pit && rules.skipOrigin) cell++;
    cells[cell]++;
  }
  let captured = 0;
  if (cell < STORE && cells[cell] === 1 && !rules.noCapture && (cells[12 - cell] > 0 || rules.emptyCapture)) {
    captured = 1 + cells[12 - cell];
    cells[STORE] += captured;
    cells[cell] = 0;
    cells[12 - cell] = 0;
  }
  const over = isOver(cells, cell === STORE, rules);
  return { cells, sown, captured, again: cell === STORE && !over, over };
}

// ---- The search

class OutOfTime extends Error {}

/**
 * @param {Params} params
 * @returns {Terms}
 */
const termsOf = (params) => ({
  weights: PITS.map((pit) => thousandths(params[`weight_${pit + 1}`] ?? params.pit_weight ?? 0.7)),
  mobility: thousandths(params.mobility ?? 0),
  readyPits: thousandths(params.ready_pits ?? 0),
  tempo: thousandths(params.tempo ?? 0),
});

/**
 * @param {number[]} cells
 * @param {number} first
 * @param {Terms} terms
 */
function worthOfRow(cells, first, terms) {
  let worth = 0;
  for (let pit = 0; pit < 6; pit++) {
    const stones = cells[first + pit];
    worth += stones * terms.weights[pit];
    if (stones > 0) worth += terms.mobility;
    if (pit + stones === STORE) worth += terms.readyPits;
  }
  return worth;
}

/**
 * For the side that made the move.
 * @param {Step} step
 * @param {Search} search
 */
function evaluate({ cells, again, over }, { terms, rules }) {
  const stores = 1000 * (cells[STORE] - cells[OTHER_STORE]);
  if (over) return stores + 1000 * rules.leftoverSign * (stonesInRow(cells, 0) - stonesInRow(cells, 7));
  return stores + worthOfRow(cells, 0, terms) - worthOfRow(cells, 7, terms) + (again ? terms.tempo : -terms.tempo);
}

/**
 * @param {number[]} before
 * @param {number} pit
 * @param {number} depth
 * @param {number} alpha
 * @param {number} beta
 * @param {Search} search
 * @returns {number}
 */
function scoreMove(before, pit, depth, alpha, beta, search) {
  const step = play(before, pit, search.rules);
  const { cells, again } = step;
  const depthLeft = again && search.freeExtraTurns ? depth : depth - 1;
  if (step.over || depthLeft === 0) return evaluate(step, search);
  if (again) return bestScore(cells, depthLeft, alpha, beta, search);
  return -bestScore(turned(cells), depthLeft, -beta, -alpha, search);
}

/**
 * @param {number[]} cells
 * @param {number} depth
 * @param {number} alpha
 * @param {number} beta
 * @param {Search} search
 */
function bestScore(cells, depth, alpha, beta, search) {
  if (depth > 2 && search.deadline < Infinity && Date.now() >= search.deadline) throw new OutOfTime();
  for (let pit = 5; pit >= 0 && alpha < beta; pit--) {
    if (cells[pit] > 0) alpha = Math.max(alpha, scoreMove(cells, pit, depth, alpha, beta, search));
  }
  return alpha;
}

/**
 * One for each legal pit.
 * @param {number[]} cells
 * @param {number} depth
 * @param {Search} search
 */
const scores = (cells, depth, search) =>
  legalPits(cells).map((pit) => scoreMove(cells, pit, depth, -Infinity, Infinity, search));

/**
 * Those of the deepest search that ends within the time.
 * @param {number[]} cells
 * @param {number} maxDepth
 * @param {number} milliseconds
 * @param {Search} search
 */
function scoresWithin(cells, maxDepth, milliseconds, search) {
  const timed = { ...search, deadline: Date.now() + milliseconds };
  let deepest = scores(cells, 1, search);
  try {
    for (let depth = 2; depth <= maxDepth; depth++) deepest = scores(cells, depth, timed);
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
  }
  return deepest;
}

// ---- The players. Each gives a value for each legal pit.

/**
 * @param {number[]} cells
 * @param {number[]} draws
 * @param {Params} params
 * @param {Rules} rules
 */
function searchingValues(cells, draws, params, rules) {
  const { depth, noise = 0, free_extra_turns = false, budget_ms } = params;
  const search = { terms: termsOf(params), freeExtraTurns: free_extra_turns, rules, deadline: Infinity };
  const found = budget_ms ? scoresWithin(cells, depth, budget_ms, search) : scores(cells, depth, search);
  return found.map((score, rank) => score * DRAW_RANGE + (2 * draws[rank] - DRAW_RANGE) * thousandths(noise));
}

/**
 * Not Math.log, whose last digits differ between browsers.
 * @param {number} x
 */
function logarithm(x) {
  let doublings = 0;
  for (; x < 0.75; doublings--) x *= 2;
  for (; x >= 1.5; doublings++) x /= 2;
  const ratio = (x - 1) / (x + 1);
  let power = ratio;
  let sum = 0;
  for (let term = 0; term < 7; term++) {
    sum += power / (2 * term + 1);
    power *= ratio * ratio;
  }
  return 2 * sum + doublings * Math.LN2;
}

/** @param {number} draw */
const gumbel = (draw) => -logarithm(-logarithm((draw + 0.5) / DRAW_RANGE));

/**
 * The largest capture that a move leaves the opponent.
 * @param {Step} step
 * @param {Rules} rules
 */
function threat({ cells, again, over }, rules) {
  if (again || over) return 0;
  const theirs = turned(cells);
  return Math.max(...legalPits(theirs).map((pit) => play(theirs, pit, rules).captured));
}

/**
 * What people notice in each legal move, in tenths, which keeps a score whole.
 * @param {number[]} cells
 * @param {number} depth
 * @param {Rules} rules
 */
function features(cells, depth, rules) {
  const pits = legalPits(cells);
  const steps = pits.map((pit) => play(cells, pit, rules));
  const search = { terms: termsOf({}), freeExtraTurns: false, rules, deadline: Infinity };
  const storeLead = 1000 * (cells[STORE] - cells[OTHER_STORE]);
  const gains = scores(cells, depth, search).map((score) => (score - storeLead) / 100);
  const inPlay = stonesInRow(cells, 0) + stonesInRow(cells, 7);
  const lateness = [36, 24, 12].filter((late) => inPlay <= late).length;
  const nearestExtraTurn = steps.map((step) => step.again).lastIndexOf(true);

  return steps.map((step, rank) => {
    const isBig = step.sown >= 8;
    const isBest = gains[rank] === Math.max(...gains);
    const counts = {
      extra_turn: step.again,
      nearest_extra_turn: rank === nearestExtraTurn,
      capture: step.captured > 0,
      capture_size: step.captured,
      big_pit: isBig,
      miscount: isBig && (step.again || step.captured > 0),
      threat: threat(step, rules),
      sown: step.sown,
      reaches_store: pits[rank] + step.sown >= STORE,
      near_store: pits[rank],
      nearest: rank === pits.length - 1,
      fullest: steps.every((other) => other.sown <= step.sown),
      best: isBest,
      late_best: isBest ? lateness : 0,
    };
    const tenths = Object.fromEntries(Object.entries(counts).map(([key, count]) => [key, 10 * Number(count)]));
    return { ...tenths, score: gains[rank], late_score: lateness * gains[rank] };
  });
}

/**
 * @param {number[]} cells
 * @param {number[]} draws
 * @param {Params} params
 * @param {Rules} rules
 */
function casualValues(cells, draws, params, rules) {
  return features(cells, params.depth, rules).map((ofMove, rank) => {
    let sum = 0;
    for (const [key, tenths] of Object.entries(ofMove)) sum += thousandths(params[key] ?? 0) * tenths;
    return (thousandths(params.sharpness) * sum) / 1e7 + gumbel(draws[rank]);
  });
}

/**
 * Gives the index in `board` of the pit to play.
 * @param {{ board: ArrayLike<number>, turn: number, params: Params, random?: () => number, rules?: Record<string, any> }} request
 */
function chooseWithParams({ board, turn, params: given, random = Math.random, rules: givenRules = {} }) {
  if (board.length !== 14 || (turn !== 0 && turn !== 1)) throw new Error("board needs 14 cells, and turn must be 0 or 1");
  if (!Array.from(board).every(Number.isInteger)) throw new Error("each cell of board must be a whole number");
  if (!given) throw new Error("params is missing; pass those of an entry of players.json");
  // A config spells the keys with hyphens.
  const params = Object.fromEntries(Object.entries(given).map(([key, value]) => [key.replaceAll("-", "_"), value]));
  const cells = turn === 0 ? Array.from(board) : turned(Array.from(board));
  const pits = legalPits(cells);
  const rules = rulesOf(givenRules);
  if (isOver(cells, true, rules)) throw new Error("the game is over, since a row is empty");
  const draws = pits.map(() => Math.floor(random() * DRAW_RANGE));

  let values = draws;
  if ("sharpness" in params) values = casualValues(cells, draws, params, rules);
  else if ("depth" in params) values = searchingValues(cells, draws, params, rules);
  else if (Object.keys(params).length > 0) throw new Error("these are the params of no searching, casual or random player");

  let best = 0;
  for (let rank = 1; rank < pits.length; rank++) {
    const winsTie = values[rank] === values[best] && draws[rank] > draws[best];
    if (values[rank] > values[best] || winsTie) best = rank;
  }
  return 7 * turn + pits[best];
}

// ---- What a page or kalah-lab calls

function chooseMove({ board, turn, random, level, params = {}, rules = RULES }) {
  const { level: name = level, ...changes } = params;
  const isWanted = (entry) => (name === undefined ? LEVELS.length === 1 : entry.name === String(name));
  const wanted = LEVELS.find(isWanted);
  if (!wanted) throw new Error(`the level must be one of ${LEVELS.map((entry) => entry.name).join(", ")}`);
  const unknown = Object.keys(changes).find((key) => !(key.replaceAll("-", "_") in wanted.params));
  if (unknown) throw new Error(`${unknown} is no parameter of this level; it has ${Object.keys(wanted.params).join(", ")}`);
  return chooseWithParams({ board, turn, random, rules, params: { ...wanted.params, ...changes } });
}

globalThis.kalahPlayer = { chooseMove, levels: LEVELS.map((entry) => entry.name) };
if (typeof module === "object") module.exports = globalThis.kalahPlayer;
})();
