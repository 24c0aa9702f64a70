package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/internal/testenv"
)

// inFormat1 moves to a copy of the files that format 1 wrote.
func inFormat1(t *testing.T) { inTestdata(t, "format1") }

func inTestdata(t *testing.T, folder string) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "testdata", folder))))
	t.Chdir(dir)
}

func assertPredicts(t *testing.T, model, data, expected string) {
	assertSameTable(t, contentOf(t, expected), succeeds(t, "predict", model, data).out, model)
}

// assertSameTable allows for the rounding of another CPU.
func assertSameTable(t *testing.T, expected, actual, name string) {
	want, got := records(t, expected), records(t, actual)
	require.Len(t, got, len(want))
	for i, row := range want {
		for column, cell := range row {
			if number, err := strconv.ParseFloat(cell, 64); err != nil {
				assert.Equal(t, cell, got[i][column], "%s, row %d", name, i)
			} else {
				predicted, _ := strconv.ParseFloat(got[i][column], 64)
				assert.InDelta(t, number, predicted, 1e-4, "%s, row %d", name, i)
			}
		}
	}
}

func TestModelFilesOfFormat1PredictAsTheyDid(t *testing.T) {
	inFormat1(t)
	files, _ := filepath.Glob("models/*.safetensors")
	require.Len(t, files, 18)
	for _, file := range files {
		data, _, _ := strings.Cut(filepath.Base(file), ".")
		assertPredicts(t, file, data+".jsonl", strings.TrimSuffix(file, "safetensors")+"expected.csv")
	}
}

func TestARunFolderOfFormat1OpensWhole(t *testing.T) {
	inFormat1(t)
	assertPredicts(t, "run", "molecules.csv", "run.expected.csv")
	assert.Contains(t, succeeds(t, "train", "molecules.csv", "--out", "run", "--resume").out, "test, 2 runs")
	succeeds(t, "plot", "run", "--out", "alpha.svg")
	assert.Contains(t, contentOf(t, "alpha.svg"), "block2 head2")
	succeeds(t, "plot", "run", "--curves", "--out", "curves.svg")
	succeeds(t, "explain", "run", "molecules.csv", "--graph", "aspirin")

	succeeds(t, "train", "--config", "run/config.yaml", "--out", "again")
	assert.Equal(t, 3233, summaryOf(t, "again").Parameters)
	assert.Contains(t, contentOf(t, "again", "config.yaml"), "# fingerprint of the data: 35dd325b24a23b52\n")
	then, now := records(t, contentOf(t, "run", "predictions.csv")), records(t, contentOf(t, "again", "predictions.csv"))
	require.Len(t, now, len(then))
	for i, row := range then {
		assert.Equal(t, row["id"]+" in fold "+row["fold"], now[i]["id"]+" in fold "+now[i]["fold"])
	}
}

func TestInterruptedRunsOfFormat1ResumeToTheSameResults(t *testing.T) {
	for dir, limit := range map[string]string{"interrupted": "", "past-decay-limit": "decay_limit=20"} {
		settings := strings.Fields("task=regression split=scaffold width=4 stem_layers=1 batch_size=16 patience=0 lr=0.01 seeds=2 epochs=12 weight_decay=0.02 " + limit)
		command := "molecules.csv --set " + strings.Join(settings, " --set ")
		for name, flags := range map[string]string{
			"no flags":       "",
			"its command":    command,
			"its preset":     command + " --preset tuned",
			"its config":     "--config " + dir + "/config.yaml",
			"a short config": "molecules.csv --config mine.yaml",
			"both":           "--preset tuned --config mine.yaml",
		} {
			t.Run(dir+"/"+name, func(t *testing.T) {
				inFormat1(t)
				require.NoError(t, os.WriteFile("mine.yaml", []byte(strings.ReplaceAll(strings.Join(settings, "\n"), "=", ": ")), 0o644))
				args := strings.Fields("train --resume --threads 1 --out " + dir + " " + flags)
				log := succeeds(t, args...).log
				assert.NotContains(t, log, "fold 1, epoch 1:", "it goes on from the checkpoints")
				for _, table := range []string{"metrics.csv", "predictions.csv"} {
					assertSameTable(t, contentOf(t, dir+"."+table), contentOf(t, dir, table), table)
				}
				assert.NoDirExists(t, filepath.Join(dir, "checkpoints"))
				succeeds(t, args...)
			})
		}
	}
}

