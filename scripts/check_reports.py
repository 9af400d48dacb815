"""Opens a report of every kind in headless Chromium, at desktop and phone width, light and dark.

    python3 scripts/check_reports.py [--screenshots DIR]

It fails on a page error, a network request, a page wider than its window, or chart text that is
cut off or overlaps. It steps through each page's first board with buttons and keys, copies a
position, and reads the page once more without script. It also runs measure-device.html,
and the player.js of a tuning and of a fit.
It needs a release build, `pip install playwright`, and Chromium on the PATH
or in $CHROMIUM.
"""

import argparse
import csv
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
BINARY = Path(os.environ.get("KALAH_LAB", ROOT / "target/release/kalah-lab")).resolve()
LOG = ROOT / "docs/made-up-games.csv"

LONG_SPEC = "medium:mobility=2.069,ready-pits=0.763,tempo=0.282,weight-1=0.121,weight-2=0.278,weight-3=-0.004"

REPORTS = {
    "run": "run strategy-page",
    "one-game": "run --games 1 --south hard:depth=9,budget-ms=5 --stones 1",
    "devices": "run --south hard --north hard:device=phone --device slow-phone --games 10",
    "gate": "gate gate.toml",
    "other-run": "run strategy-page --north medium:depth=5",
    "diff-runs": "diff run other-run",
    "diff-players": "diff medium medium:pit-weight=0.5,free-extra-turns=true --games 20",
    "compare": "compare --candidate medium:depth=5",
    "curve": "sweep --player easy --vary noise=0:6:0.5 --against easy",
    "long-specs": f"compare --baseline {LONG_SPEC} --candidate {LONG_SPEC},depth=3 --games 40",
    "long-run": f"run --south {LONG_SPEC} --north {LONG_SPEC},depth=3 --games 40",
    "long-rungs": f"ladder easy {LONG_SPEC} {LONG_SPEC},depth=3 --games 40",
    "heat": "sweep --player easy --vary noise=0:4:1 --vary depth=1:4 --against easy",
    "tune": "tune --player easy --against easy --target 0.45 --tolerance 0.02",
    "audit": "audit easy:depth=3 --stones 3 --width 300 --games 100",
    "maximise": "tune --maximise --player easy --games 20000",
    "ladder": "ladder random greedy easy medium:depth=8 --games 60 --opening-plies 0",
    "review": "review run --max-stones 22",
    "review-de": "review run --max-stones 22 --ask easy --ask greedy --lang de",
    "advice-de": "advice run --max-stones 22 --lang de",
    "openings-de": "openings --stones 3 --turns 2 --games 100 --lang de",
    "replay": "replay run --game 3 --max-stones 22",
    "replay-de": "replay run --game 3 --max-stones 22 --lang de",
    "hints": "hint advice-de/puzzles.csv --player perfect",
    "long-ladder": f"ladder {' '.join(f'easy:noise={noise}' for noise in range(10))} --games 40",
    "fit": f"fit {shlex.quote(str(LOG))} --columns south=user,north=level --skip-bad-rows",
}

GATE = """
levels = ["easy", "medium"]
baseline = "{level}"
candidate = "{level}:depth=2"
checks.plugs-in = { command = "check" }
checks.same-moves = { command = "diff", games = 20 }
checks.not-weaker = { command = "compare", max-slowdown = 1.5 }
"""

Scheme = Literal["light", "dark"]
VIEWS: list[tuple[str, int, Scheme]] = [("desktop", 1200, "light"), ("phone", 390, "dark")]
CLIPBOARD = ["clipboard-read", "clipboard-write"]
MAX_BYTES = 1_000_000

FIND_FAULTS = """() => {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page is wider than its window");
  if (!document.querySelector("svg")) faults.push("there is no chart");
  const headline = document.querySelector(".answer strong");
  const lines = headline.offsetHeight / parseFloat(getComputedStyle(headline).lineHeight);
  if (lines > (innerWidth > 600 ? 2.5 : 6.5)) faults.push(`the headline has ${Math.round(lines)} lines`);
  for (const svg of document.querySelectorAll("svg")) {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].filter((text) => text.textContent && text.checkVisibility());
    const boxes = texts.map((text) => text.getBoundingClientRect());
    boxes.forEach((box, index) => {
      const name = JSON.stringify(texts[index].textContent);
      const beyond = Math.max(frame.left - box.left, box.right - frame.right, frame.top - box.top, box.bottom - frame.bottom);
      if (beyond > 1.5 || name.includes("…")) faults.push(`${name} is cut off`);
      const shared = (other, from, to) => Math.min(box[to], other[to]) - Math.max(box[from], other[from]);
      const overlaps = (other) => shared(other, "left", "right") > 1 && shared(other, "top", "bottom") > 3;
      if (boxes.slice(0, index).some(overlaps)) faults.push(`${name} overlaps other text`);
    });
  }
  return faults;
}"""


def make_reports(folder: Path) -> list[Path]:
    environment = {**os.environ, "KALAH_LAB_DATABASE_DIR": "database"}
    (folder / "gate.toml").write_text(GATE)
    for name, command in REPORTS.items():
        words = [str(BINARY), *shlex.split(command), "--out", name]
        done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1, 3):
            sys.exit(f"kalah-lab {command} failed:\n{done.stderr}")
    return [folder / name / "report.html" for name in REPORTS]


