#!/usr/bin/env bash
# Submits a run or a sweep as Slurm array jobs, and a merge that waits for them all. Prints the job
# ids on one line, the merge's last. One array is used if the cluster's limits allow it.
#
#   scripts/shards-slurm.sh SHARDS DIR run --games 100000000 --events none
#
# DIR must be shared between the nodes, and the result is DIR/merged. sbatch takes the partition,
# account and time limit from SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT.
# CPUS_PER_SHARD sets each task's threads, and SHARDS_KEEP_ENV names more variables for the tasks.
set -euo pipefail

readonly MAX_SHARDS=100000
# What kalah-lab, its solver and external players read. Not the whole environment, since Slurm
# stores job scripts and the environment may hold secrets.
readonly KEPT_VARIABLES=(
  PATH LD_LIBRARY_PATH HOME XDG_CACHE_HOME KALAH_LAB_DATABASE_DIR KALAH_LAB_PORTABLE
  KALAH_LAB_NODE NODE_PATH NODE_OPTIONS PYTHONPATH PYTHONHOME VIRTUAL_ENV
)

# Exits with the code $1, as kalah-lab would: 2 for bad input, 4 for work that failed.
fail() {
  echo "error: ${*:2}" >&2
  exit "$1"
}

absolute() {
  case $1 in
    /*) printf '%s\n' "$1" ;;
    *) printf '%s\n' "$PWD/$1" ;;
  esac
}

check_input() {
  if [[ ! $shards =~ ^[1-9][0-9]{0,5}$ ]] || ((shards > MAX_SHARDS)); then
    fail 2 "SHARDS must be a whole number from 1 to $MAX_SHARDS, not '$shards'"
  fi
  [[ $cpus =~ ^[1-9][0-9]*$ ]] || fail 2 "CPUS_PER_SHARD must be a whole number from 1, not '$cpus'"
  [[ -n $folder ]] || fail 2 "DIR is empty; name a folder that the nodes share"
  # Slurm drops a backslash from a log's path, and then leaves %a as it is.
  [[ $(absolute "$folder") != *\\* ]] || fail 2 "Slurm cannot log to a path with a backslash; choose another DIR"

  local name
  for name in "${more_variables[@]}"; do
    [[ $name =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]] || fail 2 "SHARDS_KEEP_ENV takes names with spaces between, not '$name'"
  done
}

check_programs() {
  [[ -f $binary && -x $binary ]] ||
    fail 2 "cannot run ${KALAH_LAB:-kalah-lab}; put kalah-lab on the PATH, or set KALAH_LAB to its path"

  local program
  for program in sbatch scontrol scancel; do
    type -P "$program" >/dev/null || fail 2 "$program is not on the PATH; run this on a Slurm login node"
  done
}

# The merge names every shard, and would otherwise fail only after all of them are played.
check_merge_arguments() {
  local limit names environment variables needed
  limit=$(getconf ARG_MAX)
  names=$(seq -f 'shard-%.0f' "$shards" | wc -c)
  environment=$(env | wc -c)
  variables=$(env | wc -l)
  # Each string also takes a pointer. The last term is room for the variables that Slurm adds.
  needed=$((names + environment + 8 * (shards + variables) + 16384))
  ((needed <= limit)) ||
    fail 2 "merging $shards shards needs $needed bytes of arguments and environment, and the system" \
      "allows $limit (ARG_MAX); use fewer shards, or raise 'ulimit -s'"
}

# Prints the cluster's number for the setting $1, or else $2.
cluster_setting() {
  local pattern="[[:space:],]$1 *= *([0-9]+)"
  if [[ ${cluster_config,,} =~ ${pattern,,} ]]; then
    echo "${BASH_REMATCH[1]}"
  else
    echo "$2"
  fi
}

tasks_per_array() {
  local array_size most_tasks
  array_size=$(cluster_setting MaxArraySize 1001)
  most_tasks=$(cluster_setting max_array_tasks "$array_size")
  # An index must be below MaxArraySize, and ours start at 1.
  echo $((most_tasks < array_size ? most_tasks : array_size - 1))
}

check_cluster_limits() {
  ((per_array >= 1)) ||
    fail 4 "the cluster's MaxArraySize or max_array_tasks allows no array; ask its administrator" \
      "to raise it, or use shards-parallel.sh in one job"

  # sbatch would retry for two minutes before it gave up.
  local most_jobs
  most_jobs=$(cluster_setting MaxJobCount 10000)
  ((shards + 1 < most_jobs)) ||
    fail 4 "$shards shards and a merge do not fit the cluster's MaxJobCount of $most_jobs;" \
      "use fewer shards with a larger CPUS_PER_SHARD, or ask its administrator to raise the limit"
}

# A job's script holds all that it needs, since a site may pass on no environment.
script_start() {
  echo '#!/usr/bin/env bash'
  echo 'set -e'
  local name
  for name in "${KEPT_VARIABLES[@]}" "${more_variables[@]}"; do
    if printenv "$name" >/dev/null; then
      printf 'export %s=%q\n' "$name" "$(printenv "$name")"
    fi
  done
}

# Task I plays shard $1 + I. A requeued task starts again, and --resume takes up its work.
shard_script() {
  script_start
  cat <<SCRIPT
shard=\$(($1 + SLURM_ARRAY_TASK_ID))
cd $(printf %q "$PWD")
exec $(printf '%q ' "$binary" "${command[@]}") --shard "\$shard/$shards" \\
  --out $(printf %q "$folder")/shard-"\$shard" --resume --threads $cpus
SCRIPT
}

# Names relative to DIR keep the argument list short. A glob could match an earlier run's shards.
merge_script() {
  script_start
  cat <<SCRIPT
cd $(printf %q "$folder")
exec $(printf %q "$binary") merge shard-{1..$shards} --out merged
SCRIPT
}

# Submits the script $2 with the flags after it, and notes its id. $1 describes it for a message.
submit() {
  local answer
  answer=$(sbatch --parsable "${@:3}" <<<"$2") ||
    fail 4 "Slurm refused $1, for the reason above. If that is a limit on jobs (MaxJobCount, or" \
      "MaxSubmitJobs of your account or QOS), wait for other jobs to end, or use fewer shards with a" \
      "larger CPUS_PER_SHARD. Otherwise check SBATCH_PARTITION, SBATCH_ACCOUNT and SBATCH_TIMELIMIT."
  # The answer is ID or ID;CLUSTER.
  submitted+=("${answer%%;*}")
}

# The arrays are held, so that nothing has started if a later job is refused.
submit_arrays() {
  local offset tasks log script
  for ((offset = 0; offset < shards; offset += per_array)); do
    tasks=$((shards - offset < per_array ? shards - offset : per_array))
    # Slurm cannot add in a file name, so shard 1007 logs to shard-1000+7.log.
    log=shard-$offset+%a.log
    ((offset > 0)) || log=shard-%a.log
    script=$(shard_script "$offset")
    submit "shards $((offset + 1)) to $((offset + tasks))" "$script" \
      --job-name kalah-shard --array "1-$tasks" --cpus-per-task "$cpus" --hold \
      --requeue --open-mode append --output "$logs/$log"
  done
}

submit_merge() {
  local dependency script
  dependency=afterok$(printf ':%s' "${arrays[@]}")
  script=$(merge_script)
  submit "the merge" "$script" \
    --job-name kalah-merge --dependency "$dependency" --kill-on-invalid-dep yes --output "$logs/merge.log"
}

release_arrays() {
  local array
  for array in "${arrays[@]}"; do
    scontrol release "$array" || fail 4 "Slurm would not release job $array, for the reason above"
  done
}

cancel_submitted() {
  if ((${#submitted[@]} == 0)); then
    echo "Nothing was submitted." >&2
  elif scancel "${submitted[@]}"; then
    echo "The jobs submitted so far are cancelled: ${submitted[*]}" >&2
  else
    echo "Some jobs may be left. Remove them with: scancel ${submitted[*]}" >&2
  fi
}

if (($# < 3)); then
  echo "usage: $0 SHARDS DIR run|sweep [FLAGS]" >&2
  exit 2
fi
shards=$1
folder=$2
command=("${@:3}")
cpus=${CPUS_PER_SHARD:-1}
binary=$(type -P "${KALAH_LAB:-kalah-lab}" || true)
read -r -a more_variables <<<"${SHARDS_KEEP_ENV:-}"
check_input
check_programs
check_merge_arguments

binary=$(absolute "$binary")
folder=$(absolute "$folder")
# In a log's path, Slurm reads %% as a plain %.
logs=${folder//%/%%}/logs

# sbatch would wait for ever on a held job.
unset SBATCH_WAIT
# scontrol and scancel must talk to the cluster that sbatch submits to.
if [[ -n ${SBATCH_CLUSTERS:-} ]]; then
  export SLURM_CLUSTERS=$SBATCH_CLUSTERS
fi
cluster_config=$(scontrol show config) || fail 4 "cannot read the cluster's limits with 'scontrol show config'"
per_array=$(tasks_per_array)
check_cluster_limits
mkdir -p "$folder/logs"

submitted=()
trap cancel_submitted EXIT
# With a trap, bash lets a running sbatch answer first, so that its job is cancelled too.
trap 'exit 130' INT TERM HUP
submit_arrays
arrays=("${submitted[@]}")
submit_merge
release_arrays
trap - EXIT
echo "${submitted[*]}"
