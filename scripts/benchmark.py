"""Measures the tables of docs/performance.md, as whole commands of a release build.

    python3 scripts/benchmark.py [TABLE...] [--rounds 3] [--times 10]

The two sides of a ratio run back to back in each round, and the median round is shown. The
OpenSpiel row needs `pip install open_spiel`. The solver's rows have a baseline where
--peer-solver and --earlier-binary give one. --times makes our side of each table so many times
as large, but for scale and growth, which always show ten times the usual size too.
"""

import argparse
import csv
import importlib.util
import itertools
import json
import os
import random
import re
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

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,.0f} MB"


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


def is_wanted(name: str, options: argparse.Namespace) -> bool:
    return bool(re.search(options.rows, name))


def compare(name: str, rate: Rate, baseline: Rate, options: argparse.Namespace) -> None:
    if not is_wanted(name, options):
        return
    pairs = sorted(((rate(), baseline()) for _ in range(options.rounds)), key=lambda p: p[0] / p[1])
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

    def run(games: int, flags: str, portable: str | None = None) -> Rate:
        return ours(games * options.times, flags, portable=portable)

    uncached_medium = run(10_000, plain)
    rows: list[tuple[str, Rate, Rate]] = [
        ("A million Medium games", run(10**6, f"{one} {page}"), medium),
        ("Medium, no cache", uncached_medium, medium),
        ("Hard, no cache", run(100, f"{plain} {both('hard')}"), reference(2, "12,0")),
        ("Easy", run(500_000, f"{one} {page} {both('easy')}"), reference(20_000, "2,2.5")),
        ("Pit weight 0.7, against 0.701", uncached_medium, run(10_000, f"{plain} {both('medium:pit-weight=0.701')}")),
        ("Widest vectors, against 128 bits", uncached_medium, run(10_000, plain, portable="128")),
        ("Widest vectors, against none", uncached_medium, run(3_000, plain, portable="1")),
        ("Two threads, no cache", run(15_000, f"{two} {uncached}"), run(15_000, plain)),
        ("Two threads, cache", run(500_000, two), run(500_000, one)),
    ]
    if importlib.util.find_spec("pyspiel"):
        rows.append(("Random, against OpenSpiel", run(10**6, f"{one} {both('random')}"), open_spiel(30_000)))
    else:
        print("OpenSpiel is not installed, so its row is left out.", file=sys.stderr)
    ratio_header()
    for name, rate, baseline in rows:
        compare(name, rate, baseline, options)


def logs(options: argparse.Namespace) -> None:
    print("\n| Log | Games/s without it | With it | Times as long | Range |\n|---|---:|---:|---:|---:|")
    for events, usual_games, threads in [("csv", 200_000, 1), ("parquet", 10**6, 2)]:
        games = usual_games * options.times
        without, logged = (ours(games, f"--threads {threads} --events {it}") for it in ("none", events))
        compare(f"events.{events}, {games:,} games, --threads {threads}", without, logged, options)


def external(options: argparse.Namespace) -> None:
    ratio_header()
    for level, settings, usual_games in [("easy", "2,2.5", 20_000), ("medium", "6,0.9", 240)]:
        player = f"js:{SCRIPTS / 'medium.mjs'}:level={level}"
        games = usual_games * options.times
        harness = ours(games, "--threads 1 --events none --rng mulberry32", "--south", player, "--north", player)
        compare(f"{games:,} games of {level} through js:", harness, reference(games, settings), options)


def devices(options: argparse.Namespace) -> None:
    def oracle(games: int, rate: int) -> Rate:
        flags = f"--games {games} --device {rate}".split()
        return lambda: games / measure("node", SCRIPTS / "on-device.mjs", *flags).seconds

    ratio_header()
    for rate, games in [(1_000_000, 6), (10_000_000, 2)]:
        flags = f"--events none --threads 1 --rng mulberry32 --cache-mb 0 {both('hard')} --device {rate}"
        harness = ours(games * options.times, flags)
        compare(f"Hard at {rate:,} positions a second", harness, oracle(games, rate), options)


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
    for level, games in [("medium", 4_000 * options.times), ("hard", 40 * options.times)]:
        standard = moves_a_second(games, both(level))
        if options.earlier_binary:
            earlier = moves_a_second(games, both(level), options.earlier_binary)
            compare(f"{level}, against the earlier binary", standard, earlier, options)
        for flags in [*HOUSE_RULES, " ".join(HOUSE_RULES[:4])]:
            compare(f"{level} {flags}", moves_a_second(games, f"{both(level)} {flags}"), standard, options)


