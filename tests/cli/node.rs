//! Whatever runs under plain Node.js runs as a player.

use crate::external::{example_from_the_guide, lab_with};
use crate::lab::{Lab, assert_has};

/// The body of a function that plays the first legal cell.
const FIRST: &str = "({ legal }) => legal[0]";

/// Plays the module against one that plainly takes the first legal cell.
#[track_caller]
fn assert_plays(lab: &Lab, name: &str, source: &str, flags: &str) {
    lab.write("plain.cjs", format!("exports.chooseMove = {FIRST};"));
    lab.write(name, source.replace("FIRST", FIRST));
    lab.ok(&format!("diff js:plain.cjs js:{name} --games 6 {flags}"));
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
fn workers_and_forks_may_think_and_print() {
    let Some(lab) = lab_with("node") else { return };
    lab.write(
        "worker.mjs",
        "import { parentPort } from 'node:worker_threads';
        console.log('a worker');
        parentPort.on('message', (legal) => parentPort.postMessage(legal[0]));",
    );
    let with_worker = "import { Worker } from 'node:worker_threads';
        import { once } from 'node:events';
        const worker = new Worker(new URL('./worker.mjs', import.meta.url));
        export default async ({ legal }) => {
          worker.postMessage(legal);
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
        lab.write("ai.ts", format!("enum Seat {{ South }}\n{source}"));
    } else {
        lab.write("ai.ts", source);
    }
    let error = lab.exits(4, "hint --player js:ai.ts").err;
    assert_has(&error, &["cannot run this TypeScript", "npx --yes esbuild"]);
}

#[test]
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
fn starting_up_is_not_a_move() {
    let Some(lab) = lab_with("node") else { return };
    assert_plays(&lab, "instant.mjs", "export default FIRST;", "");
    lab.ok("run --south js:instant.mjs --games 64 --threads 32 --move-timeout 0.5");

    let slow_to_load = "await new Promise((done) => setTimeout(done, 3000)); export default FIRST;";
    lab.write("slow.mjs", slow_to_load.replace("FIRST", FIRST));
    lab.ok("run --south js:slow.mjs --games 1 --move-timeout 0.5");
}
