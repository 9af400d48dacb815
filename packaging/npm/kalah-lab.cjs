#!/usr/bin/env node
// Runs the binary from this platform's package, and ends as it ends.
const { spawn } = require("node:child_process");
const { constants } = require("node:os");

const platforms = require("./platforms.json");

const CANNOT_WORK = 4;
/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"];
const isWindows = process.platform === "win32";

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(`error: ${message}`);
  process.exit(CANNOT_WORK);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  if (!(platform in platforms)) {
    fail(
      `kalah-lab has no binary for ${platform}, only for ${Object.keys(platforms).join(", ")}; ` +
        "build it from its source with cargo install",
    );
  }
  const name = `@kalah-lab/${platform}`;
  try {
    return require.resolve(`${name}/kalah-lab${isWindows ? ".exe" : ""}`);
  } catch {
    fail(
      `${name}, which holds the binary for this system, is not installed; install again without ` +
        "--omit=optional, and do not copy node_modules from another system. If you installed " +
        "from files, add that package's file too",
    );
  }
}

/** Bun and Deno can run this launcher, but not the scripts around a js: player. */
function environment() {
  const isNode = !process.versions.bun && !process.versions.deno;
  return isNode ? { KALAH_LAB_NODE: process.execPath, ...process.env } : process.env;
}

const binary = findBinary();
const child = spawn(binary, process.argv.slice(2), { stdio: "inherit", env: environment() });

for (const signal of SIGNALS) {
  // On Windows the console tells the child itself, and kill() would give it no time to save.
  process.on(signal, () => isWindows || child.kill(signal));
}
child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}; install it again`));
child.on("exit", (code, signal) => {
  if (signal === null) process.exit(code);
  // As a shell would report it, for the signals that Node.js ignores.
  process.exitCode = 128 + constants.signals[signal];
  process.removeAllListeners(signal);
  process.kill(process.pid, signal);
});
