// Lets the module's background work finish, such as reading and unpacking its weights.
//
// That work is done when the event loop runs empty. An interval or a worker keeps it from that,
// and then the work counts as done when no file request is pending and the processor rests.
import { createRequire } from "node:module";

import { writeLog } from "./streams.mjs";
import { interceptDelays, sleep, turnOfEventLoop } from "./timers.mjs";

const { fileCalls, filesRead } = createRequire(import.meta.url)("./watch-files.cjs");
// Taken before the module's clock is replaced.
const realNanoseconds = process.hrtime.bigint;

const LOOK_INTERVAL_MS = 10;
/** A process that uses less than this share of a core is at rest. */
const RESTING_LOAD = 0.1;
/** How many looks must find it at rest. Work that Node.js does not list gets more. */
const RESTING_LOOKS = { listed: 3, unlisted: 20 };
/** A later timer is no part of loading. */
const LONGEST_AWAITED_TIMER_MS = 1000;
/** For work other than file requests, since some modules never rest. */
const PATIENCE_MS = { loading: 5000, playing: 1000 };

const now = () => Number(realNanoseconds()) / 1e6;
const isFileRequest = (/** @type {string} */ name) => /^(FSReq|CloseReq)/.test(name);

/** @type {(() => void) | undefined} */
let wakeWhenEmpty;
let isLoading = true;
let lastTimerDue = 0;
let knownFiles = 0;
let knownFileCalls = 0;

/** @param {() => void} giveUp For an empty event loop while the module itself is awaited. */
export function whenNothingIsLeft(giveUp) {
  process.on("beforeExit", () => (wakeWhenEmpty ?? giveUp)());
}

/** Waits a moment, and says whether the event loop ran empty. */
async function runsEmpty() {
  // The module's own listener would take an empty loop for the end of the process.
  const keepsAlive = process.listenerCount("beforeExit") > 1;
  const empty = new Promise((wake) => (wakeWhenEmpty = () => wake(true)));
  const isEmpty = await Promise.race([empty, sleep(LOOK_INTERVAL_MS, false, { ref: keepsAlive })]);
  wakeWhenEmpty = undefined;
  return isEmpty;
}

/** @param {number} patience In milliseconds. */
async function comeToRest(patience) {
  const deadline = now() + patience;
  let hasExplained = false;
  for (let restingLooks = 0; ; ) {
    const usage = process.cpuUsage();
    if (await runsEmpty()) break;
    const { user, system } = process.cpuUsage(usage);
    const resources = process.getActiveResourcesInfo();
    const usesFiles = resources.some(isFileRequest);
    const awaitsTimer = resources.includes("Timeout") && now() < lastTimerDue + LOOK_INTERVAL_MS;
    const computes = (user + system) / 1000 > RESTING_LOAD * LOOK_INTERVAL_MS;
    restingLooks = usesFiles || awaitsTimer || computes ? 0 : restingLooks + 1;
    if (restingLooks >= RESTING_LOOKS[resources.length ? "listed" : "unlisted"]) break;
    if (now() < deadline) continue;
    if (!usesFiles) break;
    if (!hasExplained) writeLog("the next request waits for the module's file reads to finish");
    hasExplained = true;
  }
  // Or else an empty loop would end the process as soon as the module is awaited.
  await turnOfEventLoop();
  knownFiles = filesRead();
}

// While the module loads, its short timers count as work.
interceptDelays((delay) => {
  const milliseconds = Number(delay ?? 0);
  if (isLoading && milliseconds <= LONGEST_AWAITED_TIMER_MS) {
    lastTimerDue = Math.max(lastTimerDue, now() + milliseconds);
  }
  return delay;
});

export async function finishLoading() {
  await comeToRest(PATIENCE_MS.loading);
  isLoading = false;
}

/** Whether the module has used files since its last move was finished. */
export function hasUsedFiles() {
  return fileCalls() > knownFileCalls;
}

/** @param {boolean} isFirst Many modules begin to load with their first move. */
export async function finishMove(isFirst) {
  await turnOfEventLoop();
  if (isFirst || filesRead() > knownFiles) {
    await comeToRest(PATIENCE_MS.playing);
  } else {
    while (process.getActiveResourcesInfo().some(isFileRequest)) await turnOfEventLoop();
  }
  knownFileCalls = fileCalls();
}
