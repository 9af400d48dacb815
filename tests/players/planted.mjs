// A small AI of the usual kind. params.change plants one fault in it, or rewrites it harmlessly.
const STORE = 6;
const OTHER_STORE = 13;
const DEPTH = 5;
// In tenths of a stone, so that equal scores are equal.
const STONE = 10;
const PIT_WEIGHT = 7;
const NOISE = 9;

let change = "";

function stonesIn(cells, first) {
  let stones = 0;
  for (let cell = first; cell < first + 6; cell++) stones += cells[cell];
  return stones;
}

function sow(cells, pit) {
  let hand = cells[pit];
  let cell = pit;
  cells[pit] = 0;
  while (hand > 0) {
    cell = (cell + 1) % 14;
    if (cell === OTHER_STORE && change !== "lap-sows-other-store") continue;
    cells[cell]++;
    hand--;
  }
  return cell;
}

function capture(cells, cell) {
  if (cell >= STORE || cells[cell] !== 1 || change === "no-captures") return;
  const facing = change === "wrong-facing-pit" ? cell + 7 : 12 - cell;
  if (cells[facing] === 0 && change !== "empty-capture") return;
  cells[STORE] += cells[facing] + 1;
  cells[cell] = 0;
  cells[facing] = 0;
}

/** For the side whose cells come first. */
function evaluate(cells, isOver) {
  const stores = cells[STORE] - cells[OTHER_STORE];
  const pits = stonesIn(cells, 0) - stonesIn(cells, 7);
  if (isOver) return STONE * (change === "no-sweep" ? stores : stores + pits);
  if (change === "inlined-weights") return 3 * stores + 7 * (stores + pits);
  return STONE * stores + (change === "weight-lost-its-point" ? 70 : PIT_WEIGHT) * pits;
}

function turned(cells) {
  const result = cells.slice();
  for (let cell = 0; cell < 7; cell++) {
    result[cell] = cells[cell + 7];
    result[cell + 7] = cells[cell];
  }
  return result;
}

function scoreMove(before, pit, depth, alpha, beta) {
  const cells = before.slice();
  const last = sow(cells, pit);
  capture(cells, last);
  const isOver = stonesIn(cells, 0) === 0 || stonesIn(cells, 7) === 0;
  if (isOver || depth === 1) return evaluate(cells, isOver);
  if (last !== STORE) return -search(turned(cells), depth - 1, -beta, -alpha);
  if (change === "extra-turn-sign") return -search(cells, depth - 1, -beta, -alpha);
  return search(cells, depth - 1, alpha, beta);
}

function search(cells, depth, alpha, beta) {
  let best = -1e6;
  for (let step = 0; step < 6; step++) {
    const pit = change === "other-move-order" ? (8 - step) % 6 : 5 - step;
    if (cells[pit] === 0 || (change === "overlooks-big-pits" && cells[pit] >= 8 && best > -1e6)) continue;
    best = Math.max(best, scoreMove(cells, pit, depth, Math.max(alpha, best), beta));
    if (best >= beta && change !== "no-pruning") break;
  }
  return best;
}

function depthFor(cells, isNorth, usual) {
  const stones = stonesIn(cells, 0) + stonesIn(cells, 7);
  if (change === "one-ply-less") return usual - 1;
  if (change === "shallow-as-north" && isNorth) return 2;
  if (change === "greedy-endgame" && stones <= 14) return 1;
  return usual;
}

/** A pit from 1 to 6, if the change has a book move here. */
function bookMove({ own, other, ownStore, otherStore, turn }) {
  const isUntouched = (pits) => pits.every((stones) => stones >= 4);
  if (ownStore > 0 || !isUntouched(own)) return undefined;
  if (change === "first-reply" && turn === 1) return 1;
  if (change === "first-move" && turn === 0 && otherStore === 0 && isUntouched(other)) return 1;
  return undefined;
}

const remembered = new Map();

function scoresOf(cells, pits, depth) {
  const compute = () => pits.map((pit) => scoreMove(cells, pit, depth, -1e6, 1e6));
  if (change !== "remembers-scores") return compute();
  const key = cells.join();
  if (!remembered.has(key)) remembered.set(key, compute());
  return remembered.get(key);
}

export function chooseMove(request) {
  const { own, other, ownStore, otherStore, turn, random, params } = request;
  change = params.change ?? "";
  const book = bookMove(request);
  if (book) return { pit: book };

  const cells = [...own, ownStore, ...other, otherStore];
  const pits = [0, 1, 2, 3, 4, 5].filter((pit) => cells[pit] > 0);
  const scores = scoresOf(cells, pits, depthFor(cells, turn === 1, params.depth ?? DEPTH));
  const noise = change === "noise-of-easy" ? 25 : NOISE;
  const values = scores.map((score) => score + (2 * random() - 1) * noise);
  const best = values.indexOf(Math.max(...values));
  return { pit: pits[best] + 1, scores: scores.map((score) => score / STONE) };
}
