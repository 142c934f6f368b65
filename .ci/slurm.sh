#!/usr/bin/env bash
# A private two-node Slurm on loopback, for the tests of `nsstar sweep --slurm`.
# Needs Debian's slurmctld, slurmd, slurm-client and munge.
#   slurm.sh up DIR      then: export NSSTAR_SLURM_CONF=DIR/slurm.conf
#   slurm.sh down DIR
set -euo pipefail
if [ $# != 2 ] || [[ $1 != up && $1 != down ]]; then
  echo "usage: $0 up|down DIR" >&2
  exit 2
fi
mkdir -p "$2"
dir=$(realpath "$2")
export SLURM_CONF=$dir/slurm.conf

start() {
  "${@:2}" </dev/null >"$dir/$1.log" 2>&1 &
  echo $! >>"$dir/pids"
}

stop() {
  [ -f "$dir/pids" ] || return 0
  timeout 5 scancel --me 2>/dev/null || true
  for pid in $(tac "$dir/pids"); do
    kill "$pid" 2>/dev/null || continue
    timeout 5 tail --pid="$pid" --sleep-interval=0.05 -f /dev/null || true
  done
  rm "$dir/pids"
}

await() {
  for _ in $(seq 600); do "$@" && return; sleep 0.05; done
  echo "Slurm did not come up: see the logs in $dir" >&2
  stop
  exit 1
}

idle() { [ "$(timeout 2 sinfo -hN -o %T 2>/dev/null | grep -cx idle)" = 2 ]; }

taken() { grep -qi "^ *[0-9]*: [0-9A-F]*:$(printf %04X "$1") " /proc/net/tcp; }

if [ "$1" = down ]; then
  stop
  exit
fi

port=16817
while taken $port || taken $((port + 1)) || taken $((port + 2)); do port=$((port + 3)); done

mkdir -p "$dir"/{state,spool-n1,spool-n2}
chmod 755 "$dir"
/usr/sbin/mungekey -c -f -k "$dir/munge.key"
cat >"$SLURM_CONF" <<CONF
ClusterName=nsstar
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$dir/munge.sock
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool-%n
SlurmctldPidFile=$dir/ctld.pid
SlurmdPidFile=$dir/%n.pid
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=2
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=2
PartitionName=main Nodes=ALL Default=YES
CONF
start munged /usr/sbin/munged -F -S "$dir/munge.sock" --key-file="$dir/munge.key" \
  --pid-file="$dir/munged.pid" --seed-file="$dir/munged.seed"
await test -S "$dir/munge.sock"
start ctld /usr/sbin/slurmctld -D -c
await grep -q 'Running as primary' "$dir/ctld.log"
start n1 /usr/sbin/slurmd -D -N n1
start n2 /usr/sbin/slurmd -D -N n2
await idle
