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

const LEVELS = /* levels */ [];

const RULES = /* rules */ {};

/* code */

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