def audit(options: argparse.Namespace) -> None:
    # Each with its default games and width.
    players = [
        ("medium", 2000, 8000),
        ("hard", 2000, 600),
        ("easy", 2000, 50_000),
        (f"js:{SCRIPTS / 'medium.mjs'}", 1000, 500),
    ]
    print("\n| Audit on two threads, from nothing | Seconds | Peak MB |\n|---|---:|---:|")
    for player, games, width in players:
        if not is_wanted(player, options):
            continue
        effort = f"--games={games * options.times} --width={width * options.times}"
        usage = measure(BINARY, "audit", player, *f"{effort} --threads=2 --database-dir=empty --out=audit".split())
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


Work = Callable[[], Usage]


def compare_work(name: str, work: Work, baseline: Work | None, options: argparse.Namespace) -> None:
    if not is_wanted(name, options):
        return
    if not baseline:
        usage = sorted((work() for _ in range(options.rounds)), key=lambda it: it.seconds)[(options.rounds - 1) // 2]
        print(f"| {name} | {usage} | | |", flush=True)
        return
    pairs = sorted(((work(), baseline()) for _ in range(options.rounds)), key=lambda p: p[1].seconds / p[0].seconds)
    usage, other = pairs[(options.rounds - 1) // 2]
    print(f"| {name} | {usage} | {other} | {other.seconds / usage.seconds:.2f} |", flush=True)


def with_database_ready(binary: Path, command: str, quick_command: str) -> Work:
    """The quick command builds the same database. No value from an earlier round is kept."""

    def work() -> Usage:
        measure(binary, *quick_command.split(), "--database-dir", "database")
        for solved in Path("database").glob("solved*"):
            solved.unlink()
        return measure(binary, *command.split(), "--database-dir", "database")

    return work


def building(stones: int, flags: str = "") -> str:
    return f"hint --value-only --stones 1 --database-stones {stones} {flags}"


def solver(options: argparse.Namespace) -> None:
    def peer() -> Usage:
        return measure("sh", "-c", options.peer_solver)

    print("\n| Start, database ready | Ours | The peer | Ratio |\n|---|---:|---:|---:|")
    start = with_database_ready(BINARY, "hint --value-only --threads 1", building(20))
    compare_work("Four stones, one thread", start, peer if options.peer_solver else None, options)
    for rule in ("", "--empty-capture"):
        start = with_database_ready(BINARY, f"hint --value-only --threads 2 --stones 5 {rule}", building(24, rule))
        compare_work(f"Five stones, two threads {rule}", start, None, options)


def reviews(options: argparse.Namespace) -> None:
    def from_nothing(binary: Path) -> Usage:
        shutil.rmtree("empty", ignore_errors=True)
        return measure(binary, *f"review page {flags} --database-dir empty".split())

    def of_easy(binary: Path, stones: int) -> Work:
        return with_database_ready(binary, f"review easy {flags} --database-stones {stones}", building(stones))

    flags, earlier = "--threads 2 --out review --force", options.earlier_binary
    # An earlier binary may not read what ours writes.
    player = earlier or BINARY
    measure(player, *f"run --rng mulberry32 --games {120 * options.times} --out page".split())
    measure(player, *f"run {both('easy')} --games {200 * options.times} --out easy".split())
    print("\n| Review on two threads | Ours | The earlier binary | Ratio |\n|---|---:|---:|---:|")
    baseline = (lambda: from_nothing(earlier)) if earlier else None
    compare_work("The page's games, from nothing", lambda: from_nothing(BINARY), baseline, options)
    compare_work("Easy's games, database ready", of_easy(BINARY, 24), earlier and of_easy(earlier, 24), options)
    compare_work("The same with 28 stones in the database", of_easy(BINARY, 28), None, options)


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


def growth(options: argparse.Namespace) -> None:
    print("\n| Command, and what grows | Usual | Seconds | Peak MB | Ten times: seconds | Peak MB |")
    print("|---|---:|---:|---:|---:|---:|")
    for name, usual, command in GROWING:
        if not is_wanted(name, options):
            continue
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
    in_order = (speed, logs, external, devices, depths, rules, audit, solver, reviews, scale, growth)
    tables = {table.__name__: table for table in in_order}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(tables)} (default: all)")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--times", type=int, default=1)
    parser.add_argument("--rows", default="", metavar="PATTERN", help="only the rows with such a name")
    parser.add_argument("--peer-solver", metavar="COMMAND", help="a shell command that solves the four-stone start")
    parser.add_argument("--earlier-binary", type=lambda path: Path(path).resolve(), help="another kalah-lab")
    arguments = parser.parse_args()
    if not set(arguments.tables) <= set(tables) or arguments.rounds < 1:
        parser.error(f"choose from {', '.join(tables)}, with at least one round")
    if not BINARY.exists():
        parser.error(f"{BINARY} is missing; run cargo build --release")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        # Node.js reads those at every start, which can triple its time.
        os.environ.pop("NODE_EXTRA_CA_CERTS", None)
        for name in arguments.tables or tables:
            tables[name](arguments)


if __name__ == "__main__":
    main()
