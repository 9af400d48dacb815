#!/usr/bin/env bash
# Proves that 64-bit Arm plays the same games as this machine, under emulation. It says nothing of
# speed.
#
# On Debian it needs micromamba and:
#   apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
# KALAH_LAB may name this machine's binary, which is built otherwise.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
native=${KALAH_LAB:+$(realpath "$KALAH_LAB")}
cd "$root"
target=aarch64-unknown-linux-gnu
# The newest compiler for which conda-forge is known to have that target's library.
version=1.94.0
toolchain=$root/target/ci-tools/arm

if [[ -z $native ]]; then
  cargo build --release --locked
  native=$root/target/release/kalah-lab
fi
[[ -x $toolchain/bin/cargo ]] || .ci/conda-install "$toolchain" "rust=$version" "rust-std-$target=$version"
RUSTC=$toolchain/bin/rustc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  cargo build --release --locked --ignore-rust-version --target "$target" --target-dir target/arm

on_native() { "$native" "$@"; }
on_arm() { qemu-aarch64 -L /usr/aarch64-linux-gnu "$root/target/arm/$target/release/kalah-lab" "$@"; }

# Between them they use every kernel, both capture rules, full pits, the cache and the solver.
runs=(
  "--games 2000"
  "--games 5000 --south easy --north greedy --stones 6"
  "--games 4 --south hard --north hard:noise=0.3 --opening-plies 4"
  "--games 300 --south medium:pit-weight=0.701 --north medium:pit-weight=1.99 --empty-capture"
  "--games 200 --south medium:mobility=0.3,tempo=-0.9,ready-pits=0.4 --stones 5"
  "--games 100 --south medium:depth=4,free-extra-turns=true --rng mulberry32"
  "--games 10 --south hard --north medium --device 100000 --stones 6"
  "--games 20 --south perfect --stones 2"
)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
for run in "${runs[@]}"; do
  read -ra flags <<<"$run"
  for machine in native arm; do
    "on_$machine" run "${flags[@]}" --database-dir "$machine-database" --out "$machine" >/dev/null
  done
  diff --recursive --brief --exclude timing.json native arm
  echo "the same files: run $run"
  rm -r native arm
done

on_native bench >native.txt
on_arm bench >arm.txt
grep NEON arm.txt
signature=$(grep Signature native.txt)
grep --fixed-strings "$signature" arm.txt
