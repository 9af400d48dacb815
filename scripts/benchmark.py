"""Measures the tables of docs/performance.md, as whole commands of a release build.

    python3 scripts/benchmark.py [TABLE...] [--rounds 3]

The two sides of a ratio run back to back in each round, and the median round is shown. The
OpenSpiel row needs `pip install open_spiel`. The solver's rows have a baseline where
--peer-solver and --earlier-binary give one.
"""

import argparse
import csv
import importlib.util
import itertools
import json
import os
import random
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


def measure(*command: str | Path, variables: dict[str, str] | None = None) -> Usage:
    started = time.perf_counter()
    environment = os.environ | (variables or {})
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=environment)
    assert process.stderr is not None
    errors = process.stderr.read().decode()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{command} failed:\n{errors}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Usage(time.perf_counter() - started, kilobytes / 1024)


Rate = Callable[[], float]


def ours(games: int, flags: str, *players: str, portable: str | None = None) -> Rate:
    def rate() -> float:
        shutil.rmtree("run", ignore_errors=True)
        command = f"run --out run --games {games} {flags}".split()
        variables = {"KALAH_LAB_PORTABLE": portable} if portable else {}
        return games / measure(BINARY, *command, *players, variables=variables).seconds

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


def both(player: str) -> str:
    return f"--south {player} --north {player}"


def speed(options: argparse.Namespace) -> None:
    quiet, page = "--events none", "--rng mulberry32"
    one, two = f"{quiet} --threads 1", f"{quiet} --threads 2"
    uncached, medium = f"{page} --cache-mb 0", reference(150, "6,0.9")
    plain = f"{one} {uncached}"
    uncached_medium = ours(10_000, plain)
    rows: list[tuple[str, Rate, Rate]] = [
        ("A million Medium games", ours(10**6, f"{one} {page}"), medium),
        ("Medium, no cache", uncached_medium, medium),
        ("Hard, no cache", ours(100, f"{plain} {both('hard')}"), reference(2, "12,0")),
        ("Easy", ours(500_000, f"{one} {page} {both('easy')}"), reference(20_000, "2,2.5")),
        ("Pit weight 0.7, against 0.701", uncached_medium, ours(10_000, f"{plain} {both('medium:pit-weight=0.701')}")),
        ("Widest vectors, against 128 bits", uncached_medium, ours(10_000, plain, portable="128")),
        ("Widest vectors, against none", uncached_medium, ours(3_000, plain, portable="1")),
        ("Two threads, no cache", ours(15_000, f"{two} {uncached}"), ours(15_000, plain)),
        ("Two threads, cache", ours(500_000, two), ours(500_000, one)),
        ("With events.csv", ours(200_000, "--threads 1"), ours(200_000, one)),
    ]
    if importlib.util.find_spec("pyspiel"):
        random_play = ours(10**6, f"{one} {both('random')}")
        rows.append(("Random, against OpenSpiel", random_play, open_spiel(30_000)))
    else:
        print("OpenSpiel is not installed, so its row is left out.", file=sys.stderr)
    ratio_header()
    for name, rate, baseline in rows:
        compare(name, rate, baseline, options.rounds)


def external(options: argparse.Namespace) -> None:
    player = f"js:{SCRIPTS / 'medium.mjs'}"
    harness = ours(240, "--threads 1 --rng mulberry32", "--south", player, "--north", player)
    ratio_header()
    compare("Medium through js:, against the same code alone", harness, reference(240, "6,0.9"), options.rounds)


def devices(options: argparse.Namespace) -> None:
    def oracle(games: int, rate: int) -> Rate:
        flags = f"--games {games} --device {rate}".split()
        return lambda: games / measure("node", SCRIPTS / "on-device.mjs", *flags).seconds

    ratio_header()
    for rate, games in [(1_000_000, 6), (10_000_000, 2)]:
        flags = f"--events none --threads 1 --rng mulberry32 --cache-mb 0 {both('hard')} --device {rate}"
        compare(f"Hard at {rate:,} positions a second", ours(games, flags), oracle(games, rate), options.rounds)


HOUSE_RULES = ["--no-capture", "--skip-origin", "--ending mover", "--leftovers finisher", "--leftovers nobody"]


