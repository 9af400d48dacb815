//! Signals that end us without warning, and file systems without locks.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::external::{is_running, lab_with};
use crate::lab::{Lab, assert_has};

/// Far longer than anything here takes, so only a fault runs into it.
const PATIENCE: Duration = Duration::from_secs(60);
const PAUSE: Duration = Duration::from_millis(20);

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..PATIENCE.as_millis() / PAUSE.as_millis() {
        if condition() {
            return;
        }
        sleep(PAUSE);
    }
    panic!("it never happened");
}

#[test]
fn a_looping_player_ends_with_us_also_behind_a_wrapper() {
    for signal in [Signal::HUP, Signal::KILL] {
        let Some(lab) = lab_with("node") else { return };
        lab.write(
            "loop.cjs",
            "const { renameSync, writeFileSync } = require('node:fs');
            module.exports = () => {
              writeFileSync('pid.tmp', `${process.pid}`);
              renameSync('pid.tmp', 'pid');
              for (;;);
            };",
        );
        lab.write("wrapper.sh", "node -e 'require(\"./loop.cjs\")()'; true");
        for player in ["js:loop.cjs", "'cmd:sh wrapper.sh'"] {
            let mut command = lab.command(&format!("hint --player {player} --move-timeout 100"));
            let mut harness = command.stdout(Stdio::null()).spawn().unwrap();
            wait_until(|| lab.path("pid").exists());
            let player = lab.read("pid");
            assert!(is_running(&player));

            kill_process(Pid::from_child(&harness), signal).unwrap();
            if signal == Signal::HUP {
                // Under nohup the tests, and so the harness, ignore that signal.
                harness.kill().unwrap();
            }
            harness.wait().unwrap();
            wait_until(|| !is_running(&player));
            std::fs::remove_file(lab.path("pid")).unwrap();
        }
    }
}

#[test]
#[cfg(target_env = "gnu")]
fn without_locks_the_work_goes_on_with_a_warning() {
    let lab = Lab::new();
    lab.write(
        "no-locks.c",
        "#include <errno.h>\nint flock(int file, int how) { errno = ENOSYS; return -1; }",
    );
    // Rust itself links with this compiler.
    let compile = ["-shared", "-fPIC", "no-locks.c", "-o", "no-locks.so"];
    Lab::finish(0, lab.prepare("cc").args(compile));

    let mut unlocked = lab.command("run --games 10 --out unlocked");
    let warnings = Lab::finish(0, unlocked.env("LD_PRELOAD", "./no-locks.so")).err;
    assert_has(&warnings, &["cannot lock unlocked", "second writer"]);
    lab.ok("run --games 10 --out locked");
    lab.assert_same("unlocked", "locked");
}
