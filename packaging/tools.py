"""Running the programs that packaging needs."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV_PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"


def output_of(program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> str:
    # Windows itself adds only .exe to a name, and so would not find npm.cmd.
    found = program if isinstance(program, Path) else shutil.which(program)
    if found is None:
        raise SystemExit(f"error: {program} was not found; packaging needs Rust, Node.js and Python")
    finished = subprocess.run([found, *arguments], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if finished.returncode != 0:
        raise SystemExit(f"error: {program} failed with exit code {finished.returncode}")
    return finished.stdout.strip()
