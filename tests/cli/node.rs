//! Whatever runs under plain Node.js runs as a player.

use crate::external::{example_from_the_guide, lab_with};
use crate::lab::{Lab, assert_has};

/// The body of a function that plays the first legal cell.
const FIRST: &str = "({ legal }) => legal[0]";

/// The game in which both sides take the first legal cell.
const FIRST_CELLS_GAME: &str = "1123141516";

/// The module must take the first legal cell, in both seats.
#[track_caller]
fn assert_plays(lab: &Lab, name: &str, source: &str, flags: &str) {
    lab.write(name, source.replace("FIRST", FIRST));
    let line = format!("run --south js:{name} --north js:{name} --games 3 --out run --force");
    let summary = lab.json(0, &format!("{line} {flags}"));
    assert_eq!(summary["reproducible"], true);
    assert_eq!(lab.moves("run")[0], FIRST_CELLS_GAME);
}

#[test]
fn a_module_may_touch_the_process() {
    let Some(lab) = lab_with("node") else { return };
    let imports = "import process from 'node:process';
        process.stdin.resume();
        export const chooseMove = FIRST;";
    assert_plays(&lab, "imports.mjs", imports, "--games 200");

    let guarded = "import { pathToFileURL } from 'node:url';
        if (import.meta.url === pathToFileURL(process.argv[1]).href) throw new Error('main');
        if (process.argv.length > 2 || process.execArgv.length) throw new Error('flags');
        export const chooseMove = FIRST;";
    assert_plays(&lab, "guarded.mjs", guarded, "");

    let old_style = "if (!module.parent || require.main === module) throw new Error('main');
        require('node:fs').fstatSync(process.stdin.fd);
        exports.chooseMove = FIRST;";
    assert_plays(&lab, "old-style.cjs", old_style, "");
}

#[test]
#[cfg(unix)]
fn standard_input_may_be_non_blocking() {
    let Some(lab) = lab_with("node") else { return };
    assert_plays(&lab, "ai.mjs", "export default FIRST;", "");
    // Loaded before the adapter, this gets the real stream.
    lab.write("preload.cjs", "process.stdin;");
    let mut run = lab.command("run --south js:ai.mjs --games 20");
    Lab::finish(0, run.env("NODE_OPTIONS", "--require ./preload.cjs"));
}

#[test]
fn a_default_export_plays() {
    let Some(lab) = lab_with("node") else { return };
    assert_plays(&lab, "default.mjs", "export default FIRST;", "");
    assert_plays(&lab, "default.cjs", "module.exports = FIRST;", "");
    assert_plays(&lab, "compiled.cjs", "exports.default = FIRST;", "");

    lab.write("other.mjs", format!("export const bestMove = {FIRST};"));
    let error = lab.exits(4, "hint --player js:other.mjs").err;
    assert_has(&error, &["It exports bestMove", "Add: export function"]);
}

#[test]
#[ignore = "slow"]
fn workers_and_forks_may_think_and_print() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "worker.mjs",
        "import { parentPort } from 'node:worker_threads';
        console.log('a worker');
        parentPort.on('message', ({ legal }) => parentPort.postMessage(legal[0]));",
    );
    let with_worker = "import { Worker } from 'node:worker_threads';
        import { once } from 'node:events';
        const worker = new Worker(new URL('./worker.mjs', import.meta.url));
        export default async (request) => {
          ({ ...request }).random(structuredClone({ request }));
          worker.postMessage(request);
          return (await once(worker, 'message'))[0];
        };";
    assert_plays(&lab, "with-worker.mjs", with_worker, "");

    lab.write(
        "fork.cjs",
        "process.on('message', (legal) => { console.log('a fork'); process.send(legal[0]); });",
    );
    let with_fork = "const { once } = require('node:events');
        const child = require('node:child_process').fork(require.resolve('./fork.cjs'));
        module.exports = async ({ legal }) => {
          child.send(legal);
          return (await once(child, 'message'))[0];
        };";
    assert_plays(&lab, "with-fork.cjs", with_fork, "");
}

#[test]
fn a_frozen_clock_stands_at_zero() {
    let Some(lab) = lab_with("node") else { return };
    let source = "import { performance as imported } from 'node:perf_hooks';
        import { hrtime } from 'node:process';
        export default ({ legal }) => {
          const dates = [Date.now(), new Date().getTime()];
          const timers = [performance.now(), imported.now(), ...hrtime(), process.uptime()];
          if ([...dates, ...timers].some((time) => time !== 0)) throw new Error('it runs');
          if (new Date().constructor !== Date) throw new Error('another Date');
          return legal[0];
        };";
    assert_plays(&lab, "clock.mjs", source, "--freeze-clock");
    assert_has(
        &lab.exits(4, "hint --player js:clock.mjs").err,
        &["it runs"],
    );
}

#[test]
fn an_error_after_a_flood_of_output_is_shown() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "flood.mjs",
        "export default () => { console.log('x'.repeat(300000)); throw new Error('at last'); };",
    );
    let error = lab.exits(4, "hint --player js:flood.mjs").err;
    assert_has(&error, &["Error: at last", "flood.mjs"]);
}

