// Made-up people, for testing fits. They are models, and no data about real people. None has the
// form of the casual player. params.person names one.
import { chooseMove as search, play } from "./stone-pits.mjs";

const pick = (cells, random) => cells[Math.floor(random() * cells.length)];

/** Likes extra turns, overlooks captures, miscounts big pits, and now and then looks ahead. */
function beginner(position, legal, random) {
  if (random() < 0.1) return search(position, { depth: 2, noise: 1 }, random);
  let best = null;
  for (const cell of legal) {
    const after = play(position, cell);
    const counted = position.board[cell] <= 7 || random() < 0.3;
    let appeal = 3 * random();
    if (counted && after.extraTurn && random() < 0.9) appeal += 5;
    if (counted && after.captured > 0 && random() < 0.6) appeal += after.captured + 2;
    if (!best || appeal > best.appeal) best = { cell, appeal };
  }
  return best.cell;
}

/** Goes through a list of rules, and forgets each now and then. */
function ruleFollower(position, legal, random) {
  const extraTurns = legal.filter((cell) => play(position, cell).extraTurn);
  if (extraTurns.length > 0 && random() < 0.85) return extraTurns.at(-1);
  const captures = legal.filter((cell) => play(position, cell).captured > 0);
  if (captures.length > 0 && random() < 0.7) return pick(captures, random);
  return random() < 0.5 ? legal.at(-1) : pick(legal, random);
}

/** Thinks four plies ahead, except when the mind wanders. */
function thinker(position, legal, random) {
  if (random() < 0.2) return pick(legal, random);
  return search(position, { depth: 4, noise: 2 }, random);
}

/** Wants stones in the store now, and else empties the fullest pit. */
function grabber(position, legal, random) {
  const store = 6 + 7 * position.turn;
  const appeal = (cell) => play(position, cell).board[store] + 0.1 * position.board[cell] + 2.5 * random();
  const appeals = legal.map(appeal);
  return legal[appeals.indexOf(Math.max(...appeals))];
}

/** Plays at a whim while the board is full, and counts carefully once few stones are left. */
function lateStarter(position, legal, random) {
  const inPlay = 48 - position.board[6] - position.board[13];
  if (random() < inPlay / 48) return beginner(position, legal, random);
  return search(position, { depth: 3, noise: 1 }, random);
}

const PEOPLE = { beginner, "rule-follower": ruleFollower, thinker, grabber, "late-starter": lateStarter };

export function chooseMove({ board, turn, legal, random, params }) {
  return PEOPLE[params.person ?? "beginner"]({ board, turn }, legal, random);
}
