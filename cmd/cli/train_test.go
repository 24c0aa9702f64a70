package cli_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/runfolder"
	"github.com/cgt-go/cgt/internal/testenv"
	"github.com/cgt-go/cgt/train/experiment"
)

func summaryOf(t *testing.T, dir string) *experiment.Summary {
	s, err := runfolder.ReadSummary(dir)
	require.NoError(t, err)
	return s
}

func TestTheDefaultRunLearnsAndMovesAlpha(t *testing.T) {
	if testing.Short() {
		t.Skip("trains five folds")
	}
	t.Chdir(t.TempDir())
	o := succeeds(t, "train")
	assert.Contains(t, o.log, "epoch 1:")
	s := summaryOf(t, "runs/001")
	assert.Equal(t, "cgt-l", s.Model)
	assert.Greater(t, float64(s.Mean), 0.8)
	assert.Greater(t, math.Abs(s.Runs[0].Alpha[0]-0.5), 0.03)
	assert.FileExists(t, "runs/001/kernel-weight.png")
	assert.Contains(t, succeeds(t, "train", "--epochs", "1").out, filepath.Join("runs", "002"))
}

func TestTheRunFolderAgreesWithItself(t *testing.T) {
	dir := trained(t, example("graphs.jsonl"), "--folds", "4", "--seeds", "2", "--seed", "5", "--only-folds", "2,3")
	var summary struct {
		Metric    string
		Mean, Std float64
		Runs      []struct {
			Seed, Fold, Epochs int
			Test               float64
			Seconds            float64 `json:"train_epoch_seconds"`
			Alpha              []float64
		}
	}
	require.NoError(t, json.Unmarshal([]byte(contentOf(t, dir, "summary.json")), &summary))
	assert.Equal(t, "accuracy", summary.Metric)
	require.Len(t, summary.Runs, 4)

	accuracy, mean := map[string]float64{}, 0.0
	for _, row := range records(t, contentOf(t, dir, "predictions.csv")) {
		if row["prediction"] == row["label"] {
			accuracy[row["seed"]+row["fold"]] += 1.0 / 10 // of 40 graphs, a fold tests 10
		}
	}
	for i, run := range summary.Runs {
		assert.Equal(t, []int{5 + i/2, 2 + i%2, 3, 1}, []int{run.Seed, run.Fold, run.Epochs, len(run.Alpha)})
		assert.InDelta(t, accuracy[fmt.Sprint(run.Seed, "", run.Fold)], run.Test, 1e-9)
		mean += run.Test / 4
	}
	assert.InDelta(t, mean, summary.Mean, 1e-9)
	metrics := records(t, contentOf(t, dir, "metrics.csv"))
	assert.Len(t, metrics, 4*3)
	assert.NotEmpty(t, metrics[0]["alpha"])
}

func TestEachRunSaysWhatItsModelReliesOn(t *testing.T) {
	const sentence = "with the cluster kernel made constant"
	for model, attends := range map[string]bool{"cgt-l": true, "cgt-node": true, "gin": false} {
		dir := t.TempDir()
		out := succeeds(t, "train", example("molecules.csv"), "--model", model, "--preset", "paper", "--folds", "2", "--epochs", "2", "--set", "task=regression", "--out", dir).out
		assert.Equal(t, attends, strings.Contains(out, sentence), model)
		assert.Equal(t, attends, strings.Contains(contentOf(t, dir, "report.html"), sentence), model)

		var summary struct {
			Runs []struct {
				Test     float64
				Knockout map[string]float64
			}
		}
		require.NoError(t, json.Unmarshal([]byte(contentOf(t, dir, "summary.json")), &summary))
		require.Len(t, summary.Runs, 2)
		for _, run := range summary.Runs {
			if !attends {
				assert.NotContains(t, contentOf(t, dir, "summary.json"), "knockout")
				continue
			}
			require.Equal(t, []string{"both", "cluster", "node"}, slices.Sorted(maps.Keys(run.Knockout)))
			assert.NotEqual(t, run.Test, run.Knockout["node"], model)
			assert.Equal(t, model == "cgt-node", run.Test == run.Knockout["cluster"], "only a kernel that is there can be missed")
		}
	}
}

