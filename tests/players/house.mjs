// A random player with the house rules that its parameters name, whatever the request says.
import { play } from "./house-rules.mjs";

export default ({ board, turn, legal, random, params }) => {
  const move = legal[Math.floor(random() * legal.length)];
  const after = play({ board, turn }, move, params);
  const stones = board.reduce((sum, count) => sum + count);
  const hasMajority = 2 * Math.max(after.board[6], after.board[13]) > stones;
  if (params.sweepsAtMajority && hasMajority) {
    for (const first of [0, 7]) {
      for (let cell = first; cell < first + 6; cell++) after.board[first + 6] += after.board[cell];
      after.board.fill(0, first, first + 6);
    }
  }
  const stops = params.stopsAtMajority && hasMajority;
  return { move, board: after.board, extraTurn: !stops && after.turn === turn };
};
