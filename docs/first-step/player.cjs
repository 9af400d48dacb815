// Lets kalah-lab ask a browser script for a move. Put in your own files, and your own call.
const { readFileSync } = require("node:fs");
const { runInThisContext } = require("node:vm");

globalThis.window = globalThis.self = globalThis;
for (const filename of ["./ai.js"]) {
  runInThisContext(readFileSync(require.resolve(filename), "utf8"), { filename });
}

/* global bestMove */
/** @type {import("kalah-lab").ChooseMove} */
exports.chooseMove = ({ board, turn }) => ({ move: bestMove(board, turn) });