def stepping_faults(page: Page) -> list[str]:
    """Compares the drawn board with the list of moves, after each way to take a step."""
    figure = page.locator(".stepper:has(ol)").first
    if not figure.count():
        return []
    faults: list[str] = []
    line = figure.locator("ol").last
    if figure.locator("ol").count() > 1:
        figure.locator("select").select_option(index=figure.locator("ol").count() - 1)
    steps = [step.get_attribute("data-position") or "" for step in [line, *line.locator("li").all()]]

    def expect(step: int, action: str) -> None:
        drawn = [figure.locator(f'g[data-cell="{cell}"] .count').text_content() for cell in range(14)]
        if drawn != re.split("[,/]", steps[step])[:14] or figure.locator("code").text_content() != steps[step]:
            faults.append(f"after {action}, the board is not {steps[step]}")

    expect(int(line.get_attribute("data-shown-at") or 0), "choosing a line")
    keys = [("Home", 0), ("ArrowLeft", 0), ("ArrowRight", 1), ("End", -1), ("ArrowRight", -1), ("ArrowLeft", -2)]
    for key, step in keys:
        figure.locator(f'[data-key="{key}"]').click()
        expect(step, f"the button {key}")
    for key, step in keys:
        figure.press(key)
        expect(step, f"the key {key}")
    if not figure.locator(".graph polyline").get_attribute("points"):
        faults.append("the graph is empty")
    figure.locator(".copy").click()
    if page.evaluate("navigator.clipboard.readText()") != steps[-2]:
        faults.append("the position was not copied")
    return faults


def faults_without_script(browser: Browser, report: Path) -> list[str]:
    page = browser.new_page(java_script_enabled=False)
    page.goto(report.as_uri())
    faults = ["a dead control shows"] if page.locator("button:visible, select:visible").count() else []
    lines = page.locator("details.lines").first
    if lines.count():
        lines.locator("summary").click()
        if not lines.locator("li").first.is_visible():
            faults.append("the moves cannot be read")
    page.close()
    if report.stat().st_size >= MAX_BYTES:
        faults.append("the page has a megabyte or more")
    return faults


def faults_of(browser: Browser, report: Path, width: int, scheme: Scheme, screenshot: Path | None) -> list[str]:
    faults: list[str] = []
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme, permissions=CLIPBOARD)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: None if request.url == report.as_uri() else faults.append(request.url))
    page.goto(report.as_uri())
    if screenshot:
        page.screenshot(path=screenshot, full_page=True)
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    faults += page.evaluate(FIND_FAULTS)
    faults += stepping_faults(page)
    page.close()
    return faults + faults_without_script(browser, report)


def device_page_faults(browser: Browser) -> list[str]:
    """The page must measure a plausible rate, and a lower one on a throttled processor."""
    page = browser.new_page(viewport={"width": 390, "height": 800})
    rates = []
    for slowdown in (1, 6):
        page.goto((ROOT / "scripts/measure-device.html").as_uri())
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.get_by_role("button").click()
        page.locator("code").wait_for()
        rates.append(int(page.locator("code").inner_text().removeprefix("--device ")))
    page.close()
    return [] if 100_000 < rates[0] < 10**9 and rates[1] < rates[0] / 2 else [f"it measured {rates}"]


PLAY_SNAPSHOT = """([rows, level]) => rows.map(({ position, draws }) => {
  const [south, north, turn] = position.split("/");
  const board = `${south},${north}`.split(",").map(Number);
  const thousandths = draws.split(" ");
  const random = () => Math.ceil((thousandths.shift() * 2 ** 32) / 1000) / 2 ** 32;
  return String((kalahPlayer.chooseMove({ board, turn: "sn".indexOf(turn), random, level }) % 7) + 1);
})"""


def player_script_faults(browser: Browser, folder: Path, level: str) -> list[str]:
    """As a plain script in a page, player.js must make the moves of the built-in player."""
    snapshot = [str(BINARY), "snapshot", level, "--config", "players.toml", "--out", "moves.csv"]
    subprocess.run(snapshot, cwd=folder, capture_output=True, check=True)
    with open(folder / "moves.csv") as file:
        rows = list(csv.DictReader(file))
    (folder / "game.html").write_text('<!doctype html><script src="player.js"></script>')
    page = browser.new_page()
    page.goto((folder / "game.html").as_uri())
    pits = page.evaluate(PLAY_SNAPSHOT, [rows, level])
    page.close()
    return [row["position"] for row, pit in zip(rows, pits, strict=True) if row["pit"] != pit][:3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--screenshots", type=Path, metavar="DIR")
    pictures: Path | None = parser.parse_args().screenshots
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        parser.error("Chromium is not on the PATH; install it, or set CHROMIUM")
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        reports = make_reports(Path(scratch)) + sorted(ROOT.glob("reports/*/report.html"))
        browser = playwright.chromium.launch(executable_path=chromium)
        faults = device_page_faults(browser)
        print(f"measure-device: {'; '.join(faults) or 'ok'}")
        failed = bool(faults)
        for folder, level in [("tune", "tuned"), ("fit", "anna")]:
            faults = player_script_faults(browser, Path(scratch, folder), level)
            print(f"{folder}/player.js: {'; '.join(faults) or 'ok'}")
            failed |= bool(faults)
        for report in reports:
            for view, width, scheme in VIEWS:
                name = f"{report.parent.name}-{view}"
                faults = faults_of(browser, report, width, scheme, pictures and pictures / f"{name}.png")
                print(f"{name}: {'; '.join(faults) or 'ok'}")
                failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