func TestARunOfFormat1RefusesOtherSettings(t *testing.T) {
	inFormat1(t)
	for _, flags := range []string{"--preset paper", "--preset tuned", "--set decay=decoupled", "--set decay_limit=20", "--config run/config.yaml"} {
		assert.Contains(t, fails(t, strings.Fields("train --resume --out interrupted "+flags)...), "was not started with", flags)
	}
	assert.FileExists(t, "interrupted/checkpoints/seed1-fold1.checkpoint")
}

func TestAConfigOfFormat1KeepsItsDecayLimit(t *testing.T) {
	inFormat1(t)
	succeeds(t, "train", "--config", "past-decay-limit/config.yaml", "--out", "again")
	assertSameTable(t, contentOf(t, "past-decay-limit.metrics.csv"), contentOf(t, "again", "metrics.csv"), "metrics")
	for _, line := range []string{"format_version: 2\n", "\nweight_decay: 0 ", "# fingerprint of the data: 6b0617d2f3180c7d\n"} {
		assert.Contains(t, contentOf(t, "again", "config.yaml"), line)
	}
}

func TestAStudyOfFormat1IsReportedButNeverMixedWithNewJobs(t *testing.T) {
	inFormat1(t)
	const note = "an earlier release"
	then, runs := map[string]string{}, contentOf(t, "study/runs.csv")
	for _, table := range []string{"results.csv", "differences.csv", "runs.csv"} {
		then[table] = contentOf(t, "study", table)
	}
	succeeds(t, "plot", "study", "--out", "alpha.svg")
	reported := succeeds(t, "study", "study.yaml", "--out", "study", "--report")
	assert.Contains(t, reported.out, "from 8 of 8 jobs")
	assert.Contains(t, reported.log, note)
	for table, content := range then {
		assertSameTable(t, content, contentOf(t, "study", table), table)
	}
	assert.Contains(t, contentOf(t, "study/results.md"), note)
	assert.Contains(t, fails(t, "study", "study.yaml", "--out", "study"), `no setting "decay_limit"`)

	// Without the deleted setting, the study is one that both releases can run.
	var lines []string
	for line := range strings.Lines(contentOf(t, "study.yaml")) {
		if !strings.Contains(line, "decay_limit") {
			lines = append(lines, line)
		}
	}
	require.NoError(t, os.WriteFile("study.yaml", []byte(strings.Join(lines, "")), 0o644))
	assert.Contains(t, succeeds(t, "study", "study.yaml", "--out", "study", "--report").out, "from 4 of 4 jobs")
	succeeds(t, "study", "study.yaml", "--out", "study", "--shard", "1/2")
	assert.Contains(t, succeeds(t, "study", "study.yaml", "--out", "study", "--report").out, "from 3 of 4 jobs")
	assert.NotContains(t, contentOf(t, "study/results.md"), note)
	for _, run := range records(t, contentOf(t, "study/runs.csv")) {
		assert.Equal(t, run["model"] == "paper", strings.Contains(runs, run["job"]), "only the preset paper is as it was")
	}
}

// If this fails, a setting has changed its meaning: old jobs must not pass for new ones.
func TestAJobOfTheSameNameHasTheSameNumbers(t *testing.T) {
	inFormat1(t)
	text := "width: 4\nepochs: 3\nfolds: 2\npreset: paper\nfigures: []\ndatasets: [molecules.csv]\nmodels: [cgt-t]"
	require.NoError(t, os.WriteFile("paper.yaml", []byte(text), 0o644))
	succeeds(t, "study", "paper.yaml", "--out", "again")
	for _, run := range records(t, contentOf(t, "again/runs.csv")) {
		var then, now struct {
			Losses []float64 `json:"validation_loss_curve"`
		}
		require.NoError(t, json.Unmarshal([]byte(contentOf(t, "study/jobs", run["job"]+".json")), &then))
		require.NoError(t, json.Unmarshal([]byte(contentOf(t, "again/jobs", run["job"]+".json")), &now))
		assert.InDeltaSlice(t, then.Losses, now.Losses, 1e-4)
	}
}

func TestARunFolderOfFormat2OpensWhole(t *testing.T) {
	inTestdata(t, "format2")
	assertPredicts(t, "run", "molecules.csv", "run.expected.csv")
	assert.Contains(t, succeeds(t, "train", "molecules.csv", "--out", "run", "--resume").out, "kernel made constant")
	succeeds(t, "plot", "run", "--out", "alpha.svg")
	assert.Contains(t, contentOf(t, "alpha.svg"), "block1 head2")
}
