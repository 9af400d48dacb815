// Logs the files that a player loads, reads and writes, and the relative paths that it misses.
// It is preloaded through NODE_OPTIONS, so it also runs in the player's workers and forks.
const fs = require("node:fs");
const nodeModule = require("node:module");
const path = require("node:path");
const { fileURLToPath } = require("node:url");

const { existsSync, openSync, statSync, writeSync } = fs;
const { O_WRONLY, O_RDWR } = fs.constants;
const workingFolder = process.cwd.bind(process);

/** For each event, the files that it was logged for, each with its version then. */
const logged = {
  read: new Map(),
  wrote: new Map(),
  mayRewrite: new Map(),
  rewrote: new Map(),
  missed: new Map(),
};
/** Whether the player may have made absolute paths from relative ones. */
let hasUsedWorkingFolder = false;
let fileCalls = 0;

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
 * @param {string} version
 */
function log(event, file, version = "") {
  if (logged[event].get(file) === version || logFile === undefined) return;
  logged[event].set(file, version);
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
  if (logged.wrote.has(file) || path.dirname(file) === __dirname) return;
  let status;
  try {
    status = statSync(file);
  } catch {
    noteLookUp(name);
    return;
  }
  // Logged again after an edit, which might be undone before the end.
  log("read", file, status.isFile() ? `${status.mtimeMs} ${status.size}` : "");
}

/** @param {string} name A module's, which may lack its ending. */
function noteRequiring(name) {
  const spellings = ["", ".js", ".json"].map((ending) => name + ending);
  if (path.isAbsolute(name) && !spellings.some(existsSync)) spellings.forEach(noteLookUp);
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
  const reads = isNumber ? !(flags & O_WRONLY) : letters.includes("r");
  const writes = isNumber ? flags & (O_WRONLY | O_RDWR) : /[wa+]/.test(letters);
  if (reads) noteReading(name);
  if (reads && writes) log("mayRewrite", path.resolve(workingFolder(), name));
  else if (writes) noteWriting(name);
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
      fileCalls++;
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

watch(nodeModule.prototype, "require", noteRequiring);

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
exports.fileCalls = () => fileCalls;
