"""Reads events.parquet with DuckDB, holds it to events.csv and games.csv, and runs the manual's queries.

    python3 scripts/check_parquet.py

It needs a release build and `pip install duckdb`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import duckdb

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("KALAH_LAB", ROOT / "target/release/kalah-lab")).resolve()

# Enough games for several groups of rows.
RUN = "run --south easy --north medium:depth=3 --opening-plies 2 --games 20000"
CELLS = [*(f"s{pit}" for pit in range(1, 7)), "south_store", *(f"n{pit}" for pit in range(1, 7)), "north_store"]
BOARDS_BEFORE = ", ".join(
    f"lag({cell}, 1, {0 if 'store' in cell else 4}) OVER (PARTITION BY game ORDER BY ply) AS before_{cell}"
    for cell in CELLS
)
FROM_CSV = f"""
    SELECT events.*, winner, south_score, north_score, if(seat = 'south', south, north) AS player, {BOARDS_BEFORE}
    FROM 'csv/events.csv' AS events JOIN 'csv/games.csv' USING (game)
"""
FROM_PARQUET = "SELECT * FROM 'log/events.parquet'"


def query(text: str) -> duckdb.DuckDBPyRelation:
    rows = duckdb.sql(text)
    if rows is None:
        sys.exit(f"this is no query: {text}")
    return rows


def differences() -> list[str]:
    ours = query(FROM_PARQUET)
    expected = query(FROM_CSV)
    if ours.columns != expected.columns:
        return [f"the columns are {ours.columns}, and not {expected.columns}"]
    faults = []
    if len(ours) != len(expected) or len(expected.except_(ours)):
        faults.append("its rows are not those of the CSV files")
    types = {name: str(kind) for name, kind in zip(ours.columns, ours.types, strict=True)}
    for name, kind in [("game", "BIGINT"), ("pit", "INTEGER"), ("extra_turn", "BOOLEAN"), ("player", "VARCHAR")]:
        if types[name] != kind:
            faults.append(f"{name} is {types[name]}, and not {kind}")
    return faults


def idle_queries() -> list[str]:
    script = (ROOT / "docs/files.md").read_text().split("```sql\n")[1].split("```")[0]
    queries = script.split("\n\n")
    if len(queries) < 3:
        return ["the manual has fewer than three queries"]
    return [f"no rows come of {text}" for text in queries if not query(text).fetchall()]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for events, folder in [("csv", "csv"), ("parquet", "log")]:
            words = [str(BINARY), *RUN.split(), "--events", events, "--out", folder]
            subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
        faults = differences() + idle_queries()
        os.chdir(ROOT)
    print(f"events.parquet: {'; '.join(faults) or 'ok'}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
