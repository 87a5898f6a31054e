#!/bin/sh
# Runs one penumbra command as a Slurm job array, with a shard for each task:
#   sbatch --array=1-8 slurm-array.sh test Assets --report report
# To run the third again:
#   SHARDS=8 sbatch --array=3 slurm-array.sh test Assets --report report
# Set PENUMBRA if the program is not on the nodes' PATH.
#SBATCH --job-name=penumbra
#SBATCH --cpus-per-task=2
#SBATCH --output=penumbra-%A-%3a.out
#SBATCH --error=penumbra-%A-%3a.err
set -eu

shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-N}/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}
subcommand=${1:?name a command: render, check, test or gallery}
shift
exec "${PENUMBRA:-penumbra}" "$subcommand" --shard "$shard" --threads "${SLURM_CPUS_PER_TASK:-1}" "$@"
