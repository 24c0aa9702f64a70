package cli_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/train/experiment"
)

// trainFor runs cgt train as a process, and kills it after the given time.
func trainFor(t *testing.T, limit time.Duration, args ...string) (ended bool) {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	process := exec.CommandContext(ctx, os.Args[0], append([]string{"train"}, args...)...)
	process.Env = append(os.Environ(), asCommand+"=1")
	log, err := process.CombinedOutput()
	require.True(t, err == nil || ctx.Err() != nil, "%s", log)
	return err == nil
}

func TestKillsAtRandomMomentsResumeToTheSameResults(t *testing.T) {
	if testing.Short() {
		t.Skip("starts many processes")
	}
	args := []string{example("molecules.csv"), "--folds", "4", "--epochs", "12", "--set", "width=16", "--resume", "--out"}
	unbroken, start := t.TempDir(), time.Now()
	require.True(t, trainFor(t, time.Hour, append(args, unbroken)...))
	whole, random := time.Since(start), rand.New(rand.NewPCG(1, 2))

	for kills := 0; kills < 20; {
		dir := filepath.Join(t.TempDir(), "run")
		for range 3 {
			if !trainFor(t, time.Duration(random.Float64()*float64(whole)), append(args, dir)...) {
				kills++
			}
		}
		succeeds(t, slices.Concat([]string{"train"}, args, []string{dir})...)
		assert.Equal(t, results(t, unbroken), results(t, dir))
	}
}

// interrupted returns a folder whose run was cancelled after its first fold.
func interrupted(t *testing.T, table string, meanwhile func(dir string)) string {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir := t.TempDir()
	_, err := experiment.Train(ctx, experiment.Request{Data: table, Settings: []string{"folds=3", "epochs=3", "width=8"}},
		experiment.Options{Out: dir, Threads: 1, Progress: func(p experiment.Progress) {
			if p.Ended {
				meanwhile(dir)
				cancel()
			}
		}})
	require.ErrorIs(t, err, context.Canceled)
	return dir
}

func TestResumeNeedsOnlyTheFolder(t *testing.T) {
	dir := interrupted(t, example("molecules.csv"), func(dir string) {
		assert.Contains(t, fails(t, "train", "--out", dir, "--resume"), "another process is training")
	})
	assert.Contains(t, fails(t, "train", "--out", dir), "add --resume")
	assert.Contains(t, fails(t, "train", "--out", dir, "--resume", "--set", "lr=0.5"), `not started with "lr: 0.5"`)
	succeeds(t, "train", "--out", dir, "--resume")
	assert.Equal(t, results(t, trained(t, example("molecules.csv"), "--folds", "3")), results(t, dir))
	assert.Equal(t, 3, strings.Count(contentOf(t, dir, "summary.json"), `"knockout"`), "also for the fold that had ended")
}

func TestResumeRemovesWhatAKillAtTheVeryEndLeft(t *testing.T) {
	dir := trained(t, example("graphs.jsonl"))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "checkpoints"), 0o777))
	for _, name := range []string{"lock", "seed0-fold1.checkpoint"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "checkpoints", name), nil, 0o644))
	}
	succeeds(t, "train", "--out", dir, "--resume")
	assert.NoDirExists(t, filepath.Join(dir, "checkpoints"))
}

func TestResumeRefusesChangedData(t *testing.T) {
	table := fileWith(t, "table.csv", contentOf(t, example("molecules.csv")))
	dir := interrupted(t, table, func(string) {})
	require.NoError(t, os.WriteFile(table, []byte(contentOf(t, table)+"new,CCO,1\n"), 0o644))
	assert.Contains(t, fails(t, "train", "--out", dir, "--resume"), "has changed")
}

func TestResumeDoesNotPassOffAnotherDatasetsScores(t *testing.T) {
	dir, table := trained(t, example("molecules.csv")), contentOf(t, example("molecules.csv"))
	succeeds(t, "train", fileWith(t, "moved.csv", table), "--out", dir, "--resume")
	assert.Contains(t, fails(t, "train", fileWith(t, "other.csv", table+"new,CCO,1\n"), "--out", dir, "--resume"), "started on other data")
}
