package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func studyOf(t *testing.T, data, rest string) string {
	return fileWith(t, "study.yaml", fmt.Sprintf("datasets: [%q]\nepochs: 3\nwidth: 8\nfolds: 3\nfigures: []\n%s", data, rest))
}

func TestShardsInSeparateProcessesGiveTheTableOfOne(t *testing.T) {
	study := studyOf(t, example("graphs.jsonl"), "seeds: 2\nmodels: [cgt-l, {model: gin, trials: 2, search: {lr: {from: 1e-3, to: 0.1}}}]")
	one, shared := t.TempDir(), t.TempDir()
	assert.Contains(t, succeeds(t, "study", study, "--out", one).out, "from 18 of 18 jobs")

	var shards []*exec.Cmd
	logs := make([]strings.Builder, 3)
	for i := range logs {
		shard := exec.CommandContext(t.Context(), os.Args[0], "study", study, "--out", shared, "--threads", "1", "--shard", fmt.Sprintf("%d/3", i+1))
		shard.Env, shard.Stderr = append(os.Environ(), asCommand+"=1"), &logs[i]
		require.NoError(t, shard.Start())
		shards = append(shards, shard)
	}
	for i, shard := range shards {
		require.NoError(t, shard.Wait(), &logs[i])
		assert.Contains(t, logs[i].String(), "training 6\n")
	}

	for _, name := range []string{"runs.csv", "differences.csv"} {
		assert.Equal(t, contentOf(t, one, name), contentOf(t, shared, name))
	}
	withoutCost := func(dir string) []map[string]string {
		cells := records(t, contentOf(t, dir, "results.csv"))
		for _, cell := range cells {
			assert.Equal(t, "true", cell["complete"])
			delete(cell, "core_minutes")
		}
		return cells
	}
	assert.Equal(t, withoutCost(one), withoutCost(shared))
}

func TestStudyNarrowsAndReports(t *testing.T) {
	study, out := studyOf(t, example("graphs.jsonl"), "seeds: 2\nmodels: [mlp, gin]"), t.TempDir()
	assert.Contains(t, succeeds(t, "study", study, "--out", out, "--only", "gin", "--seeds", "1").out, "(1 × 3)")
	assert.Regexp(t, `mlp +not run\ngin +[\d.]+ \(partial: 1 × 3 of 2 × 3\)`, succeeds(t, "study", study, "--out", out, "--report").out)
	assert.Equal(t, contentOf(t, study), succeeds(t, "study", study, "--print").out)

	assert.Contains(t, fails(t, "study", study, "--shard", "0/2"), "I from 1 to N")
	assert.Contains(t, fails(t, "study", study, "--seeds", "0"), "at least 1")
	assert.Contains(t, fails(t, "study", study, "--set", "epoch=1"), `no setting "epoch"`)
	assert.Contains(t, fails(t, "study", study, "--set", "model=gat"), "its own lists")
}

func TestStudyWritesItsTableAndFailsIfAJobDid(t *testing.T) {
	huge := strings.Repeat(`{"y":"a","edge_index":[[0],[1]],"node_feat":[[3e38],[3e38]]}`+"\n"+`{"y":"b","edge_index":[[0],[1]],"node_feat":[[1],[2]]}`+"\n", 10)
	study, out := studyOf(t, fileWith(t, "huge.jsonl", huge), "models: [{model: gin, features: paper}, mlp]"), t.TempDir()
	log := fails(t, "study", study, "--out", out)
	assert.Contains(t, log, "gin, seed 0 fold 3 failed: ")
	assert.Contains(t, log, "cgt: 3 of the jobs failed")
	assert.FileExists(t, filepath.Join(out, "results.md"))
}
