// Serves a module's chooseMove over the player protocol.
// Arguments: the clock, as setClock takes it, and the module's path.
import { syncBuiltinESMExports } from "node:module";

import { finishLoading, finishMove, hasUsedFiles, whenNothingIsLeft } from "./background.mjs";
import { letRequestsBeCloned, random, restartRandom } from "./chance.mjs";
import { beginMove, realMilliseconds, setClock } from "./clock.mjs";
import { loadPlayer, typeScriptRemedy } from "./loading.mjs";
import { addBriefReply, addReply, sendReplies } from "./replies.mjs";
import { frameReader } from "./requests.mjs";
import { incomingFrames, keepChildrenFromProtocol, takeOverStreams, writeLog } from "./streams.mjs";

/** Replies are sent together, but none waits much longer than this, since each has a deadline. */
const LONGEST_DELAY_MS = 10;

const [clock, modulePath] = process.argv.splice(2);

/**
 * @param {{ mayBeBrief: boolean, requests: Iterable<any> }} frame
 * @param {(request: object) => any} chooseMove
 */
async function answerAll({ mayBeBrief, requests }, chooseMove) {
  let began = realMilliseconds();
  let lastSent = began;
  let isFinished = false;
  for (const request of requests) {
    const { id, draws } = request;
    restartRandom(draws.slice());
    beginMove();
    let answer = chooseMove(request);
    if (answer?.then) answer = await answer;
    const ended = realMilliseconds();
    const nanoseconds = Math.round((ended - began) * 1e6);
    const isAdded = mayBeBrief && addBriefReply(answer, nanoseconds);
    if (!isAdded) addReply(id, answer, nanoseconds);
    began = ended;

    const isFirst = id === 1;
    isFinished = isFirst || hasUsedFiles() || ended - lastSent > LONGEST_DELAY_MS;
    if (isFinished) {
      await sendAndFinish(isFirst);
      began = lastSent = realMilliseconds();
    }
  }
  if (!isFinished) await sendAndFinish(false);
}

/** @param {boolean} isFirst */
function sendAndFinish(isFirst) {
  sendReplies();
  return finishMove(isFirst);
}

/** @param {(request: object) => any} chooseMove */
async function serve(chooseMove) {
  await finishLoading();
  // So that a crash is blamed on the right request.
  process.on("exit", sendReplies);
  let readFrame;
  for (const frame of incomingFrames()) {
    if (readFrame) await answerAll(readFrame(frame), chooseMove);
    else readFrame = frameReader(frame);
  }
  process.exit(0);
}

/** @param {string} message */
function exitWith(message) {
  writeLog(message);
  process.exit(1);
}

/** @param {any} error */
function fail(error) {
  const ownFolder = new URL(".", import.meta.url).href;
  const isOurs = (/** @type {string} */ line) =>
    /^ +at /.test(line) && ["node:", ownFolder, "watch-files"].some((part) => line.includes(part));
  const lines = String(error?.stack ?? error).split("\n");
  exitWith(lines.filter((line) => !isOurs(line)).join("\n"));
}

/** @param {any} error */
function failToLoad(error) {
  const remedy = typeScriptRemedy(modulePath, error);
  if (remedy) exitWith(remedy);
  // Only Node.js's own report of a syntax error shows its place.
  if (error instanceof SyntaxError) throw error;
  fail(error);
}

takeOverStreams();
keepChildrenFromProtocol();
Math.random = random;
letRequestsBeCloned();
setClock(clock);
// Lets `import { hrtime } from "node:process"` and its like see all that.
syncBuiltinESMExports();

let awaited = "the module waits for something as it loads, such as input, which never comes";
whenNothingIsLeft(() => exitWith(awaited));
loadPlayer(modulePath).then((chooseMove) => {
  awaited = "chooseMove returned a promise that never settles";
  serve(chooseMove).catch(fail);
}, failToLoad);
