#!/bin/sh
# Runs one shard of a study in each task of a Slurm array. The arguments are
# those of cgt study, and the folder must be one that all nodes share:
#
#     sbatch --array=1-20 study.sbatch paper-table --out "$HOME/paper-table"
#
# Number the tasks from 1. Set CGT to the program's path if it is not on PATH.
# A task that is requeued, or an array that is submitted again, does only what
# is missing.
#
#SBATCH --job-name=cgt-study
#SBATCH --array=1-10
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=cgt-study-%A-%a.log

exec "${CGT:-cgt}" study "$@" \
	--shard "${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}/$SLURM_ARRAY_TASK_MAX" \
	--threads "${SLURM_CPUS_PER_TASK:-1}"
