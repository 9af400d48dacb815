"""Installs each package that scripts/package.sh wrote, as a user without Rust would, and tries it."""

import argparse
import hashlib
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from check_launcher import check_launcher
from tools import VENV_PROGRAMS
from trial import EXAMPLE, leave_rust_behind, require, require_in, run, weaken

GIT = ("git", "-c", "user.name=Made Up", "-c", "user.email=made-up@example.invalid")
PROGRAM = "kalah-lab.exe" if sys.platform == "win32" else "kalah-lab"


def check_checksums(packages: Path) -> None:
    lines = (packages / "SHA256SUMS").read_text(encoding="utf-8").splitlines()
    require(len(lines) == 4, f"{packages} must hold one machine's packages of one version")
    for checksum, name in map(str.split, lines):
        require(hashlib.sha256((packages / name).read_bytes()).hexdigest() == checksum, f"{name} has changed")


def new_game(work: Path) -> Path:
    shutil.copytree(EXAMPLE, work / "base")
    return shutil.copytree(EXAMPLE, work / "game")


def try_command(game: Path, *command: str | Path) -> None:
    """It leaves the game's AI weaker."""
    require_in(run(game, *command, "run", "strategy-page"), "Every expected figure is met")
    run(game, *command, "gate", "gate.toml", "--out", "same")
    weaken(game)
    run(game, *command, "gate", "gate.toml", "--out", "weaker", exits=1)


def check_archive(packages: Path, work: Path) -> None:
    [archive] = [*packages.glob("kalah-lab-*.tar.gz"), *packages.glob("kalah-lab-*.zip")]
    shutil.unpack_archive(archive, work)
    [folder] = work.iterdir()
    require_in((folder / "completions" / "kalah-lab.bash").read_text(encoding="utf-8"), "--games")
    require_in((folder / "THIRD-PARTY-LICENSES.txt").read_text(encoding="utf-8"), "rand_chacha")
    if sys.platform == "linux":
        headers = run(work, "readelf", "--program-headers", "--dynamic", folder / PROGRAM)
        require("INTERP" not in headers and "NEEDED" not in headers, "the binary needs this system's libraries")
        # As in a container, whose user may be unknown to the system.
        nameless = ["setpriv", "--reuid=4242"] if os.geteuid() == 0 else []
        solving = ["hint", "--stones=1", "--value-only"]
        run(folder, "env", "--ignore-environment", *nameless, f"./{PROGRAM}", *solving)
    try_command(new_game(work), folder / PROGRAM)


def check_wheel(packages: Path, work: Path) -> None:
    run(work, sys.executable, "-m", "venv", "python")
    programs = work / "python" / VENV_PROGRAMS
    run(work, programs / "pip", "install", "--no-index", "--find-links", packages, "kalah-lab")
    try_command(new_game(work), programs / PROGRAM)


def commit(game: Path, *paths: str) -> None:
    run(game, *GIT, "add", *paths)
    run(game, *GIT, "commit", "--message", "A step")


def run_workflow(game: Path, runner: Path, exits: int) -> None:
    """Its commands, in a fresh clone."""
    checkout = runner / "game"
    run(game, "git", "clone", ".", checkout)
    workflow = (checkout / ".github" / "workflows" / "ai.yml").read_text(encoding="utf-8")
    *preparations, gate = re.findall(r"- run: (.*)", workflow)
    for step in preparations:
        run(checkout, "bash", "-ec", step, BASELINE="HEAD^1")
    run(checkout, "bash", "-ec", gate, exits=exits)


def check_npm(packages: Path, work: Path) -> None:
    """As docs/install.md tells it."""
    game = new_game(work)
    run(game, "git", "init")
    commit(game, "ai.js", "package.json")
    (game / "vendor").mkdir()
    tarballs = [shutil.copy(tarball, game / "vendor") for tarball in packages.glob("*.tgz")]
    run(game, "npm", "install", "--offline", "--save-dev", *tarballs)
    commit(game, ".")
    run_workflow(game, work / "first push", exits=0)
    try_command(game, "npx", "--no", "--", "kalah-lab")
    commit(game, "ai.js")
    run_workflow(game, work / "second push", exits=1)
    check_launcher(game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    packages = parser.parse_args().folder.resolve()
    check_checksums(packages)
    with tempfile.TemporaryDirectory() as scratch:
        leave_rust_behind(Path(scratch))
        for check in (check_archive, check_wheel, check_npm):
            work = Path(scratch) / check.__name__
            work.mkdir()
            check(packages, work)
            print(f"passed: {check.__name__}", flush=True)


if __name__ == "__main__":
    main()
