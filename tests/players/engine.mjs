// A small AI with rules of its own, which differ from ours in the ways that params.rules lists.
// params.reply chooses how it names its move.
const STORE = 6;
const OTHER_STORE = 13;

const sum = (stones) => stones.reduce((total, count) => total + count, 0);

function sow(cells, pit, has) {
  let cell = pit;
  let hand = cells[pit];
  cells[pit] = 0;
  while (hand > 0) {
    cell = (cell + 1) % 14;
    if (cell === OTHER_STORE && !has("other-store")) continue;
    if (cell === pit && has("skip-pit")) continue;
    cells[cell]++;
    hand--;
  }
  return cell;
}

function capture(cells, cell, has) {
  if (has("no-capture") || cell >= STORE || cells[cell] !== 1) return;
  if (cells[12 - cell] === 0 && !has("empty-capture")) return;
  cells[STORE] += cells[12 - cell] + (has("greedy-capture") ? 2 : 1);
  cells[cell] = 0;
  cells[12 - cell] = 0;
}

function isOver(cells, extraTurn, has) {
  const ownIsEmpty = sum(cells.slice(0, 6)) === 0;
  const otherIsEmpty = sum(cells.slice(7, 13)) === 0;
  if (has("majority") && 2 * Math.max(cells[STORE], cells[OTHER_STORE]) > sum(cells)) return true;
  if (has("next-mover")) return extraTurn ? ownIsEmpty : otherIsEmpty;
  if (has("last-mover")) return ownIsEmpty;
  return ownIsEmpty || otherIsEmpty;
}

function sweep(cells, has) {
  const leftovers = [sum(cells.slice(0, 6)), sum(cells.slice(7, 13))];
  if (has("leftovers")) leftovers.reverse();
  cells[STORE] += leftovers[0];
  cells[OTHER_STORE] += leftovers[1];
  cells.fill(0, 0, 6).fill(0, 7, 13);
}

/** The mover's cells come first, before and after. */
function play(before, pit, has) {
  const cells = [...before];
  const last = sow(cells, pit, has);
  capture(cells, last, has);
  const extraTurn = last === STORE && !has("no-extra-turn");
  const over = isOver(cells, extraTurn, has);
  if (over && !has("no-sweep")) sweep(cells, has);
  return { cells, extraTurn, over };
}

const turned = (cells) => [...cells.slice(7), ...cells.slice(0, 7)];

function search(cells, depth, has) {
  let best = { score: -Infinity };
  for (let pit = 0; pit < 6; pit++) {
    if (cells[pit] === 0) continue;
    const after = play(cells, pit, has);
    let score = after.cells[STORE] - after.cells[OTHER_STORE];
    if (!after.over && depth > 1) {
      const next = after.extraTurn ? after.cells : turned(after.cells);
      score = search(next, depth - 1, has).score * (after.extraTurn ? 1 : -1);
    }
    if (score >= best.score) best = { pit, score };
  }
  return best;
}

export default function ({ own, other, ownStore, otherStore, turn, params }) {
  const has = (rule) => (params.rules ?? "").split("+").includes(rule);
  const inSearch = (rule) => rule === params.search;
  const before = [...own, ownStore, ...other, otherStore];
  const { pit } = search(before, params.depth ?? 1, inSearch);
  const { cells, extraTurn } = play(before, pit, has);
  const replies = {
    board: { move: 7 * turn + pit, board: turn ? turned(cells) : cells, extraTurn },
    sides: {
      pit: pit + 1,
      own: cells.slice(0, 6),
      ownStore: cells[STORE],
      other: cells.slice(7, 13),
      otherStore: cells[OTHER_STORE],
      extraTurn,
    },
    bare: { pit: pit + 1 },
    fromZero: pit,
    fromOne: pit + 1,
    string: String(7 * turn + pit),
  };
  return replies[params.reply ?? "board"];
}
