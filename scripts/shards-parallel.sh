#!/usr/bin/env bash
# Plays a run or a sweep in shards with GNU parallel, and merges them. Start it again to continue.
#
#   scripts/shards-parallel.sh SHARDS DIR run --games 1000000 --events none
#
# The result is DIR/merged. $PARALLEL holds options for parallel, such as "--jobs 4".
set -euo pipefail
(($# >= 3)) || { echo "usage: $0 SHARDS DIR run|sweep [FLAGS]" >&2; exit 2; }
shards=$1
export KALAH_LAB=${KALAH_LAB:-kalah-lab} SHARDS_DIR=$2
shift 2

# The arguments travel in the environment, where parallel does not read {} as its own.
SHARDS_COMMAND=$(printf '%q ' "$@")
export SHARDS_COMMAND
play_shard() {
  local shard=$1 count=$2
  eval "set -- $SHARDS_COMMAND"
  "$KALAH_LAB" "$@" --shard "$shard/$count" --out "$SHARDS_DIR/shard-$shard" --resume --threads 1 --quiet >/dev/null
}
export -f play_shard

seq "$shards" | PARALLEL_SHELL=bash parallel --retries 3 play_shard {} "$shards"
# By number, since the folder may still hold shards of an earlier, finer split.
mapfile -t numbers < <(seq "$shards")
"$KALAH_LAB" merge "${numbers[@]/#/"$SHARDS_DIR"/shard-}" --out "$SHARDS_DIR/merged"
