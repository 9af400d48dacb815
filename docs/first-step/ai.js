// A made-up game's AI, as a plain browser script. It stands in for yours.
// A board has South's six pits and store, and then North's. `turn` is 0 for South and 1 for North.
const DEPTH = 3;

function play(before, turn, cell) {
  const board = [...before];
  const store = 7 * turn + 6;
  const otherStore = 13 - 7 * turn;
  let stones = board[cell];
  board[cell] = 0;
  while (stones > 0) {
    cell = (cell + 1) % 14;
    if (cell === otherStore) continue;
    board[cell] += 1;
    stones -= 1;
  }
  const isOwnPit = cell >= store - 6 && cell < store;
  if (isOwnPit && board[cell] === 1 && board[12 - cell] > 0) {
    board[store] += 1 + board[12 - cell];
    board[cell] = board[12 - cell] = 0;
  }
  return { board, turn: cell === store ? turn : 1 - turn };
}

function legalCells(board, turn) {
  return [0, 1, 2, 3, 4, 5].map((pit) => 7 * turn + pit).filter((cell) => board[cell] > 0);
}

// South's lead after `depth` more moves.
function search({ board, turn }, depth) {
  const isOver = [0, 1].some((side) => legalCells(board, side).length === 0);
  if (isOver) return board.reduce((lead, stones, cell) => lead + (cell < 7 ? stones : -stones), 0);
  if (depth === 0) return board[6] - board[13];
  const leads = legalCells(board, turn).map((cell) => search(play(board, turn, cell), depth - 1));
  return turn === 0 ? Math.max(...leads) : Math.min(...leads);
}

globalThis.bestMove = (board, turn) => {
  const sign = turn === 0 ? 1 : -1;
  const cells = legalCells(board, turn);
  const worth = cells.map((cell) => sign * search(play(board, turn, cell), DEPTH - 1) + Math.random());
  return cells[worth.indexOf(Math.max(...worth))];
};
