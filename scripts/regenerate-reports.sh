#!/usr/bin/env bash
# Makes everything in reports/ again from configs/, and the README's chart. It takes some minutes.
set -euo pipefail
cd "$(dirname "$0")/.."

lab() {
  if [[ -n ${KALAH_LAB:-} ]]; then "$KALAH_LAB" "$@"; else cargo run --quiet --release -- "$@"; fi
}

# Publishes a result as reports/NAME, without the files that are too large to commit.
report() {
  local name=$1
  shift
  lab "$@" --out "reports/runs/$name" --force >/dev/null
  rm -rf "reports/$name"
  mkdir "reports/$name"
  find "reports/runs/$name" -maxdepth 1 -type f ! -name '.*' ! -name tallies.jsonl ! -name moves.csv -size -1000k \
    -exec cp {} "reports/$name" \;
}

report strategy-page run configs/strategy-page.toml
report million-games run configs/million-games.toml
report shipped-ladder ladder configs/shipped-ladder.toml
report even-levels tune configs/even-levels.toml
report strongest-medium tune --maximise --player medium
report house-rules sweep configs/house-rules.toml
for level in easy medium hard; do
  report "audit-$level" audit "$level"
done
report hard-to-memorise tune configs/hard-to-memorise.toml
report hard-to-memorise-wide audit tuned --config reports/hard-to-memorise/players.toml --width 30000
report strategy-page-review review reports/strategy-page
report advice advice
report openings openings

# A chart on its own needs the page's style, and a background that suits any theme.
page=reports/million-games/report.html
chart=$(grep -o '<svg [^>]*aria-label="Results by first turn">.*' "$page")
chart=${chart%%</svg>*}
{
  printf '<svg xmlns="http://www.w3.org/2000/svg" font-family="system-ui, sans-serif" %s>' "$(cut -d'>' -f1 <<<"${chart#<svg }")"
  printf '<style>%s svg { background: var(--card); }</style>' "$(cat src/report/render/style.css)"
  printf '%s</svg>\n' "${chart#*>}"
} >docs/first-turns.svg