func TestConfigRepeatsTheRunOnAnyThreads(t *testing.T) {
	first, second := trained(t, example("molecules.csv"), "--folds", "3", "--threads", "1"), t.TempDir()
	succeeds(t, "train", "--config", filepath.Join(first, "config.yaml"), "--threads", "4", "--out", second)
	assert.Equal(t, results(t, first), results(t, second))
}

func TestFlagsOverrideTheConfigAndThatThePreset(t *testing.T) {
	config := fileWith(t, "mine.yaml", "epochs: 9\nlr: 0.25\n")
	stored := contentOf(t, trained(t, example("graphs.jsonl"), "--preset", "mutag", "--config", config, "--folds", "2"), "config.yaml")
	for _, line := range []string{"epochs: 3 ", "lr: 0.25 ", "dropout: 0.5 ", "task: classification ", "split: random "} {
		assert.Contains(t, stored, "\n"+line)
	}
}

func TestAMistakeIsOneMessageAndLeavesNoFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "run")
	for message, args := range map[string][]string{
		`setting epochs: "2.7"`:        {"--epochs", "2.7"},
		"the nearest is dropout":       {"--set", "drop_out=0.1"},
		"KEY=VALUE":                    {"--set", "epochs"},
		`no model "bert"`:              {"--model", "bert"},
		`no preset "best"`:             {"--preset", "best"},
		"missing.yaml":                 {"--config", "missing.yaml"},
		"missing.csv":                  {"missing.csv"},
		"does not divide into 5 heads": {"--set", "heads=5"},
		"unknown flag --epoch":         {"--epoch", "3"},
		"polar_atoms":                  {example("molecules.csv"), "--target", "weight"},
	} {
		assert.Contains(t, fails(t, append([]string{"train", "--out", dir}, args...)...), message)
		assert.NoDirExists(t, dir)
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	dir := trained(t, example("graphs.jsonl"))
	before := results(t, dir)
	assert.Contains(t, fails(t, "train", "--out", dir), "already holds a run")
	assert.Contains(t, fails(t, "train", "--out", dir, "--resume", "--epochs", "9"), `not started with "epochs: 9"`)
	assert.Contains(t, succeeds(t, "train", "--out", dir, "--resume").out, "accuracy")
	assert.Contains(t, fails(t, "predict", dir, example("graphs.jsonl"), "--out", filepath.Join(dir, "predictions.csv")), "would overwrite")
	assert.Equal(t, before, results(t, dir))

	mine := fileWith(t, "config.yaml", "mine")
	assert.Contains(t, fails(t, "train", "--out", filepath.Dir(mine), "--resume"), "config.yaml")
	assert.Equal(t, "mine", contentOf(t, mine))
}

func TestARunRemovesOnlyItsOwnCheckpoints(t *testing.T) {
	holding := func(name string) (dir, file string) {
		dir = t.TempDir()
		file = filepath.Join(dir, "checkpoints", name)
		require.NoError(t, os.Mkdir(filepath.Dir(file), 0o777))
		require.NoError(t, os.WriteFile(file, []byte(`{"mine": 1}`), 0o644))
		return dir, file
	}
	for _, name := range []string{"best.checkpoint", "lock"} {
		dir, file := holding(name)
		fails(t, "train", "missing.csv", "--out", dir)
		succeeds(t, "train", example("graphs.jsonl"), "--epochs", "1", "--out", dir)
		assert.Equal(t, `{"mine": 1}`, contentOf(t, file))
		assert.NoFileExists(t, filepath.Join(dir, "checkpoints", "seed0-fold1.checkpoint"))
	}
	for _, name := range []string{"seed0-fold1.checkpoint", "request.json"} {
		dir, file := holding(name)
		assert.Contains(t, fails(t, "train", example("graphs.jsonl"), "--epochs", "1", "--out", dir, "--resume"), name+", which a run would overwrite")
		assert.Equal(t, `{"mine": 1}`, contentOf(t, file))
	}
}

