// Logs the files that a player loads, reads and writes, and the relative paths that it misses.
// It is preloaded through NODE_OPTIONS, so it also runs in the player's workers and forks.
const fs = require("node:fs");
const nodeModule = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const { existsSync, openSync, writeSync } = fs;
const { O_WRONLY, O_RDWR } = fs.constants;
const workingFolder = process.cwd.bind(process);

/** @type {Record<"read" | "wrote" | "rewrote" | "missed", Set<string>>} */
const logged = { read: new Set(), wrote: new Set(), rewrote: new Set(), missed: new Set() };
/** Whether the player may have made absolute paths from relative ones. */
let hasUsedWorkingFolder = false;

/** @type {number | undefined} */
let logFile;
try {
  logFile = openSync(path.join(__dirname, "files.jsonl"), "a");
} catch {
  // A child of another user cannot, and must still run.
}

/**
 * @param {keyof typeof logged} event
 * @param {string} file
 */
function log(event, file) {
  if (logged[event].has(file) || logFile === undefined) return;
  logged[event].add(file);
  writeSync(logFile, `${JSON.stringify({ [event]: file })}\n`);
}

/**
 * A descriptor or a handle has none, since its file was seen when it was opened.
 * @param {any} file
 * @returns {string | undefined}
 */
function nameOf(file) {
  if (file?.protocol === "file:") return fileURLToPath(file);
  return typeof file === "string" || Buffer.isBuffer(file) ? String(file) : undefined;
}

/** @param {string} name */
function noteLookUp(name) {
  if (path.isAbsolute(name) && !hasUsedWorkingFolder) return;
  if (existsSync(name)) return;
  const relative = path.relative(workingFolder(), path.resolve(workingFolder(), name));
  if (!path.isAbsolute(name) || !relative.startsWith("..")) log("missed", relative);
}

/** @param {string} name */
function noteReading(name) {
  const file = path.resolve(workingFolder(), name);
  const isKnown = logged.read.has(file) || logged.wrote.has(file);
  if (isKnown || path.dirname(file) === __dirname) return;
  if (existsSync(file)) log("read", file);
  else noteLookUp(name);
}

/** @param {string} name */
function noteWriting(name) {
  const file = path.resolve(workingFolder(), name);
  log(logged.read.has(file) ? "rewrote" : "wrote", file);
}

/**
 * @param {string} name
 * @param {any} flags A number, a string such as "r+", or none.
 */
function noteOpening(name, flags) {
  const letters = typeof flags === "string" ? flags : "r";
  const isNumber = typeof flags === "number";
  const reads = isNumber ? !(flags & O_WRONLY) : /r|a.*\+/.test(letters);
  const writes = isNumber ? flags & (O_WRONLY | O_RDWR) : /[wa+]/.test(letters);
  if (reads) noteReading(name);
  if (writes) noteWriting(name);
}

/**
 * Has `note` see a path before each call of a function.
 * @param {any} owner
 * @param {string} name
 * @param {(name: string, next: any) => void} note It also gets the argument after the path.
 * @param {number} place That of the path among the arguments.
 */
function watch(owner, name, note, place = 0) {
  if (!owner[name]) return;
  owner[name] = new Proxy(owner[name], {
    apply(original, receiver, given) {
      const file = nameOf(given[place]);
      if (file) note(file, given[place + 1]);
      return Reflect.apply(original, receiver, given);
    },
  });
}

/** @type {[string[], (name: string, next: any) => void, number?][]} */
const FILE_FUNCTIONS = [
  [["open"], noteOpening],
  [["readFile", "openAsBlob", "copyFile"], noteReading],
  [["writeFile", "appendFile"], noteWriting],
  [["rename", "copyFile"], noteWriting, 1],
  [["exists", "access", "stat", "lstat", "realpath", "readdir", "opendir"], noteLookUp],
];
for (const [names, note, place] of FILE_FUNCTIONS) {
  for (const name of names) {
    watch(fs, name, note, place);
    watch(fs, `${name}Sync`, note, place);
    watch(fs.promises, name, note, place);
  }
}
watch(process, "dlopen", noteReading, 1);

process.cwd = () => {
  if (!hasUsedWorkingFolder) {
    const callers = String(new Error().stack).split("\n").slice(2);
    const caller = callers.find((line) => !line.includes("node:path:")) ?? "node:";
    hasUsedWorkingFolder = !caller.includes("node:");
  }
  return workingFolder();
};

// Versions without these hooks read every module through the functions above.
nodeModule["registerHooks"]?.({
  resolve(/** @type {string} */ name, /** @type {any} */ context, /** @type {Function} */ next) {
    const found = next(name, context);
    if (found.url.startsWith("file:")) noteReading(fileURLToPath(found.url));
    return found;
  },
});
nodeModule.syncBuiltinESMExports();

exports.filesRead = () => logged.read.size;
