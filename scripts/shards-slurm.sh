#!/usr/bin/env bash
# Submits a run or a sweep as a Slurm array job, and a merge that waits for it. Prints both job ids.
#
#   scripts/shards-slurm.sh SHARDS DIR run --games 100000000 --events none
#
# DIR must be shared between the nodes, and the result is DIR/merged. sbatch takes the partition,
# account and time limit from SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
set -euo pipefail
(($# >= 3)) || { echo "usage: $0 SHARDS DIR run|sweep [FLAGS]" >&2; exit 2; }
shards=$1
export KALAH_LAB=${KALAH_LAB:-kalah-lab} SHARDS_DIR=$2
shift 2
mkdir -p "$SHARDS_DIR/logs"

# A requeued task starts this script again, and --resume takes up its work.
array=$(
  sbatch --parsable --job-name kalah-shard --array "1-$shards" --cpus-per-task "${CPUS_PER_SHARD:-1}" \
    --requeue --open-mode append --output "$SHARDS_DIR/logs/shard-%a.log" /dev/stdin "$shards" "$@" <<'TASK'
#!/bin/sh
shards=$1
shift
exec "$KALAH_LAB" "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --out "$SHARDS_DIR/shard-$SLURM_ARRAY_TASK_ID" \
  --resume --threads "$SLURM_CPUS_PER_TASK"
TASK
)
array=${array%%;*}

merge=$(
  sbatch --parsable --job-name kalah-merge --dependency "afterok:$array" --kill-on-invalid-dep yes \
    --output "$SHARDS_DIR/logs/merge.log" <<'TASK'
#!/bin/sh
exec "$KALAH_LAB" merge "$SHARDS_DIR"/shard-* --out "$SHARDS_DIR/merged"
TASK
)
echo "$array ${merge%%;*}"
