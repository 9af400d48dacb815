// From the module's path to its function.
import { readFileSync } from "node:fs";
import nodeModule from "node:module";
import { pathToFileURL } from "node:url";

const MODULE_WORD = /\b(export|import|await)\b/;
const TYPESCRIPT_FILE = /\.[cm]?tsx?\b/;

/** @type {Function | undefined} From Node.js 22.15 on. */
const registerHooks = nodeModule["registerHooks"];

/** TypeScript projects leave out an import's ending, or write .js for .ts. */
function resolveAsTypeScriptDoes() {
  // Versions that lack the hooks cannot run TypeScript anyway.
  registerHooks?.({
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

/** Where Node.js cannot tell a file's format from its syntax, or the package says CommonJS. */
async function loadScriptsByTheirSyntax() {
  const hooks = new URL("module-format.mjs", import.meta.url).href;
  if (registerHooks) {
    const { resolve, load } = await import(hooks);
    registerHooks({ resolve, load });
  } else {
    nodeModule.register(hooks);
  }
}

/** @param {string} modulePath */
async function importModule(modulePath) {
  const source = readFileSync(modulePath, "utf8");
  if (TYPESCRIPT_FILE.test(`${modulePath} ${source}`)) resolveAsTypeScriptDoes();
  // Imported, a CommonJS module has no parent, and by that old test takes itself for the main one.
  if (/\.c?js$/.test(modulePath) && /!\s*module\.parent\b/.test(source)) {
    return { default: nodeModule.createRequire(import.meta.url)(modulePath) };
  }
  const url = pathToFileURL(modulePath).href;
  try {
    return await import(url);
  } catch (error) {
    const mayBeModule = error instanceof SyntaxError && MODULE_WORD.test(error.message);
    if (!mayBeModule || !(registerHooks || nodeModule.register)) throw error;
    await loadScriptsByTheirSyntax();
    return import(url);
  }
}

/**
 * @param {string} modulePath
 * @returns {Promise<(request: object) => any>}
 */
export async function loadPlayer(modulePath) {
  const exported = await importModule(modulePath);
  // A compiler's CommonJS has its default export one level down.
  // A plain script, such as our player.js, can export nothing in a package of ES modules.
  for (const owner of [exported, exported.default, exported.default?.default, globalThis["kalahPlayer"]]) {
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

/**
 * What to do, if an error in loading comes from TypeScript that Node.js cannot run.
 * @param {string} modulePath
 * @param {any} error
 */
export function typeScriptRemedy(modulePath, error) {
  const loadingCode = /EXTENSION|NOT_FOUND|TYPE_?S|DIR_IMPORT/;
  const isAboutLoading = error instanceof SyntaxError || loadingCode.test(error?.code);
  if (!isAboutLoading || !TYPESCRIPT_FILE.test(`${modulePath} ${error.stack}`)) return undefined;
  const [reason] = error.message.split("\n");
  const bundleFlags = "--bundle --format=esm --platform=node --outfile=bundle.mjs";
  return (
    `${reason}\nNode.js ${process.versions.node} cannot run this TypeScript. ` +
    "From 22.18 on, Node.js runs it unless it has enums, path aliases, " +
    `or imports a type without saying "import type". ` +
    "Any version runs a bundle, so play js:bundle.mjs, and make it again after each edit:\n" +
    `  npx --yes esbuild ${JSON.stringify(modulePath)} ${bundleFlags}`
  );
}
