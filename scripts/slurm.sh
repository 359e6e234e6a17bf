#!/usr/bin/env bash
# Renders one shard of a scene for each task of a Slurm job array, into a folder that the nodes share:
#
#   sbatch --array=1-100 scripts/slurm.sh film.yaml out
#
# To run some tasks again, say how many there were:
#
#   SHARDS=100 sbatch --array=7,31 scripts/slurm.sh film.yaml out
#
#SBATCH --job-name=lifereel
#SBATCH --cpus-per-task=4
#SBATCH --mem=6G
#SBATCH --requeue
set -euo pipefail

exec lifereel render "${1:?name the scene}" --out-dir "${2:?name the output folder}" \
  --shard "${SLURM_ARRAY_TASK_ID:?submit this with --array=1-N}/${SHARDS:-$SLURM_ARRAY_TASK_COUNT}" \
  --jobs "${SLURM_CPUS_PER_TASK:-1}" --resume
