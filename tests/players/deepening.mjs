// An AI that deepens until its time is up, with the search of on-device.mjs. params.change plants a
// fault in it, or adds a transposition table.
import { legalMoves, play } from "./stone-pits.mjs";

const OUT_OF_TIME = Symbol();
const CLOCK_INTERVAL = 256;
/** Lines first meet after three plies, so the table is of use only from depth 10 on. */
const MIN_TABLE_DEPTH = 7;

let change = "";
let deadline = 0;
let visited = 0;
let table = null;

function evaluate({ board }, side) {
  let score = 1000 * (board[6] - board[13]);
  for (let pit = 0; pit < 6; pit++) score += 700 * (board[pit] - board[7 + pit]);
  return side === 0 ? score : -score;
}

function search(position, depth, alpha, beta, side) {
  const maximising = position.turn === side;
  for (const pit of legalMoves(position).reverse()) {
    const score = visit(play(position, pit), depth - 1, alpha, beta, side);
    if (maximising) alpha = Math.max(alpha, score);
    else beta = Math.min(beta, score);
    if (alpha >= beta) break;
  }
  return maximising ? alpha : beta;
}

function visit(position, depth, alpha, beta, side) {
  if (++visited % CLOCK_INTERVAL === 0 && performance.now() >= deadline) throw OUT_OF_TIME;
  if (position.over || depth === 0) return evaluate(position, side);
  if (!table || depth < MIN_TABLE_DEPTH) return search(position, depth, alpha, beta, side);

  const key = `${position.board} ${position.turn} ${depth}`;
  const known = table.get(key);
  if (known?.flag === "exact") return known.score;
  if (known?.flag === "lower" && known.score >= beta) return known.score;
  if (known?.flag === "upper" && known.score <= alpha) return known.score;
  const score = search(position, depth, alpha, beta, side);
  let flag = "exact";
  if (score <= alpha) flag = "upper";
  if (score >= beta) flag = "lower";
  table.set(key, { score, flag: change === "wrong-bound-flag" ? "exact" : flag });
  return score;
}

export function chooseMove({ board, turn, legal, draws, params }) {
  const { depth: maxDepth = 12, budgetMs = 160 } = params;
  change = params.change ?? "";
  deadline = performance.now() + budgetMs;
  visited = 0;
  table = ["table", "wrong-bound-flag"].includes(change) ? new Map() : null;
  if (legal.length === 1) return legal[0];

  const after = legal.map((pit) => play({ board, turn }, pit));
  let scores = after.map((position) => evaluate(position, turn));
  let reached = 1;
  while (reached < maxDepth) {
    const deeper = legal.map(() => -1e9);
    if (change === "partial-scores") scores = deeper;
    try {
      after.forEach((position, rank) => (deeper[rank] = visit(position, reached, -1e9, 1e9, turn)));
    } catch (thrown) {
      if (thrown === OUT_OF_TIME) break;
      throw thrown;
    }
    scores = deeper;
    reached++;
  }
  const values = scores.map((score, rank) => score + draws[rank]);
  return { move: legal[values.indexOf(Math.max(...values))], scores, depth: reached };
}
