package study

import (
	"context"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/train"
	"github.com/cgt-go/cgt/train/experiment"
)

const twoModels = small + "folds: 2\ndatasets: [a.jsonl]\nmodels: [cgt-l, gin]\n"

func TestJobsGiveTheNumbersOfTrain(t *testing.T) {
	b := newBench(t)
	// The first two share their prepared data.
	results, _ := b.run(small+"seeds: 2\nseed: 5\nfolds: 2\ndatasets: [a.jsonl]\nmodels: [cgt-t, {model: cgt-l, lr: 0.05, repartition: true}, {model: gin, features: log}]", Options{})
	for i, own := range [][]string{{"model=cgt-t"}, {"model=cgt-l", "lr=0.05", "repartition=true"}, {"model=gin", "features=log"}} {
		summary, err := experiment.Train(t.Context(), experiment.Request{
			Preset: "paper", Data: b.path("a.jsonl"), Settings: append(own, "width=4", "clusters=3", "rwse=2", "epochs=2", "seeds=2", "seed=5", "folds=2"),
		}, experiment.Options{Out: t.TempDir()})
		require.NoError(t, err)
		cell := results.Cells[i]
		for k, want := range summary.Runs {
			got := cell.runs[k].Run
			got.TrainEpochSeconds = want.TrainEpochSeconds
			assert.Equal(t, want, got)
		}
		assert.InDelta(t, float64(summary.Mean), cell.Mean, 1e-12)
		assert.InDelta(t, float64(summary.SeedStd), cell.SeedStd, 1e-12)
		assert.InDelta(t, float64(summary.Scores["roc_auc"].Mean), cell.mean(func(r *record) float64 { return float64(r.Scores["roc_auc"]) }), 1e-12)
		assert.Equal(t, summary.Parameters, cell.runs[0].Parameters)
	}
}

func TestOnlyWhatIsMissingOrChangedIsTrained(t *testing.T) {
	b := newBench(t)
	trained := func(text string, o Options) int {
		r, ended := b.run(text, o)
		require.Equal(t, r.Jobs, r.Finished)
		return len(ended)
	}
	assert.Equal(t, 4, trained(twoModels, Options{}))
	assert.Empty(t, b.glob("out/jobs/*.checkpoint"))
	table := b.read("out/results.csv")
	assert.Zero(t, trained(twoModels, Options{}))
	assert.Equal(t, table, b.read("out/results.csv"))

	require.NoError(t, os.Truncate(b.glob("out/jobs/*.json")[0], 100))
	assert.Equal(t, 1, trained(twoModels, Options{}), "a damaged file")
	assert.Equal(t, 4, trained(twoModels+"seeds: 2", Options{}), "the second seed")
	assert.Equal(t, 2, trained(strings.Replace(twoModels, "gin", "{model: gin, lr: 0.01}", 1), Options{}), "an edited model")
	assert.Equal(t, 4, trained(twoModels+"split_seed: 1", Options{}), "other folds")

	b.write("moved.jsonl", b.read("a.jsonl"))
	assert.Zero(t, trained(strings.Replace(twoModels, "a.jsonl", "moved.jsonl", 1), Options{Out: b.path("other"), Jobs: b.path("out/jobs")}))
	b.write("a.jsonl", chains(1.001, asLabelled))
	assert.Equal(t, 4, trained(twoModels, Options{}), "edited data")
}

// Users keep folders of jobs that took days. A release that renames them must mean to.
func TestAJobKeepsItsName(t *testing.T) {
	p := newBench(t).plan("preset: paper\nfolds: 2\nlr: 0.01\ndatasets: [a.jsonl]\nmodels: [coarsen]", Options{})
	assert.Equal(t, map[string]string{
		"folds": "2", "levels": "2", "lr": "0.01", "metric": "accuracy", "model": "coarsen", "split": "random", "task": "classification",
	}, p.jobs[0].settings)
	assert.Equal(t, "464070981096f16300bc-seed0-fold1", p.jobs[0].name())
}

func TestJobsGoSeedBySeed(t *testing.T) {
	_, ended := newBench(t).run(small+"folds: 1\nseeds: 2\ndatasets: [{data: a.jsonl, name: a}, {data: a.jsonl, name: b, lr: 0.1}]\nmodels: [mlp, {model: gin, seeds: 1}]", Options{Threads: 1})
	assert.Equal(t, []string{
		"a, mlp, seed 0 fold 1", "a, gin, seed 0 fold 1", "b, mlp, seed 0 fold 1", "b, gin, seed 0 fold 1", "a, mlp, seed 1 fold 1", "b, mlp, seed 1 fold 1",
	}, ended)
}

func TestDataIsPreparedOnceAndFreedAfterItsLastJob(t *testing.T) {
	b := newBench(t)
	p := b.plan(small+"folds: 2\ndatasets: [a.jsonl]\nmodels: [cgt-l, cgt-t, gin]", Options{Jobs: b.dir, Threads: 1})
	raw := weak.Make(p.columns[0].loaded)
	var prepared []weak.Pointer[train.Data]
	var rawAtLast *data.Dataset
	p.Progress = func(at experiment.Progress) {
		switch {
		case at.Epoch.Number == 1:
			d, err := p.jobs[at.Done].prepare()
			assert.NoError(t, err)
			prepared = append(prepared, weak.Make(d))
		case at.Epoch.Number == 2 && at.Done == 5:
			runtime.GC()
			rawAtLast = raw.Value()
			assert.Nil(t, prepared[0].Value())
			assert.NotNil(t, prepared[5].Value())
		}
	}
	_, err := p.run(t.Context(), p.jobs)
	require.NoError(t, err)
	assert.True(t, prepared[0] == prepared[3] && prepared[3] != prepared[4] && prepared[4] == prepared[5])
	assert.Nil(t, rawAtLast)
}

