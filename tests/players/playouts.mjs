// A sound Monte Carlo player: it takes the pit that wins the most random games.
const sum = (cells, first) => cells.slice(first, first + 6).reduce((total, stones) => total + stones);

/** Plays for the side whose cells come first, and says whether it moves again. */
function play(cells, pit) {
  let cell = pit;
  let hand = cells[pit];
  cells[pit] = 0;
  while (hand-- > 0) cells[(cell = (cell + 1) % 13)]++;
  if (cell < 6 && cells[cell] === 1 && cells[12 - cell] > 0) {
    cells[6] += 1 + cells[12 - cell];
    cells[cell] = cells[12 - cell] = 0;
  }
  return cell === 6;
}

const legalPits = (cells) => [0, 1, 2, 3, 4, 5].filter((pit) => cells[pit] > 0);

/** 1 for a win of the side that begins with this pit, and -1 for a loss. */
function playOut(start, firstPit) {
  let cells = [...start];
  let sign = 1;
  for (let pit = firstPit; ; ) {
    if (!play(cells, pit)) {
      cells = [...cells.slice(7), ...cells.slice(0, 7)];
      sign = -sign;
    }
    if (!sum(cells, 0) || !sum(cells, 7)) break;
    const pits = legalPits(cells);
    pit = pits[Math.floor(Math.random() * pits.length)];
  }
  return sign * Math.sign(cells[6] + sum(cells, 0) - cells[13] - sum(cells, 7));
}

export default function chooseMove({ own, other, ownStore, otherStore, params }) {
  const cells = [...own, ownStore, ...other, otherStore];
  const pits = legalPits(cells);
  const wins = pits.map((pit) => {
    const results = Array.from({ length: params.playouts ?? 8 }, () => playOut(cells, pit));
    return results.reduce((total, result) => total + result);
  });
  return { pit: pits[wins.indexOf(Math.max(...wins))] + 1 };
}
