// Standard input and output belong to the protocol, so the module gets other streams.
import childProcess from "node:child_process";
import { openSync, readSync, writeSync } from "node:fs";
import { devNull } from "node:os";
import { PassThrough, Writable } from "node:stream";

const REQUESTS = 0;
const REPLIES = 1;
const LOG = 2;
/** A frame begins with its length. */
const LENGTH_BYTES = 4;

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/**
 * Returns once all is written, so that nothing piles up in memory or is lost in a crash.
 * @param {number} descriptor
 * @param {Buffer} bytes
 */
function writeAll(descriptor, bytes) {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      // A child that shares the pipe may have made it non-blocking.
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(sleeper, 0, 0, 1);
    }
  }
}

/**
 * Waits for input, also if something has made it non-blocking. Gives 0 at its end.
 * @param {Buffer} buffer
 */
function readSome(buffer) {
  for (;;) {
    try {
      return readSync(REQUESTS, buffer);
    } catch (error) {
      // That is how a pipe ends on Windows.
      if (error.code === "EOF") return 0;
      if (error.code !== "EAGAIN") throw error;
      Atomics.wait(sleeper, 0, 0, 1);
    }
  }
}

/** Not through a stream, which would add about 5 % to the time of a quick player. */
export function* incomingFrames() {
  const buffer = Buffer.alloc(1 << 16);
  let pending = Buffer.alloc(0);
  for (let length = readSome(buffer); length > 0; length = readSome(buffer)) {
    pending = Buffer.concat([pending, buffer.subarray(0, length)]);
    while (pending.length >= LENGTH_BYTES) {
      const end = LENGTH_BYTES + pending.readUInt32LE(0);
      if (pending.length < end) break;
      yield pending.subarray(LENGTH_BYTES, end);
      pending = pending.subarray(end);
    }
  }
}

/** Gives the module streams of its own. */
export function takeOverStreams() {
  const log = new Writable({
    write(chunk, _encoding, done) {
      writeAll(LOG, chunk);
      done();
    },
  });
  // Each of the module's workers pipes its output into it.
  log.setMaxListeners(0);
  const silence = new PassThrough();
  const asSocket = { fd: openSync(devNull, "r"), ref: () => silence, unref: () => silence };
  const streams = {
    stdin: Object.assign(silence, asSocket),
    stdout: Object.assign(log, { fd: LOG }),
    stderr: log,
  };
  for (const [name, stream] of Object.entries(streams)) {
    Object.defineProperty(process, name, { configurable: true, get: () => stream });
  }
}

/**
 * A child's options, changed so that it shares the log where it would share the protocol.
 * @param {any} options
 */
function awayFromProtocol(options) {
  if (!options?.stdio) return options;
  const given = typeof options.stdio === "string" ? Array(3).fill(options.stdio) : options.stdio;
  const stdio = given.map((/** @type {any} */ stream, /** @type {number} */ place) => {
    const descriptor = stream === "inherit" ? place : stream;
    if (descriptor === REQUESTS || stream === process.stdin) return "ignore";
    return descriptor === REPLIES ? LOG : stream;
  });
  return { ...options, stdio };
}

export function keepChildrenFromProtocol() {
  /** @type {[any, string][]} */
  const starters = [
    [childProcess.ChildProcess.prototype, "spawn"],
    [childProcess, "spawnSync"],
    [childProcess, "execSync"],
    [childProcess, "execFileSync"],
  ];
  for (const [owner, name] of starters) {
    const start = owner[name];
    owner[name] = function (/** @type {any[]} */ ...given) {
      return start.apply(this, given.map(awayFromProtocol));
    };
  }
}

/** @param {Buffer} lines */
export function writeReplies(lines) {
  writeAll(REPLIES, lines);
}

/**
 * Not through the console, which the module may have silenced.
 * @param {string} message
 */
export function writeLog(message) {
  writeAll(LOG, Buffer.from(`\n${message}\n`));
}
