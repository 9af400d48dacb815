#!/usr/bin/env bash
# Tries shards-slurm.sh on a throw-away one-node cluster on loopback. Needs root, a release build,
# Node.js, and Debian's slurm-wlm and munge. It touches nothing outside a temporary folder.
#
#   scripts/check-slurm.sh [CASE]...
#
# Without a case it runs all of CASES. $SHARDS_SLURM is the absolute path of another recipe to try.
set -euo pipefail

readonly CASES=(requeue no_environment several_arrays max_array_tasks refusal too_many_jobs bad_input)

fail() {
  echo "FAILED: $*" >&2
  find "$work" -name '*.log' -exec tail --verbose --lines 8 {} + >&2
  exit 1
}

await() {
  local deadline=$((SECONDS + 300))
  until "$@"; do
    ((SECONDS < deadline)) || fail "gave up waiting for: $*"
    sleep 0.2
  done
}

node_is_idle() {
  [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]
}

queue_is_empty() {
  [[ -z $(squeue --noheader) ]]
}

# An array holds three tasks, so that a few shards need several arrays.
write_config() {
  cat >"$SLURM_CONF" <<CONF
ClusterName=kalah
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$work/munge.socket,cred_expire=10
SlurmUser=root
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,batch_sched_delay=0${1:+,$1}
SlurmdParameters=config_overrides
MaxArraySize=4
MaxJobCount=100
JobSubmitPlugins=lua
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
}

# A real MaxSubmitJobs needs an accounting database, so a site rule stands in for it.
write_submit_rule() {
  cat >"$work/job_submit.lua" <<'LUA'
function slurm_job_submit(job)
  if job.account == "full" and job.name == "kalah-merge" then
    slurm.log_user("submit limit reached")
    return slurm.ERROR
  end
  return slurm.SUCCESS
end
function slurm_job_modify() return slurm.SUCCESS end
LUA
}

start_cluster() {
  write_config
  write_submit_rule
  mungekey --create --keyfile "$work/munge.key"
  munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munged.pid" --seed-file "$work/munge.seed" 2>munged.log &
  daemons+=($!)
  await test -S munge.socket
  slurmctld -D 2>slurmctld.log &
  daemons+=($!)
  slurmd -D -N localhost 2>slurmd.log &
  daemons+=($!)
  await node_is_idle
}

stop_cluster() {
  set +e
  # Jobs end first, or their processes would outlive the daemons.
  if scancel --quiet --me 2>/dev/null; then
    (await queue_is_empty)
  fi
  kill "${daemons[@]}" 2>/dev/null
  wait
  rm -rf "$work"
}

# Waits for the jobs, and compares the merge in the folder $1 with the rest run unsharded.
expect_same_as_unsharded() {
  "$KALAH_LAB" "${@:2}" --out plain --quiet >/dev/null
  await queue_is_empty
  diff --recursive plain "$1/merged" || fail "the merged shards differ from the unsharded run"
}

expect_job_ids() {
  [[ $(wc -w <<<"$2") == "$1" ]] || fail "expected $1 job ids, not: $2"
}

# The command after $1 must fail promptly with $1 in its message, and leave no job behind.
expect_refusal() {
  if timeout 20 "${@:2}" 2>refusal.log; then
    fail "not refused: ${*:2}"
  fi
  queue_is_empty || fail "jobs are left after: ${*:2}"
  grep --quiet --fixed-strings "$1" refusal.log || fail "the message lacks '$1' after: ${*:2}"
}

case_requeue() {
  local run=(run --games 45000 --cache-mb 0 --gzip) ids task job processes
  ids=$("$recipe" 3 shards "${run[@]}")
  expect_job_ids 2 "$ids"
  await test -s shards/shard-2/events.csv.gz
  sleep 0.5
  task=${ids% *}_2
  job=$(squeue --noheader --jobs "$task" --format %A)
  processes=$(scontrol listpids "$job" | awk '$1 ~ /^[0-9]+$/ { print $1 }')
  # The task is frozen first, so that it gets no chance to end in good order.
  xargs kill -STOP <<<"$processes"
  scontrol requeue "$task"
  xargs kill -KILL <<<"$processes" 2>/dev/null || true
  expect_same_as_unsharded shards "${run[@]}"
  grep --quiet "continuing the unfinished work" shards/logs/shard-2.log || fail "shard 2 did not resume"
}