#[test]
fn typescript_plays_or_the_error_says_what_to_do() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "first.ts",
        "export const first = (cells: number[]): number => cells[0];",
    );
    let source = "import { first } from './first';
        export default ({ legal }: { legal: number[] }) => first(legal);";
    let mut ask_node = lab.prepare("node");
    ask_node.args(["--print", "Boolean(process.features.typescript)"]);
    if Lab::finish(0, &mut ask_node).out.trim() == "true" {
        assert_plays(&lab, "ai.ts", source, "");
        lab.write("package.json", r#"{ "type": "commonjs" }"#);
        assert_plays(&lab, "ai.ts", source, "");
        lab.write("ai.ts", format!("enum Seat {{ South }}\n{source}"));
    } else {
        lab.write("ai.ts", source);
    }
    let error = lab.exits(4, "hint --player js:ai.ts").err;
    assert_has(&error, &["cannot run this TypeScript", "npx --yes esbuild"]);
}

#[test]
#[ignore = "slow"]
fn the_guides_two_examples_are_one_player() {
    let (Some(lab), Some(_)) = (lab_with("node"), lab_with("python3")) else {
        return;
    };
    for (name, first_line) in [
        ("fullest.mjs", "// fullest.mjs"),
        ("fullest.py", "# fullest.py"),
    ] {
        lab.write(name, example_from_the_guide(first_line));
    }
    lab.ok("diff js:fullest.mjs 'cmd:python3 fullest.py' --games 10");
    lab.ok("check 'cmd:python3 fullest.py'");
}

#[test]
#[ignore = "waits for slow starts"]
fn starting_up_is_not_a_move() {
    let Some(lab) = lab_with("node") else { return };
    assert_plays(&lab, "instant.mjs", "export default FIRST;", "");
    lab.ok("run --south js:instant.mjs --games 64 --threads 32 --move-timeout 0.5");

    let slow_to_load = "await new Promise((done) => setTimeout(done, 3000)); export default FIRST;";
    lab.write("slow.mjs", slow_to_load.replace("FIRST", FIRST));
    lab.ok("run --south js:slow.mjs --games 1 --move-timeout 0.5");
}

#[test]
fn node_decides_what_is_an_es_module() {
    let Some(lab) = lab_with("node") else { return };
    lab.write("package.json", r#"{ "type": "commonjs" }"#);
    lab.write(
        "commented.js",
        format!("/*\nimport it like this\n*/ module.exports = {FIRST};"),
    );
    lab.write("rules.js", "const a=1;function f(){}export{a}");
    let minified = "\"use strict\"\n/**/import f from\"./commented.js\";import\"./rules.js\";export{f as default}";
    assert_plays(&lab, "minified.js", minified, "");
    assert_has(&lab.read("run/config.toml"), &["commented.js", "rules.js"]);
}

#[test]
fn a_reply_may_hold_big_integers() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "big.mjs",
        "export default ({ legal }) => ({ pit: 2n, scores: BigInt64Array.from(legal, BigInt) });",
    );
    let hint = lab.json(0, "hint --player js:big.mjs");
    assert!(hint["pit"] == 2 && hint["scores"][5] == 5.0);
}

/// `begin` starts work in the background that ends in `done`. Until then, it has a fallback.
const LOADING: &str = "
import fs from 'node:fs';
import zlib from 'node:zlib';
let isLoaded = false, moves = 0;
const done = () => (isLoaded = true);
const begin = () => { WORK };
if (!process.env.LAZY) begin();
export default ({ legal }) => {
  if (process.env.LAZY && moves++ === 0) begin();
  else if (!isLoaded) throw new Error('the fallback');
  return legal[0];
};";

#[test]
#[ignore = "slow"]
fn background_work_ends_before_the_next_request() {
    let Some(lab) = lab_with("node") else { return };
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packed, &[7; 10 << 20]).unwrap();
    lab.write("weights.gz", packed.finish().unwrap());
    lab.write("weights.bin", vec![7; 10 << 20]);
    let unpacking =
        "fs.createReadStream('weights.gz').pipe(zlib.createGunzip()).resume().on('end', done)";
    for work in [
        "fs.promises.readFile('weights.bin').then(done)",
        "fs.createReadStream('weights.bin').resume().on('end', done); setInterval(() => {}, 5000)",
        unpacking,
        "WebAssembly.instantiate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(done)",
    ] {
        lab.write("ai.mjs", LOADING.replace("WORK", work));
        lab.ok("hint --player js:ai.mjs");
        let mut lazy = lab.command("play --level js:ai.mjs --seat north");
        lab.write("typed.txt", "1 2 3 4 5 6 quit");
        lazy.stdin(std::fs::File::open(lab.path("typed.txt")).unwrap());
        Lab::finish(0, lazy.env("LAZY", "1"));
    }
    for timer in ["setTimeout", "setInterval"] {
        let delayed = format!("{timer}(() => isLoaded || {unpacking}, 300)");
        lab.write("ai.mjs", LOADING.replace("WORK", &delayed));
        lab.ok("hint --player js:ai.mjs");
    }
}
