#!/usr/bin/env bash
# Installs the committed HEAD from git and from its package, outside the checkout, and tries both
# binaries with no repository beside them.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CARGO_TARGET_DIR=$work/target

git clone --quiet "$root" "$work/clone"
cd "$work"
cargo install --quiet --locked --git "file://$work/clone" --root from-git
(cd clone && cargo package --quiet --locked --no-verify)
tar -xzf target/package/kalah-lab-*.crate
cargo install --quiet --locked --path kalah-lab-* --root from-package
rm -rf clone kalah-lab-* target

echo 'export const chooseMove = ({ legal }) => legal[0];' >first.mjs
for lab in from-git/bin/kalah-lab from-package/bin/kalah-lab; do
  "$lab" run strategy-page >output.txt
  grep "Every expected figure is met" output.txt
  "$lab" run --south js:first.mjs --games 2 >/dev/null
done
