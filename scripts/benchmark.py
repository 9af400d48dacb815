"""Measures the tables of docs/performance.md, as whole commands of a release build.

    python3 scripts/benchmark.py [speed] [external] [scale] [--rounds 3]

The two sides of a ratio run back to back in each round, and the median round is shown. The
OpenSpiel row needs `pip install open_spiel`.
"""

import argparse
import importlib.util
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parent
BINARY = Path(os.environ.get("KALAH_LAB", SCRIPTS.parent / "target/release/kalah-lab")).resolve()

OPEN_SPIEL = """
import random, sys, pyspiel
game = pyspiel.load_game("mancala")
for _ in range(int(sys.argv[1])):
    state = game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
"""


@dataclass
class Usage:
    seconds: float
    megabytes: float


def measure(*command: str | Path) -> Usage:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr is not None
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command} failed:\n{errors}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Usage(time.perf_counter() - started, kilobytes / 1024)


Rate = Callable[[], float]


def ours(games: int, flags: str, *players: str) -> Rate:
    def rate() -> float:
        shutil.rmtree("run", ignore_errors=True)
        command = f"run --out run --games {games} {flags}".split()
        return games / measure(BINARY, *command, *players).seconds

    return rate


def reference(games: int, player: str) -> Rate:
    flags = f"--games {games} --south {player} --north {player}".split()
    return lambda: games / measure("node", SCRIPTS / "stone-pits.mjs", *flags).seconds


def open_spiel(games: int) -> Rate:
    return lambda: games / measure(sys.executable, "-c", OPEN_SPIEL, str(games)).seconds


def compare(name: str, rate: Rate, baseline: Rate, rounds: int) -> None:
    pairs = sorted(((rate(), baseline()) for _ in range(rounds)), key=lambda p: p[0] / p[1])
    ratios = [first / second for first, second in pairs]
    median = statistics.median_low(ratios)
    first, second = pairs[ratios.index(median)]
    spread = f"{ratios[0]:,.2f} to {ratios[-1]:,.2f}"
    print(f"| {name} | {first:,.2f} | {second:,.2f} | {median:,.2f} | {spread} |", flush=True)


def ratio_header() -> None:
    print("\n| Work | Games/s | Baseline | Ratio | Range |\n|---|---:|---:|---:|---:|")


def speed(rounds: int) -> None:
    quiet, page = "--events none", "--rng mulberry32"
    one, two = f"{quiet} --threads 1", f"{quiet} --threads 2"
    uncached, medium = f"{page} --cache-mb 0", reference(150, "6,0.9")
    hard = f"{one} {uncached} --south hard --north hard"
    rows: list[tuple[str, Rate, Rate]] = [
        ("Medium, no cache", ours(10_000, f"{one} {uncached}"), medium),
        ("Hard, no cache", ours(100, hard), reference(2, "12,0")),
        ("A million Medium games", ours(10**6, f"{one} {page}"), medium),
        ("Two threads, no cache", ours(15_000, f"{two} {uncached}"), ours(15_000, f"{one} {uncached}")),
        ("Two threads, cache", ours(500_000, two), ours(500_000, one)),
        ("With events.csv", ours(200_000, "--threads 1"), ours(200_000, one)),
    ]
    if importlib.util.find_spec("pyspiel"):
        random = ours(10**6, f"{one} --south random --north random")
        rows.append(("Random, against OpenSpiel", random, open_spiel(30_000)))
    else:
        print("OpenSpiel is not installed, so its row is left out.", file=sys.stderr)
    ratio_header()
    for name, rate, baseline in rows:
        compare(name, rate, baseline, rounds)


def external(rounds: int) -> None:
    player = f"js:{SCRIPTS / 'medium.mjs'}"
    harness = ours(240, "--threads 1 --rng mulberry32", "--south", player, "--north", player)
    ratio_header()
    compare("Medium through js:, against the same code alone", harness, reference(240, "6,0.9"), rounds)


def scale(_rounds: int) -> None:
    print("\n| Command | Games | Seconds | Peak MB |\n|---|---:|---:|---:|")
    for games in (10**6, 10**7):
        for name, command in (
            ("run", f"run --games {games} --events none --out played"),
            ("merge", "merge played --out merged"),
            ("diff", "diff played merged --out compared"),
        ):
            usage = measure(BINARY, *command.split())
            print(f"| {name} | {games:,} | {usage.seconds:.1f} | {usage.megabytes:.0f} |", flush=True)
        for folder in ("played", "merged", "compared"):
            shutil.rmtree(folder)


def main() -> None:
    tables = {"speed": speed, "external": external, "scale": scale}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    if not set(arguments.tables) <= set(tables) or arguments.rounds < 1:
        parser.error(f"choose from {', '.join(tables)}, with at least one round")
    if not BINARY.exists():
        parser.error(f"{BINARY} is missing; run cargo build --release")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in arguments.tables or tables:
            tables[name](arguments.rounds)


if __name__ == "__main__":
    main()
