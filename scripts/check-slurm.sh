#!/usr/bin/env bash
# Tries shards-slurm.sh on a throw-away one-node cluster on loopback: one task is killed and
# requeued, and the merged folder must equal an unsharded run. Needs root, a release build, and
# Debian's slurm-wlm and munge. It touches nothing outside a temporary folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
export KALAH_LAB=${KALAH_LAB:-$root/target/release/kalah-lab} SLURM_CONF=$work/slurm.conf
# shellcheck disable=SC2046
trap 'scancel --quiet --me 2>/dev/null || true; kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"

await() {
  for _ in $(seq 1500); do
    "$@" && return
    sleep 0.2
  done
  echo "gave up waiting for: $*" >&2
  tail -n 20 ./*.log shards/logs/* >&2
  exit 1
}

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
SchedulerParameters=sched_interval=2
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
mungekey --create --keyfile "$work/munge.key"
munged --foreground --force --key-file "$work/munge.key" --socket "$work/munge.socket" \
  --pid-file "$work/munged.pid" --seed-file "$work/munge.seed" 2>munged.log &
await test -S munge.socket
slurmctld -D 2>slurmctld.log &
slurmd -D -N localhost 2>slurmd.log &
node_is_idle() { [[ $(sinfo --noheader --format %t 2>/dev/null) == idle ]]; }
await node_is_idle

run=(run --games 45000 --cache-mb 0 --gzip)
jobs=$("$root/scripts/shards-slurm.sh" 3 shards "${run[@]}")
await test -s shards/shard-2/events.csv.gz
sleep 0.5
# The task is frozen first, so that it gets no chance to end in good order.
pkill --signal STOP --full -- "--shard 2/3 --out shards/shard-2"
scontrol requeue "${jobs% *}_2"
pkill --signal KILL --full -- "--shard 2/3 --out shards/shard-2" || true

"$KALAH_LAB" "${run[@]}" --out plain >/dev/null
await test -f shards/merged/summary.json
grep "continuing the unfinished work" shards/logs/shard-2.log
diff --recursive plain shards/merged
echo "The merged shards equal the unsharded run."
