// The module's chance: this move's draws, then mulberry32 seeded by all of them.

/** @type {number[]} */
let draws = [];
let taken = 0;
let state = 0;

export function random() {
  if (taken < draws.length) return draws[taken++];
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), state | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
}

/** @param {number[]} given */
export function restartRandom(given) {
  draws = given;
  taken = 0;
  state = 0;
  for (const draw of draws) state = (Math.imul(state, 31) + draw * 2 ** 32) | 0;
}

/**
 * A copy of plain objects and arrays that lacks `random`.
 * @param {any} value
 * @param {Map<object, any>} copies Those made so far, in case of a circle.
 */
function withoutRandom(value, copies = new Map()) {
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  if (!isPlain) return value;
  if (copies.has(value)) return copies.get(value);
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const [key, entry] of Object.entries(value)) {
    if (entry !== random) copy[key] = withoutRandom(entry, copies);
  }
  return copy;
}

/** No function can be sent to a worker, so a request travels without `random`. */
export function letRequestsBeCloned() {
  /** @type {[any, string][]} */
  const cloners = [
    [MessagePort.prototype, "postMessage"],
    [globalThis, "structuredClone"],
  ];
  for (const [owner, name] of cloners) {
    const clone = owner[name];
    owner[name] = function (/** @type {any[]} */ ...given) {
      try {
        return clone.apply(this, given);
      } catch (error) {
        if (error?.name !== "DataCloneError") throw error;
        return clone.call(this, withoutRandom(given[0]), ...given.slice(1));
      }
    };
  }
}