def moves_a_second(games: int, flags: str, binary: Path = BINARY) -> Rate:
    def rate() -> float:
        shutil.rmtree("run", ignore_errors=True)
        command = f"run --out run --games {games} --events none --threads 1 --cache-mb 0 --opening-plies 4 {flags}"
        seconds = measure(binary, *command.split()).seconds
        return float(json.loads(Path("run/summary.json").read_text())["chosen_moves"]) / seconds

    return rate


def rules(options: argparse.Namespace) -> None:
    print("\n| Work | Moves/s | Under the standard rules | Ratio | Range |\n|---|---:|---:|---:|---:|")
    for level, games in [("medium", 4_000), ("hard", 40)]:
        standard = moves_a_second(games, both(level))
        if options.earlier_binary:
            earlier = moves_a_second(games, both(level), options.earlier_binary)
            compare(f"{level}, against the earlier binary", standard, earlier, options.rounds)
        for flags in [*HOUSE_RULES, " ".join(HOUSE_RULES[:4])]:
            compare(f"{level} {flags}", moves_a_second(games, f"{both(level)} {flags}"), standard, options.rounds)


def audit(_options: argparse.Namespace) -> None:
    print("\n| Audit on two threads, from nothing | Seconds | Peak MB |\n|---|---:|---:|")
    for player in ("medium", "hard", "easy", f"js:{SCRIPTS / 'medium.mjs'}"):
        usage = measure(BINARY, "audit", player, "--threads=2", "--database-dir=empty", "--out=audit")
        print(f"| {player} | {usage.seconds:.1f} | {usage.megabytes:.0f} |", flush=True)
        for folder in ("audit", "empty"):
            shutil.rmtree(folder)


def depths(_: argparse.Namespace) -> None:
    """A deepening module on a device, and the built-in Hard in the same positions."""
    Path("module").mkdir()
    for source in (SCRIPTS.parent / "tests/players/deepening.mjs", SCRIPTS / "stone-pits.mjs"):
        shutil.copy(source, "module")
    print("\n| Device | Moves | The module's mean depth | The oracle's | Within a ply |\n|---|---:|---:|---:|---:|")
    for device in ("slow-phone", "phone"):
        flags = f"--south js:module/deepening.mjs --opening-plies 2 --games 10 --device {device} --out {device}"
        measure(BINARY, "run", *flags.split())
        with open(f"{device}/events.csv") as file:
            events = list(csv.DictReader(file))
        pairs = []
        for before, event in itertools.pairwise(events):
            if event["seat"] == "south" and event["depth"] != "0":
                pairs.append((int(event["depth"]), hard_depth(before, device)))
        ours, oracles = (statistics.mean(side) for side in zip(*pairs, strict=True))
        near = statistics.mean(abs(one - other) <= 1 for one, other in pairs)
        print(f"| {device} | {len(pairs)} | {ours:.1f} | {oracles:.1f} | {near:.0%} |", flush=True)


def hard_depth(event: dict[str, str], device: str) -> int:
    """As South, in the position after this event."""
    cells = list(event.values())[12:26]
    position = f"{','.join(cells[:7])}/{','.join(cells[7:])}/s"
    command = [str(BINARY), "hint", position, "--player", f"hard:device={device}", "--json"]
    return int(json.loads(subprocess.check_output(command))["depth"])


def compare_times(name: str, seconds: Callable[[], float], baseline: Callable[[], float] | None, rounds: int) -> None:
    if baseline:
        compare(name, baseline, seconds, rounds)
    else:
        print(f"| {name} | | {statistics.median_low(seconds() for _ in range(rounds)):,.2f} | | |", flush=True)


def solver(options: argparse.Namespace) -> None:
    def start() -> float:
        # The database stays, and no value from an earlier round.
        for solved in Path("database").glob("solved*"):
            solved.unlink()
        return measure(BINARY, "hint", "--value-only", "--threads", "1", "--database-dir", "database").seconds

    def peer() -> float:
        return measure("sh", "-c", options.peer_solver).seconds

    def review(binary: Path) -> float:
        for folder in ("empty", "page"):
            shutil.rmtree(folder, ignore_errors=True)
        measure(binary, "run", "strategy-page", "--out", "page")
        return measure(binary, "review", "page", "--threads", "2", "--database-dir", "empty").seconds

    print("\n| Work | Baseline, s | Ours, s | Ratio | Range |\n|---|---:|---:|---:|---:|")
    print(f"| The four-stone start, from nothing | | {start():,.2f} | | |", flush=True)
    compare_times("The same, database ready", start, peer if options.peer_solver else None, options.rounds)
    earlier = (lambda: review(options.earlier_binary)) if options.earlier_binary else None
    compare_times("Review of the page's games, from nothing", lambda: review(BINARY), earlier, options.rounds)


