#!/bin/sh
# Runs one shard of a study in each task of a Slurm array. The arguments are
# those of cgt study, and the folder must be one that all nodes share:
#
#     sbatch --array=1-20 study.sbatch paper-table --out "$HOME/paper-table"
#
# The first array, 1-N, sets the number of shards, which is kept beside the logs.
# To run some of its tasks again, give the same arguments in the same directory:
#
#     sbatch --array=3,7 study.sbatch paper-table --out "$HOME/paper-table"
#
# Set CGT_SHARDS to state the number yourself, or to change it. Set CGT to the
# program's path if it is not on PATH. A task does only what is missing.
#
#SBATCH --job-name=cgt-study
#SBATCH --array=1-10
#SBATCH --cpus-per-task=1
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --output=cgt-study-%A-%a.log

set -eu
task=${SLURM_ARRAY_TASK_ID:?submit this script with sbatch}
record=cgt-study-$(printf '%s\n' "$@" | cksum | cut -d ' ' -f 1).shards

stop() {
	echo "study.sbatch: $1" >&2
	exit 2
}

# Slurm describes this array alone, which may be a few tasks of an earlier one.
whole=
if [ "$SLURM_ARRAY_TASK_MIN" -eq 1 ] && [ "$SLURM_ARRAY_TASK_COUNT" -eq "$SLURM_ARRAY_TASK_MAX" ]; then
	whole=$SLURM_ARRAY_TASK_MAX
fi

if [ -n "${CGT_SHARDS:-}" ]; then
	shards=$CGT_SHARDS
elif [ -f "$record" ]; then
	shards=$(cat "$record")
	[ "${whole:-$shards}" = "$shards" ] ||
		stop "this study had $shards shards, and the array is 1-$whole: set CGT_SHARDS=$shards to repeat those tasks, or CGT_SHARDS=$whole to divide it anew"
else
	shards=$whole
	[ -n "$shards" ] ||
		stop "the array is not 1-N, so the number of shards is unknown: number the tasks from 1, or set CGT_SHARDS to the N of the first array"
fi

case $shards in
*[!0-9]*) stop "the number of shards is \"$shards\", which is not a whole number" ;;
esac
[ "$SLURM_ARRAY_TASK_MIN" -ge 1 ] && [ "$SLURM_ARRAY_TASK_MAX" -le "$shards" ] ||
	stop "the array runs from $SLURM_ARRAY_TASK_MIN to $SLURM_ARRAY_TASK_MAX, but the shards are 1 to $shards"

# Other tasks may be reading the record, so it appears whole.
echo "$shards" >"$record.$task"
mv "$record.$task" "$record"

echo "shard $task of $shards"
exec "${CGT:-cgt}" study "$@" --shard "$task/$shards" --threads "${SLURM_CPUS_PER_TASK:-1}"
