"""What the npm package adds to the binary: its launcher and its types."""

import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from trial import require, require_in, run

LAUNCHER = "node_modules/kalah-lab/kalah-lab.cjs"
TELLING_PLAYER = """
exports.chooseMove = (request) => {
  require("node:fs").writeFileSync(process.env.TELL, JSON.stringify({ node: process.execPath, request }));
  return request.legal[0];
};
"""


def check_arguments_and_streams(game: Path) -> None:
    odd = "two  words & $HOME"
    require_in(run(game, "node", LAUNCHER, "run", "--south", odd, exits=2), odd)
    dialogue = run(game, "node", LAUNCHER, "play", "--log", "../typed.csv", typed="3\nq\n")
    require_in(dialogue, "sows 4 from pit 3")


def check_signal(game: Path, sent: signal.Signals, ending: int) -> None:
    out = game.parent / sent.name
    endless = ["run", "--south", "hard", "--opening-plies", "6", "--games", "1000000", "--out", str(out)]
    with subprocess.Popen(["node", LAUNCHER, *endless], cwd=game, stderr=subprocess.PIPE, text=True) as launcher:
        while launcher.poll() is None and not (out / "config.toml").exists():
            time.sleep(0.01)
        launcher.send_signal(sent)
        _, printed = launcher.communicate(timeout=60)
    require(launcher.returncode == ending, f"{sent.name} gave {launcher.returncode}, not {ending}")
    require_in(printed, "--resume")


def check_own_node_and_types(game: Path) -> None:
    (game / "telling.cjs").write_text(TELLING_PLAYER, encoding="utf-8")
    told_file = game.parent / "told.json"
    node = run(game, "node", "--print", "process.execPath").strip()
    run(game, node, LAUNCHER, "hint", "--player", "js:telling.cjs", PATH="", TELL=str(told_file))
    told = json.loads(told_file.read_text(encoding="utf-8"))
    require(told["node"] == node, f"the player ran on {told['node']}")

    # TypeScript refuses a literal with a key too many, or one too few.
    literal = json.dumps(told["request"]).replace("{", "{ random: Math.random, ", 1)
    source = f"""
        import type {{ ChooseMove, Request }} from "kalah-lab";
        export const request: Request = {literal};
        export const good: ChooseMove = async ({{ own }}) => ({{ pit: own.length, depth: 3 }});
        // @ts-expect-error It has no move.
        export const bad: ChooseMove = () => ({{ depth: 3 }});
    """
    (game / "typed.ts").write_text(source, encoding="utf-8")
    run(game, "npm", "install", "--no-save", "typescript@5")
    run(game, "node", "node_modules/typescript/bin/tsc", "--strict", "--noEmit", "--module", "nodenext", "typed.ts")


def check_missing_binary(game: Path) -> None:
    elsewhere = f"Object.defineProperty(process, 'arch', {{ value: 'mips' }}); require('./{LAUNCHER}')"
    require_in(run(game, "node", "--eval", elsewhere, exits=4), "-mips, only for linux-x64")
    shutil.rmtree(game / "node_modules" / "@kalah-lab")
    require_in(run(game, "node", LAUNCHER, "--version", exits=4), "is not installed")


def check_launcher(game: Path) -> None:
    check_arguments_and_streams(game)
    if sys.platform != "win32":
        check_signal(game, signal.SIGTERM, 130)
        check_signal(game, signal.SIGINT, -signal.SIGINT)
    check_own_node_and_types(game)
    check_missing_binary(game)