func TestAFailedJobStopsNoOther(t *testing.T) {
	b := newBench(t)
	b.write("a.jsonl", chains(1e38, asLabelled))
	const text = small + "folds: 2\ndatasets: [a.jsonl]\nmodels: [gin, {model: gcn, features: log}]"
	r, _ := b.run(text, Options{})
	require.Len(t, r.Failures, 2)
	assert.ErrorContains(t, r.Failures[1], "a.jsonl, gin, seed 0 fold 2: the ")
	assert.Equal(t, "not run", r.Cells[0].String())
	assert.True(t, r.Cells[1].Complete())
	assert.Contains(t, b.read("out/results.md"), "unfinished: 2 of its 4 jobs")
	_, again := b.run(text, Options{})
	assert.Len(t, again, 2)
}

func TestAnInterruptedJobGoesOnFromItsCheckpoint(t *testing.T) {
	b := newBench(t)
	text := strings.Replace(small, "epochs: 2", "epochs: 6", 1) + "folds: 1\nlr: 0.05\ndatasets: [a.jsonl]\nmodels: [cgt-l]"
	whole, _ := b.run(text, Options{Out: b.path("whole")})

	ctx, cancel := context.WithCancel(t.Context())
	_, err := b.open(text).Run(ctx, Options{Out: b.path("out"), Progress: func(at experiment.Progress) {
		if at.Epoch.Number == 3 {
			time.Sleep(time.Second) // after which a checkpoint is due
			cancel()
		}
	}})
	require.ErrorIs(t, err, context.Canceled)
	require.Len(t, b.glob("out/jobs/*.checkpoint"), 1)

	var epochs []int
	resumed, err := b.open(text).Run(t.Context(), Options{Out: b.path("out"), Progress: func(at experiment.Progress) { epochs = append(epochs, at.Epoch.Number) }})
	require.NoError(t, err)
	assert.Equal(t, []int{4, 5, 6, 0}, epochs)
	assert.Equal(t, whole.Cells[0].runs[0].LossCurve, resumed.Cells[0].runs[0].LossCurve)
	assert.Equal(t, b.read("whole/runs.csv"), b.read("out/runs.csv"))
}

func TestLikenessIsMeasuredOnlyForAStudyThatAsks(t *testing.T) {
	b := newBench(t)
	r, _ := b.run(twoModels, Options{})
	assert.Empty(t, r.Cells[0].runs[0].Likeness)
	assert.NotContains(t, b.read("out/results.md"), "## Likeness")
	runs := b.read("out/runs.csv")

	asking := strings.Replace(twoModels, "figures: []", "figures: [likeness]", 1)
	r, ended := b.run(asking, Options{Shard: Shard{1, 2}})
	assert.Equal(t, []string{"a.jsonl, cgt-l, seed 0 fold 1"}, ended, "gin has no clusters")
	assert.Empty(t, r.Cells[0].stages(), "one fold does not stand for both")

	r, ended = b.run(asking, Options{})
	assert.Len(t, ended, 1)
	assert.NotEmpty(t, r.Cells[0].stages())
	assert.Equal(t, runs, b.read("out/runs.csv"))
}

func TestTestLabelsCannotSwayTheSearch(t *testing.T) {
	b := newBench(t)
	b.write("b.jsonl", chains(1, func(part string, label int) int {
		if part == "test" {
			return 1 - label
		}
		return label
	}))
	const text = small + "folds: 1\nseeds: 3\nbatch_size: 2\nschedule: constant\nmetric: roc_auc\ndatasets: [a.jsonl, b.jsonl]\nmodels: [mlp]\nsearch: {lr: [0, 0.02, 0.2], layers: [1, 2]}"
	r, ended := b.run(text, Options{})
	require.Len(t, ended, 2*3*6)
	p := b.plan(text, Options{Jobs: b.path("out/jobs")})
	require.Equal(t, len(ended), p.finished())

	for seed := range 3 {
		honest, flipped := r.Cells[0].runs[seed], r.Cells[1].runs[seed]
		assert.Equal(t, honest.candidate, flipped.candidate)
		assert.InDelta(t, 1, float64(honest.Test+flipped.Test), 1e-9)

		// A choice by the test score would have differed.
		var byTest [2]int
		for i, c := range p.columns {
			var tests []float64
			for _, recipe := range c.cells[0].recipes {
				candidate := p.byName[recipe.jobName(seed, 1)].record
				assert.LessOrEqual(t, candidate.Validation, honest.Validation)
				tests = append(tests, float64(candidate.Test))
			}
			byTest[i] = floats.MaxIdx(tests)
		}
		assert.NotEqual(t, byTest[0], byTest[1])
	}
	assert.Contains(t, b.read("out/results.md"), "| a.jsonl | mlp | "+r.Cells[0].runs[0].candidate.String()+" |")
}

func TestAFolderWithOtherResultsIsLeftAlone(t *testing.T) {
	b := newBench(t)
	b.write("report.html", "mine")
	_, err := b.open(twoModels).Run(t.Context(), Options{Out: b.dir})
	assert.ErrorContains(t, err, "already holds a file report.html")
	assert.Equal(t, "mine", b.read("report.html"))

	_, err = b.open(twoModels).Report(t.Context(), Options{Out: b.path("out")})
	assert.ErrorContains(t, err, "holds none of the study's 4 jobs")
}
