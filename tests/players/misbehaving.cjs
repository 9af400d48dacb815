// A player that goes wrong in the way that params.fault names, once params.after moves are behind it.
const { spawn } = require("node:child_process");
const { appendFileSync, writeSync } = require("node:fs");

let moves = 0;

const faults = {
  crash() {
    throw new Error("the last words");
  },
  hang() {
    const helper = spawn(process.execPath, ["-e", "setInterval(() => {}, 1000)"], { stdio: "inherit" });
    appendFileSync("pids", `${process.pid}\n${helper.pid}\n`);
    for (;;);
  },
  chatter() {
    for (;;) console.log("thinking");
  },
  illegal: () => 6,
  nothing: () => undefined,
  unsettled: () => new Promise(() => {}),
  garbage: () => writeSync(1, "hello\n"),
  flood() {
    for (;;) writeSync(1, "x".repeat(4096));
  },
  rules: ({ board, legal }) => ({ move: legal[0], board }),
  state: ({ legal }) => legal[moves % legal.length],
  clock: ({ legal }) => legal[Number(process.hrtime.bigint() / 7n % 1000n) % legal.length],
};

module.exports = {
  chooseMove(request) {
    const { fault, after = 0 } = request.params;
    return moves++ >= after ? faults[fault](request) : request.legal[0];
  },
};
