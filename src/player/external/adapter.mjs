// Serves a module's chooseMove over the player protocol.
// Arguments: the clock ("running", "frozen" or "racing"), and the module's path.
import childProcess from "node:child_process";
import { openSync, readFileSync, readSync, writeSync } from "node:fs";
import nodeModule from "node:module";
import { devNull } from "node:os";
import { PassThrough, Writable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { setImmediate as turnOfEventLoop } from "node:timers/promises";
import { pathToFileURL } from "node:url";

const [clock, modulePath] = process.argv.splice(2);
const moduleSource = readFileSync(modulePath, "utf8");

// ---- Standard input and output belong to the protocol.

const REQUESTS = 0;
const REPLIES = 1;
const LOG = 2;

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
function* requestLines() {
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder();
  let pending = "";
  for (let length = readSome(buffer); length > 0; length = readSome(buffer)) {
    const lines = (pending + decoder.write(buffer.subarray(0, length))).split("\n");
    pending = lines.pop();
    yield* lines;
  }
}

/** Gives the module streams of its own. */
function takeOverStreams() {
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

function keepChildrenFromProtocol() {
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

// ---- Chance: this move's draws, then mulberry32 seeded by all of them.

/** @type {number[]} */
let draws = [];
let taken = 0;
let state = 0;

function random() {
  if (taken < draws.length) return draws[taken++];
  state = (state + 0x6d2b79f5) | 0;
  let t = Math.imul(state ^ (state >>> 15), state | 1);
  t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
  return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
}

/** @param {number[]} given */
function restartRandom(given) {
  draws = given;
  taken = 0;
  state = 0;
  for (const draw of draws) state = (Math.imul(state, 31) + draw * 2 ** 32) | 0;
}

// ---- Time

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
}

function setClock() {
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

// ---- Loading the module

const TYPESCRIPT_FILE = /\.[cm]?tsx?\b/;

/** TypeScript projects leave out an import's ending, or write .js for .ts. */
function resolveAsTypeScriptDoes() {
  // Versions that lack the hooks cannot run TypeScript anyway.
  /** @type {any} */ (nodeModule).registerHooks?.({
    resolve(/** @type {string} */ name, /** @type {any} */ context, /** @type {Function} */ next) {
      const isWithinTypeScript = name.startsWith(".") && TYPESCRIPT_FILE.test(context.parentURL);
      if (!isWithinTypeScript) return next(name, context);
      for (const spelling of [name, `${name}.ts`, `${name}/index.ts`, name.replace(/js$/, "ts")]) {
        try {
          return next(spelling, context);
        } catch {
          // If none is there, the error below names what was asked for.
        }
      }
      return next(name, context);
    },
  });
}

/** Before version 22, Node.js takes any .js file outside an ES package for CommonJS. */
function loadScriptsAsModules() {
  const moduleSyntax = /(^|;)\s*(import[\s{*"']|export[\s{*])/m;
  const asModule = `{ format: "module", source, shortCircuit: true }`;
  const hooks = `
    import { readFileSync } from "node:fs";
    export function load(url, context, next) {
      const source = /^file:.*\\.js(\\?|$)/.test(url) ? readFileSync(new URL(url), "utf8") : "";
      return ${moduleSyntax}.test(source) ? ${asModule} : next(url, context);
    }`;
  nodeModule.register(`data:text/javascript,${encodeURIComponent(hooks)}`);
}

/** @param {any} error */
function isTypeScriptTrouble(error) {
  const loadingCode = /EXTENSION|NOT_FOUND|TYPE_?S|DIR_IMPORT/;
  const isAboutLoading = error instanceof SyntaxError || loadingCode.test(error?.code);
  return isAboutLoading && TYPESCRIPT_FILE.test(`${modulePath} ${error.stack}`);
}

async function importModule() {
  const url = pathToFileURL(modulePath).href;
  // Imported, a CommonJS module has no parent, and by that old test takes itself for the main one.
  if (/\.c?js$/.test(modulePath) && /!\s*module\.parent\b/.test(moduleSource)) {
    return { default: nodeModule.createRequire(import.meta.url)(modulePath) };
  }
  try {
    return await import(url);
  } catch (error) {
    const mayBeModule = error instanceof SyntaxError && /\b(export|import)\b/.test(error.message);
    if (!mayBeModule || isTypeScriptTrouble(error) || !nodeModule.register) throw error;
    loadScriptsAsModules();
    return import(`${url}?module`);
  }
}

/** @returns {Promise<(request: object) => any>} */
async function loadPlayer() {
  const exported = await importModule();
  // A compiler's CommonJS has its default export one level down.
  for (const owner of [exported, exported.default, exported.default?.default]) {
    if (typeof owner?.chooseMove === "function") return (request) => owner.chooseMove(request);
  }
  for (const candidate of [exported.default, exported.default?.default]) {
    if (typeof candidate === "function") return candidate;
  }
  const keys = Object.keys({ ...exported.default, ...exported });
  const names = keys.filter((name) => !/^(default|module\.exports)$/.test(name));
  throw new Error(
    `${modulePath} exports no function chooseMove, and no default function. It exports ` +
      `${names.join(", ") || "nothing"}. Add: export function chooseMove({ own, other }) { ... }`,
  );
}

// ---- Serving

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
  };
}

/**
 * @param {number} id
 * @param {any} answer
 */
function reply(id, answer) {
  const fields = replyFields(answer);
  fields.id = id;
  if (hasReadClock) fields.read_clock = true;
  writeAll(REPLIES, Buffer.from(`${JSON.stringify(fields)}\n`));
}

/** @param {any} request */
function playersRequest(request) {
  const { board, turn, legal, own, other, own_store, other_store, params, rules } = request;
  rules.emptyCapture = rules.empty_capture;
  return {
    board,
    turn,
    legal,
    own,
    other,
    own_store,
    other_store,
    ownStore: own_store,
    otherStore: other_store,
    random,
    params,
    rules,
  };
}

/** Lets the module's timers and its workers' output through, without costing every move. */
const MOVES_PER_PAUSE = 32;

/** @param {(request: object) => any} chooseMove */
async function serve(chooseMove) {
  for (const line of requestLines()) {
    const request = JSON.parse(line);
    restartRandom(request.draws);
    hasReadClock = false;
    const answer = chooseMove(playersRequest(request));
    reply(request.id, answer?.then ? await answer : answer);
    if (request.id % MOVES_PER_PAUSE === 0) await turnOfEventLoop();
  }
  process.exit(0);
}

/**
 * Not through the console, which the module may have silenced.
 * @param {string} message
 */
function exitWith(message) {
  writeAll(LOG, Buffer.from(`\n${message}\n`));
  process.exit(1);
}

/** @param {any} error */
function fail(error) {
  const isTheUsers = (/** @type {string} */ line) =>
    !/^ +at /.test(line) || !(line.includes("node:") || line.includes(import.meta.url));
  const lines = String(error?.stack ?? error).split("\n");
  exitWith(lines.filter(isTheUsers).join("\n"));
}

/** @param {any} error */
function failToLoad(error) {
  if (isTypeScriptTrouble(error)) {
    const [reason] = error.message.split("\n");
    const bundleFlags = "--bundle --format=esm --platform=node --outfile=bundle.mjs";
    exitWith(
      `${reason}\nNode.js ${process.versions.node} cannot run this TypeScript. ` +
        "From 22.18 on, Node.js runs it unless it has enums, path aliases, " +
        `or imports a type without saying "import type". ` +
        "Any version runs a bundle, so play js:bundle.mjs, and make it again after each edit:\n" +
        `  npx --yes esbuild ${JSON.stringify(modulePath)} ${bundleFlags}`,
    );
  }
  // Only Node.js's own report of a syntax error shows its place.
  if (error instanceof SyntaxError) throw error;
  fail(error);
}

takeOverStreams();
keepChildrenFromProtocol();
Math.random = random;
setClock();
// Lets `import { hrtime } from "node:process"` and its like see all that.
nodeModule.syncBuiltinESMExports();
// Hooks change how all modules load, so only a player that mentions TypeScript gets them.
if (TYPESCRIPT_FILE.test(`${modulePath} ${moduleSource}`)) resolveAsTypeScriptDoes();

let awaited = "the module waits for something as it loads, such as input, which never comes";
process.on("beforeExit", () => exitWith(awaited));
loadPlayer().then((chooseMove) => {
  awaited = "chooseMove returned a promise that never settles";
  serve(chooseMove).catch(fail);
}, failToLoad);
