// Serves a module's chooseMove over the player protocol.
// Arguments: "frozen" or "running", and the module's path.
import { readSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { StringDecoder } from "node:string_decoder";
import { pathToFileURL } from "node:url";

const [clock, modulePath] = process.argv.slice(-2);
// The module must not think that it was started as a script.
process.argv.length = 1;

// Standard output belongs to the protocol.
Object.defineProperty(process, "stdout", { get: () => process.stderr });

// This move's draws, then mulberry32 seeded by all of them.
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
Math.random = random;

function restartRandom(given) {
  draws = given;
  taken = 0;
  state = 0;
  for (const draw of draws) state = (Math.imul(state, 31) + draw * 2 ** 32) | 0;
}

if (clock === "frozen") {
  const now = () => 0;
  Date.now = performance.now = process.uptime = now;
  Object.assign(process, { hrtime: Object.assign(() => [0, 0], { bigint: () => 0n }) });
  globalThis.Date = new Proxy(Date, {
    apply: (RealDate) => new RealDate(0).toString(),
    construct: (RealDate, given, derived) =>
      Reflect.construct(RealDate, given.length ? given : [0], derived),
  });
}

async function load() {
  try {
    return await import(pathToFileURL(modulePath).href);
  } catch (error) {
    // Before version 22, Node.js takes any .js file outside an ES package for CommonJS.
    if (!(error instanceof SyntaxError) || !/\b(export|import)\b/.test(error.message)) throw error;
    const { register } = createRequire(modulePath)("node:module");
    if (!register) throw error;
    const moduleSyntax = /(^|;)\s*(import[\s{*"']|export[\s{*])/m;
    const asModule = `{ format: "module", source, shortCircuit: true }`;
    const hooks = `
      import { readFileSync } from "node:fs";
      export function load(url, context, next) {
        const source = /^file:.*\\.js(\\?|$)/.test(url) ? readFileSync(new URL(url), "utf8") : "";
        return ${moduleSyntax}.test(source) ? ${asModule} : next(url, context);
      }`;
    register(`data:text/javascript,${encodeURIComponent(hooks)}`);
    return import(`${pathToFileURL(modulePath).href}?module`);
  }
}

// Blocking reads answer faster than the event loop's streams.
function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  const decoder = new StringDecoder();
  let pending = "";
  for (let count; (count = readSync(0, buffer)) > 0; ) {
    const lines = (pending + decoder.write(buffer.subarray(0, count))).split("\n");
    pending = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

// An answer is a cell, or an object with a move and perhaps the board after it.
function replyFor(id, answer) {
  if (answer?.move === undefined) return { id, move: answer ?? null };
  return { id, move: answer.move, board: answer.board && [...answer.board] };
}

async function serve() {
  const exported = await load();
  const owner = exported.chooseMove ? exported : exported.default;
  if (typeof owner?.chooseMove !== "function") {
    throw new Error(`${modulePath} exports no function chooseMove`);
  }

  for (const { id, board, turn, legal, params, rules, draws: given } of requests()) {
    restartRandom(given);
    rules.emptyCapture = rules.empty_capture;
    let answer = owner.chooseMove({ board, turn, legal, random, params, rules });
    if (answer?.then) answer = await answer;
    writeSync(1, `${JSON.stringify(replyFor(id, answer))}\n`);
  }
}

let served = false;
process.on("beforeExit", () => {
  if (!served) console.error("chooseMove returned a promise that never settles");
  served = true;
});
serve().then(
  () => process.exit(0),
  (error) => {
    const framesNotTheUsers = /\n +at .*(node:internal|\[eval\d*\]).*/g;
    console.error(error?.stack?.replace(framesNotTheUsers, "") ?? error);
    process.exit(1);
  },
);
