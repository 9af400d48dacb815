// Medium as a js: player, on the reference's rules and search. It also returns the board after
// its move, so kalah-lab checks those rules on every move.
//
//   kalah-lab run strategy-page --south js:scripts/medium.mjs --north js:scripts/medium.mjs
import * as game from "./stone-pits.mjs";

const MEDIUM = { depth: 6, noise: 0.9, pitWeight: 0.7 };

export function chooseMove({ board, turn, random, params, rules }) {
  const position = { board, turn, emptyCapture: rules.emptyCapture };
  const move = game.chooseMove(position, { ...MEDIUM, ...params }, random);
  const after = game.play(position, move);
  return { move, board: after.board, extraTurn: after.extraTurn };
}