# The binary and a player are found only on our PATH, and the paths need quoting.
case_no_environment() {
  local folder="it's 100%a \$done" run
  mkdir "my bin"
  ln -s "$KALAH_LAB" "my bin/kalah-lab"
  cat >"my bin/first-pit" <<'PLAYER'
#!/usr/bin/env node
if (process.env.PLAYER_NEEDS !== "a b") process.exit(1);
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, legal } = JSON.parse(line);
  console.log(JSON.stringify({ id, move: legal[0] }));
});
PLAYER
  chmod +x "my bin/first-pit"
  echo 'export const chooseMove = ({ legal }) => legal.at(-1);' >"last pit.mjs"
  local -x PATH="$PWD/my bin:$PATH" KALAH_LAB=kalah-lab KALAH_LAB_DATABASE_DIR="$PWD/end games"
  local -x PLAYER_NEEDS="a b" SHARDS_KEEP_ENV=PLAYER_NEEDS

  run=(run --games 4 --stones 2 --south perfect --north cmd:first-pit)
  SBATCH_EXPORT=NONE "$recipe" 2 "$folder" "${run[@]}" >/dev/null
  await queue_is_empty
  [[ -d $KALAH_LAB_DATABASE_DIR ]] || fail "the tasks did not use KALAH_LAB_DATABASE_DIR"
  [[ -s $folder/logs/shard-2.log ]] || fail "the log is not in $folder"
  expect_same_as_unsharded "$folder" "${run[@]}"

  rm -r plain
  run=(sweep --games 4 --vary "depth=1,2" --against "js:last pit.mjs")
  SBATCH_EXPORT=NONE SLURM_EXPORT_ENV=NONE "$recipe" 2 sweep "${run[@]}" >/dev/null
  expect_same_as_unsharded sweep "${run[@]}"
}

case_several_arrays() {
  local run=(run --games 700) ids
  # The merge must ignore what an earlier run with more shards left.
  mkdir -p shards/shard-8
  ids=$("$recipe" 7 shards "${run[@]}")
  expect_job_ids 4 "$ids"
  expect_same_as_unsharded shards "${run[@]}"
  [[ -s shards/logs/shard-6+1.log ]] || fail "shard 7 has no log"
}

case_max_array_tasks() {
  local run=(run --games 300) ids
  write_config max_array_tasks=2
  scontrol reconfigure
  ids=$("$recipe" 3 shards "${run[@]}")
  expect_job_ids 3 "$ids"
  expect_same_as_unsharded shards "${run[@]}"
  write_config
  scontrol reconfigure
}

# The shards are accepted, and then the merge is refused.
case_refusal() {
  local shards
  for shards in 3 7; do
    SBATCH_ACCOUNT=full expect_refusal "use fewer shards" "$recipe" "$shards" shards run
    grep --quiet "submit limit reached" refusal.log || fail "Slurm's reason is not shown"
    [[ ! -e shards/shard-1 ]] || fail "a shard started"
  done
}

case_too_many_jobs() {
  expect_refusal "MaxJobCount of 100;" "$recipe" 100 shards run
}

case_bad_input() {
  local shards
  KALAH_LAB=./missing expect_refusal "cannot run ./missing" "$recipe" 2 shards run
  for shards in 0 -1 1.5 two "" 100001 18446744073709551617; do
    expect_refusal "from 1 to 100000" "$recipe" "$shards" shards run
  done
  expect_refusal "sbatch is not on the PATH" env PATH=/nowhere "$BASH" "$recipe" 2 shards run
  expect_refusal "backslash" "$recipe" 2 'a\b' run
  # Linux gives the arguments a quarter of the stack.
  expect_refusal "ARG_MAX" prlimit --stack=1048576 "$recipe" 100000 shards run
  [[ ! -e shards ]] || fail "a refused command made its folder"
}

(($# > 0)) || set -- "${CASES[@]}"
for name; do
  if [[ $(type -t "case_$name") != function ]]; then
    echo "no case '$name'; choose from: ${CASES[*]}" >&2
    exit 2
  fi
done

root=$(cd "$(dirname "$0")/.." && pwd)
recipe=${SHARDS_SLURM:-$root/scripts/shards-slurm.sh}
work=$(mktemp -d)
# Settings meant for a real cluster must not reach this one.
unset "${!SBATCH_@}" "${!SLURM_@}" "${!SQUEUE_@}" "${!SCANCEL_@}" CPUS_PER_SHARD
export KALAH_LAB=${KALAH_LAB:-$root/target/release/kalah-lab} SLURM_CONF=$work/slurm.conf
daemons=()
trap stop_cluster EXIT
cd "$work"
start_cluster

for name; do
  mkdir "$work/$name"
  cd "$work/$name"
  started=$SECONDS
  "case_$name"
  echo "ok: $name ($((SECONDS - started)) s)"
done