func TestEveryLeftOutRowIsListed(t *testing.T) {
	table := fileWith(t, "table.csv", contentOf(t, example("molecules.csv"))+"bad,C((,1\n=unlabelled,CCO,\n")
	dir := t.TempDir()
	o := succeeds(t, "train", table, "--epochs", "1", "--out", dir)
	assert.Equal(t, 2, strings.Count(o.log, "warning: left out 1 "))
	skipped := records(t, contentOf(t, dir, "skipped.csv"))
	require.Len(t, skipped, 2)
	assert.Equal(t, []string{"bad", "'=unlabelled"}, []string{skipped[0]["id"], skipped[1]["id"]})
}

func TestAOneClassTestPartLeavesROCUndefined(t *testing.T) {
	table := fileWith(t, "table.csv", "smiles,y,split\nC,0,train\nN,1,train\nCC,0,valid\nNN,1,valid\nCCC,0,test\nCCCC,0,test\n")
	dir := t.TempDir()
	assert.Regexp(t, `ROC-AUC +undefined`, succeeds(t, "train", table, "--epochs", "1", "--out", dir).out)
	assert.Contains(t, contentOf(t, dir, "summary.json"), `"mean": null`)
}

func TestPlot(t *testing.T) {
	deep, plain := trained(t, example("graphs.jsonl"), "--set", "blocks=2", "--set", "heads=2"), trained(t, example("molecules.csv"))
	out := filepath.Join(t.TempDir(), "figure.svg")
	succeeds(t, "plot", deep, plain, "--node-weight", "--out", out)
	for _, label := range []string{"graphs.jsonl, block1 head1", "graphs.jsonl, block2 head2", "molecules.csv"} {
		assert.Contains(t, contentOf(t, out), label)
	}
	product := trained(t, example("graphs.jsonl"), "--model", "cgt-t")
	assert.Contains(t, fails(t, "plot", product, "--out", out), "has no kernel weight")
	succeeds(t, "plot", product, deep, "--curves", "--out", out)
	assert.Contains(t, contentOf(t, out), "(cgt-t, blocks=1, heads=1)")
	assert.Contains(t, fails(t, "plot", t.TempDir(), "--out", out), "holds no finished run")
	require.NoError(t, os.WriteFile(filepath.Join(deep, "summary.json"), []byte(`{"format_version": 99}`), 0o644))
	assert.Contains(t, fails(t, "plot", deep, "--out", out), "upgrade cgt")
}

func TestInspectGivesThePublishedFigures(t *testing.T) {
	t.Setenv("CGT_DATA", testenv.Data(t)) // a relative one would be read from this package's folder
	var in struct {
		Graphs, Nodes, Edges, Features int
		Cut                            float64 `json:"mean_edge_cut"`
	}
	require.NoError(t, json.Unmarshal([]byte(succeeds(t, "inspect", "MUTAG", "--json").out), &in))
	assert.Equal(t, []int{188, 3371, 3721, 7}, []int{in.Graphs, in.Nodes, in.Edges, in.Features})
	assert.InEpsilon(t, 10.24, in.Cut, 0.05)
}

func TestEachHelpFitsAScreenAndHasAnExample(t *testing.T) {
	for _, command := range []string{"", "train", "predict", "plot", "inspect", "explain", "models", "study"} {
		help := succeeds(t, strings.Fields(command+" --help")...).out
		assert.LessOrEqual(t, strings.Count(help, "\n"), 30, command)
		assert.Contains(t, help, "Example", command)
	}
}
