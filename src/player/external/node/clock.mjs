// The time as the module sees it.

/** `check` runs the clock this much too fast, to see whether a player goes by it. */
const RACING_SPEED = 1000;
let hasReadClock = false;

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

/** @param {string} clock "running", "frozen" or "racing" */
export function setClock(clock) {
  // Not performance.now, which in Node.js 18 calls the process.hrtime that we replace.
  const realNanoseconds = process.hrtime.bigint;
  const start = realNanoseconds();
  if (clock === "frozen") replaceClock(() => 0);
  if (clock === "racing") {
    replaceClock(() => {
      hasReadClock = true;
      return (Number(realNanoseconds() - start) / 1e6) * RACING_SPEED;
    });
  }
}

/** Whether the module has read a racing clock since the last call. */
export function hasReadClockSince() {
  const hasRead = hasReadClock;
  hasReadClock = false;
  return hasRead;
}
