// The time as the module sees it.
import workerThreads from "node:worker_threads";

import { interceptDelays } from "./timers.mjs";

/** `check` runs the clock this much too fast, to see whether a player goes by it. */
const RACING_SPEED = 1000;
/** Asking for the processor time is slow, so an answer serves for this long. */
const REFRESH_MILLISECONDS = 0.05;

/** A timer this short only lets other work run, and is no deadline. */
const YIELD_MILLISECONDS = 4;

// Not performance.now, which in Node.js 18 calls the process.hrtime that we replace.
const realNanoseconds = process.hrtime.bigint;
export const realMilliseconds = () => Number(realNanoseconds()) / 1e6;

let reads = 0;
let isOnDevice = false;
/** How many times too fast the clock runs. */
let speed = 1;
let hasWorker = false;
const atMoveStart = { real: realMilliseconds(), processor: processorMilliseconds(), used: 0 };
const atRefresh = { real: 0, used: 0 };

function processorMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e3;
}

/** The time that the module has computed for. Waiting does not count. */
export function usedMilliseconds() {
  const real = realMilliseconds();
  if (real - atRefresh.real >= REFRESH_MILLISECONDS) {
    // The processor time has that of the compiler's threads too, which the real time caps.
    const inMove = Math.min(real - atMoveStart.real, processorMilliseconds() - atMoveStart.processor);
    atRefresh.real = real;
    atRefresh.used = Math.max(atRefresh.used, atMoveStart.used + inMove);
  }
  return atRefresh.used;
}

export function beginMove() {
  reads = 0;
  if (!isOnDevice) return;
  atMoveStart.used = atRefresh.used;
  atMoveStart.real = realMilliseconds();
  atMoveStart.processor = processorMilliseconds();
}

/** How often the module has read the clock in this move. A running or frozen one does not count. */
export function clockReads() {
  return reads;
}

/** @param {() => number} milliseconds */
function replaceClock(milliseconds) {
  const wholeMilliseconds = () => Math.floor(milliseconds());
  const hrtime = ([seconds, nanoseconds] = [0, 0]) => {
    const elapsed = milliseconds() - seconds * 1e3 - nanoseconds / 1e6;
    return [Math.floor(elapsed / 1e3), Math.floor((elapsed % 1e3) * 1e6)];
  };
  hrtime.bigint = () => BigInt(Math.floor(milliseconds() * 1e6));
  Object.assign(process, { hrtime, uptime: () => milliseconds() / 1e3 });
  // Node.js 18 refuses a plain assignment.
  const now = { value: milliseconds, configurable: true, writable: true };
  Object.defineProperty(performance, "now", now);
  Date.now = wholeMilliseconds;
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(wholeMilliseconds()).toString(),
    construct: (RealDate, given, derived) =>
      Reflect.construct(RealDate, given.length ? given : [wholeMilliseconds()], derived),
  });
  Date.prototype.constructor = Date;
}

/**
 * @param {() => number} milliseconds
 * @param {number} factor
 */
function speedUp(milliseconds, factor) {
  speed = factor;
  replaceClock(() => {
    reads++;
    return milliseconds() * speed;
  });
}

function watchWorkers() {
  workerThreads.Worker = new Proxy(workerThreads.Worker, {
    construct(Worker, given, derived) {
      if (isOnDevice) {
        throw new Error(
          "a device cannot slow down a worker's clock; call the search directly in your module",
        );
      }
      hasWorker = true;
      return Reflect.construct(Worker, given, derived);
    },
  });
}

/** Whether the module has started one under a racing clock. */
export function hasStartedWorker() {
  return hasWorker;
}

/**
 * A deadline may be a timer, so on a device those run as much faster as the clock does.
 * @param {any} delay
 */
function followClock(delay) {
  if (delay > YIELD_MILLISECONDS) reads++;
  return isOnDevice && delay > 0 ? Math.ceil(delay / speed) : delay;
}

/** @param {string} clock "running", "frozen", "racing", or how much slower a device is */
export function setClock(clock) {
  const start = realMilliseconds();
  isOnDevice = Number(clock) > 0;
  if (clock === "frozen") replaceClock(() => 0);
  if (clock === "racing") speedUp(() => realMilliseconds() - start, RACING_SPEED);
  if (isOnDevice) speedUp(usedMilliseconds, Number(clock));
  if (speed === 1) return;
  watchWorkers();
  interceptDelays(followClock);
}
