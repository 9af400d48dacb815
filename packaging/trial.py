"""A user's machine: an empty folder outside the checkout, and no Rust."""

import os
import shutil
import subprocess
from pathlib import Path

from tools import ROOT

EXAMPLE = ROOT / "docs" / "first-step"


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise SystemExit(f"error: {complaint}")


def leave_rust_behind(work: Path) -> None:
    folders = os.environ["PATH"].split(os.pathsep)
    without_rust = [folder for folder in folders if not shutil.which("cargo", path=folder)]
    os.environ["PATH"] = os.pathsep.join(without_rust)
    require(not shutil.which("rustc"), "rustc is still on the path")
    os.environ["KALAH_LAB_DATABASE_DIR"] = str(work / "databases")
    # Gates that are meant to fail would annotate the job that runs them.
    os.environ.pop("GITHUB_ACTIONS", None)


def run(folder: Path, *words: str | Path, exits: int = 0, typed: str = "", **variables: str) -> str:
    """Gives the output, and then the error output."""
    command = [shutil.which(str(words[0])) or words[0], *words[1:]]
    environment = os.environ | variables
    finished = subprocess.run(
        command, cwd=folder, env=environment, input=typed, capture_output=True, encoding="utf-8", check=False
    )
    printed = finished.stdout + finished.stderr
    require(finished.returncode == exits, f"{words} exited {finished.returncode}, not {exits}:\n{printed}")
    return printed


def require_in(printed: str, expected: str) -> None:
    require(expected in printed, f"{expected!r} is missing from:\n{printed}")


def weaken(game: Path) -> None:
    ai = game / "ai.js"
    ai.write_text(ai.read_text(encoding="utf-8").replace("DEPTH = 3", "DEPTH = 1"), encoding="utf-8")