def scale(_options: argparse.Namespace) -> None:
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


def positions_file(count: int) -> str:
    """Made-up positions with 48 stones, of which 12 to 36 are in play."""
    chance = random.Random(count)
    lines = []
    for _ in range(count):
        pits = [chance.randint(1, 3) for _ in range(12)]
        stored = 48 - sum(pits)
        sides = ([*pits[:6], stored // 2], [*pits[6:], stored - stored // 2])
        lines.append("/".join(",".join(map(str, side)) for side in sides) + "/s\n")
    Path("positions.txt").write_text("".join(lines))
    return "positions.txt"


def casual_games(count: int) -> str:
    measure(BINARY, *f"run --south casual --games {count} --out games-{count}".split())
    return f"games-{count}"


def gate_file(count: int) -> str:
    check = 'command = "compare"\nbaseline = "medium:depth=5"\ncandidate = "medium"\n'
    Path("gate.toml").write_text("".join(f"[checks.seed-{seed}]\n{check}seed = {seed}\n" for seed in range(count)))
    return "gate.toml"


def sweep_axes(cells: int) -> str:
    return f"--vary noise=0.001:{cells / 100_000}:0.001 --vary pit-weight=0.01:1:0.01"


# What is counted, its usual number, and the command for a number.
GROWING: list[tuple[str, int, Callable[[int], str]]] = [
    ("run, openings", 2_500, lambda n: f"run --games {n} --openings {positions_file(n)} --cache-mb 0"),
    ("run --events parquet, games", 100_000, lambda n: f"run --games {n} --events parquet"),
    ("sweep, cells", 10_000, lambda n: f"sweep --player easy {sweep_axes(n)} --games 1 --cache-mb 0"),
    ("gate, checks", 10, lambda n: f"gate {gate_file(n)}"),
    ("fit, games", 200, lambda n: f"fit {casual_games(n)} --who casual"),
    ("tune --maximise, games", 400_000, lambda n: f"tune --maximise --player easy --games {n}"),
    ("review --max-stones 32, games", 1_000, lambda n: f"review {casual_games(n)} --max-stones 32"),
    ("advice, games", 3_000, lambda n: f"advice --games {n}"),
    ("openings --max-stones 2, games", 4_000, lambda n: f"openings --max-stones 2 --games {n}"),
    ("audit of Medium with noise 3, width", 8_000, lambda n: f"audit medium:noise=3 --width {n}"),
    (
        "run on slow-phone, games",
        100,
        lambda n: f"run {both('hard')} --device slow-phone --opening-plies 6 --games {n}",
    ),
    ("run --no-capture --ending mover, games", 100_000, lambda n: f"run --no-capture --ending mover --games {n}"),
    ("hint FILE, positions", 2_000, lambda n: f"hint {positions_file(n)}"),
]


def growth(_options: argparse.Namespace) -> None:
    print("\n| Command, and what grows | Usual | Seconds | Peak MB | Ten times: seconds | Peak MB |")
    print("|---|---:|---:|---:|---:|---:|")
    for name, usual, command in GROWING:
        figures = []
        for size in (usual, 10 * usual):
            usage = measure(
                BINARY, *command(size).split(), "--out", "result", variables={"KALAH_LAB_DATABASE_DIR": "empty"}
            )
            figures.append(f"{usage.seconds:.1f} | {usage.megabytes:,.0f}")
            for folder in ("result", "empty"):
                shutil.rmtree(folder, ignore_errors=True)
        print(f"| {name} | {usual:,} | {' | '.join(figures)} |", flush=True)


def main() -> None:
    tables = {
        table.__name__: table for table in (speed, external, devices, depths, rules, audit, solver, scale, growth)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--peer-solver", metavar="COMMAND", help="a shell command that solves the four-stone start")
    parser.add_argument("--earlier-binary", type=lambda path: Path(path).resolve(), help="another kalah-lab")
    arguments = parser.parse_args()
    if not set(arguments.tables) <= set(tables) or arguments.rounds < 1:
        parser.error(f"choose from {', '.join(tables)}, with at least one round")
    if not BINARY.exists():
        parser.error(f"{BINARY} is missing; run cargo build --release")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in arguments.tables or tables:
            tables[name](arguments)


if __name__ == "__main__":
    main()
