// Serves a module's chooseMove over the player protocol.
// Arguments: the clock, as setClock takes it, and the module's path.
import { syncBuiltinESMExports } from "node:module";

import { finishLoading, finishMove, whenNothingIsLeft } from "./background.mjs";
import { letRequestsBeCloned, random, restartRandom } from "./chance.mjs";
import { beginMove, clockReads, hasStartedWorker, setClock } from "./clock.mjs";
import { loadPlayer, typeScriptRemedy } from "./loading.mjs";
import {
  keepChildrenFromProtocol,
  requestLines,
  takeOverStreams,
  writeLog,
  writeReply,
} from "./streams.mjs";

const [clock, modulePath] = process.argv.splice(2);

/**
 * A typed array would be written as an object.
 * @param {any} cells
 */
function asList(cells) {
  return ArrayBuffer.isView(cells) ? Array.from(/** @type {any} */ (cells)) : cells;
}

/**
 * An answer is a cell, or an object with a move or a pit, and perhaps what follows from it.
 * @param {any} answer
 * @returns {Record<string, unknown>}
 */
function replyFields(answer) {
  if (answer?.move === undefined && answer?.pit === undefined) return { move: answer ?? null };
  return {
    move: answer.move,
    pit: answer.pit,
    board: answer.board?.[Symbol.iterator] ? [...answer.board] : answer.board || undefined,
    own: asList(answer.own),
    other: asList(answer.other),
    own_store: answer.ownStore ?? answer.own_store,
    other_store: answer.otherStore ?? answer.other_store,
    extra_turn: answer.extraTurn ?? answer.extra_turn,
    scores: asList(answer.scores),
    depth: answer.depth,
  };
}

/**
 * @param {number} id
 * @param {any} answer
 */
function reply(id, answer) {
  const fields = replyFields(answer);
  fields.id = id;
  if (clockReads() > 0) fields.clock_reads = clockReads();
  if (hasStartedWorker()) fields.has_worker = true;
  writeReply(asJson(fields));
}

/** @param {object} fields */
function asJson(fields) {
  try {
    return JSON.stringify(fields);
  } catch {
    // JSON has no BigInt. Looking at every value would slow all other players down.
    return JSON.stringify(fields, (_, it) => (typeof it === "bigint" ? Number(it) : it));
  }
}

/** @param {any} request */
function playersRequest(request) {
  request.ownStore = request.own_store;
  request.otherStore = request.other_store;
  const { rules } = request;
  rules.emptyCapture = rules.empty_capture;
  rules.noCapture = rules.no_capture;
  rules.skipOrigin = rules.skip_origin;
  rules.stopAtMajority = rules.stop_at_majority;
  request.random = random;
  return request;
}

/** @param {(request: object) => any} chooseMove */
async function serve(chooseMove) {
  await finishLoading();
  for (const line of requestLines()) {
    const request = JSON.parse(line);
    const { id, draws } = request;
    restartRandom([...draws]);
    beginMove();
    const answer = chooseMove(playersRequest(request));
    reply(id, answer?.then ? await answer : answer);
    await finishMove(id === 1);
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
