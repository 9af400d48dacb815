// Hooks that load a script as an ES module although its package is CommonJS. They serve both
// kinds of registration: that in the same thread, and the older one that gives promises.
import { readFileSync } from "node:fs";
import nodeModule from "node:module";
import { compileFunction } from "node:vm";

const IMPORTED_SCRIPT = /^file:[^?]*\.m?[jt]s$/;
/** The imports of the first attempt are cached under their plain addresses, with their errors. */
const SECOND_ATTEMPT = "?module";

/**
 * @param {string} name
 * @param {any} context
 * @param {Function} next
 */
export function resolve(name, context, next) {
  const isRequired = [...context.conditions].includes("require");
  const marked = (/** @type {any} */ found) =>
    IMPORTED_SCRIPT.test(found.url) && !isRequired
      ? { ...found, url: found.url + SECOND_ATTEMPT }
      : found;
  const found = next(name, context);
  return found.then ? found.then(marked) : marked(found);
}

/** @param {string} source */
function compilesAsCommonJs(source) {
  try {
    compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"]);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} url
 * @param {any} context
 * @param {Function} next
 */
export function load(url, context, next) {
  const isTypeScript = url.endsWith(`.ts${SECOND_ATTEMPT}`);
  const mayBeEither = isTypeScript || url.endsWith(`.js${SECOND_ATTEMPT}`);
  if (!mayBeEither || context.format?.startsWith("module")) return next(url, context);
  let source = readFileSync(new URL(url), "utf8");
  if (isTypeScript) {
    if (!process.features["typescript"]) return next(url, context);
    source = nodeModule["stripTypeScriptTypes"](source);
  }
  if (compilesAsCommonJs(source)) return next(url, context);
  return { format: "module", source, shortCircuit: true };
}
