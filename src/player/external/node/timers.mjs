// The delays that the module asks for.
import timers from "node:timers/promises";

// Taken before any is intercepted, for the adapter's own waiting.
export const { setImmediate: turnOfEventLoop, setTimeout: sleep } = timers;

/** @type {[owner: any, name: string, placeOfDelay: number][]} */
const STARTERS = [
  [globalThis, "setTimeout", 1],
  [globalThis, "setInterval", 1],
  [timers, "setTimeout", 0],
  [AbortSignal, "timeout", 0],
];

/** @param {(delay: any) => any} intercept Gives the delay to use in its place. */
export function interceptDelays(intercept) {
  for (const [owner, name, place] of STARTERS) {
    owner[name] = new Proxy(owner[name], {
      apply(start, receiver, given) {
        given[place] = intercept(given[place]);
        return Reflect.apply(start, receiver, given);
      },
    });
  }
}
