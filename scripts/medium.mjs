// Medium as a js: player, on the reference's rules and search. It also returns the board after
// its move, so kalah-lab checks those rules on every move. The parameter level picks another level.
//
//   kalah-lab run strategy-page --south js:scripts/medium.mjs --north js:scripts/medium.mjs
import * as game from "./stone-pits.mjs";

/** @type {Record<string, { depth: number, noise: number }>} */
const LEVELS = {
  easy: { depth: 2, noise: 2.5 },
  medium: { depth: 6, noise: 0.9 },
  hard: { depth: 12, noise: 0 },
};

export function chooseMove({ board, turn, random, params, rules }) {
  // With the keys of the search's own positions, since Node.js is slower on objects of two shapes.
  const { emptyCapture } = rules;
  const position = { board, turn, over: false, extraTurn: false, captured: 0, emptyCapture };
  const level = LEVELS[params.level ?? "medium"];
  if (!level) throw new Error(`the level must be one of ${Object.keys(LEVELS)}`);
  const { depth = level.depth, noise = level.noise, pitWeight } = params;
  const move = game.chooseMove(position, { depth, noise, pitWeight }, random);
  const after = game.play(position, move);
  return { move, board: after.board, extraTurn: after.extraTurn };
}
