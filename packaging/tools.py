"""Running the programs that packaging needs."""

import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def output_of(program: str | Path, *arguments: str | Path, folder: Path = ROOT) -> str:
    # By its full path, since Windows would not find npm.cmd.
    found = shutil.which(str(program))
    if found is None:
        raise SystemExit(f"error: {program} was not found; packaging needs Rust, Node.js and Python")
    finished = subprocess.run([found, *arguments], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if finished.returncode != 0:
        raise SystemExit(f"error: {program} failed with exit code {finished.returncode}")
    return finished.stdout.strip()
