package slurm_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// submission is a call of sbatch. Its last task is run.
type submission struct {
	array       []int
	shards, out string // CGT_SHARDS, and the study's folder
	want        string // the shard that cgt gets
	refusal     string
}

func upTo(n int) (tasks []int) {
	for i := range n {
		tasks = append(tasks, i+1)
	}
	return tasks
}

func TestATaskRunsItsOwnShardOrNone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX shell")
	}
	script, err := filepath.Abs("study.sbatch")
	require.NoError(t, err)
	twenty := submission{array: upTo(20), want: "20/20"}
	for name, submissions := range map[string][]submission{
		"the same array again":        {twenty, twenty},
		"two failed tasks":            {twenty, {array: []int{3, 7}, want: "7/20"}},
		"two tasks of no known array": {{array: []int{3, 7}, refusal: "set CGT_SHARDS"}, {array: []int{3, 7}, shards: "20", want: "7/20"}},
		"an array with a step":        {{array: []int{1, 3, 5}, refusal: "not 1-N"}},
		"the first two tasks":         {twenty, {array: upTo(2), refusal: "had 20 shards"}, {array: upTo(2), shards: "20", want: "2/20"}},
		"another division":            {twenty, {array: upTo(5), shards: "5", want: "5/5"}, {array: []int{4}, want: "4/5"}},
		"another study":               {twenty, {array: []int{3, 7}, out: "2", refusal: "unknown"}, {array: upTo(4), out: "2", want: "4/4"}},
		"tasks that are no shards":    {twenty, {array: []int{3, 21}, refusal: "1 to 20"}, {array: []int{0, 1}, refusal: "1 to 20"}},
		"a number that is none":       {{array: upTo(2), shards: "two", refusal: "not a whole number"}, twenty},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			mock := filepath.Join(dir, "cgt")
			require.NoError(t, os.WriteFile(mock, []byte("#!/bin/sh\nprintf '[%s]' \"$@\"\n"), 0o755))
			for _, s := range submissions {
				last := slices.Max(s.array)
				task := exec.CommandContext(t.Context(), "sh", script, "paper-table", "--out", "my table"+s.out)
				task.Dir, task.Env = dir, []string{
					"PATH=" + os.Getenv("PATH"), "CGT=" + mock, "CGT_SHARDS=" + s.shards,
					fmt.Sprint("SLURM_ARRAY_TASK_ID=", last), fmt.Sprint("SLURM_ARRAY_TASK_COUNT=", len(s.array)),
					fmt.Sprint("SLURM_ARRAY_TASK_MIN=", slices.Min(s.array)), fmt.Sprint("SLURM_ARRAY_TASK_MAX=", last),
				}
				output, err := task.CombinedOutput()
				if s.refusal != "" {
					assert.Error(t, err)
					assert.Contains(t, string(output), s.refusal)
					assert.NotContains(t, string(output), "[study]")
					continue
				}
				require.NoError(t, err, "%s", output)
				assert.Contains(t, string(output), "[study][paper-table][--out][my table"+s.out+"][--shard]["+s.want+"][--threads][1]")
			}
		})
	}
}
