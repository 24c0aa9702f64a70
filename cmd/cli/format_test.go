package cli_test

import (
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
func inFormat1(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS(filepath.Join(testenv.Root(), "testdata", "format1"))))
	t.Chdir(dir)
}

// assertPredicts allows for the rounding of another CPU.
func assertPredicts(t *testing.T, model, data, expected string) {
	want, got := records(t, contentOf(t, expected)), records(t, succeeds(t, "predict", model, data).out)
	require.Len(t, got, len(want))
	for i, row := range want {
		for column, cell := range row {
			if number, err := strconv.ParseFloat(cell, 64); err != nil {
				assert.Equal(t, cell, got[i][column], "%s, row %d", model, i)
			} else {
				predicted, _ := strconv.ParseFloat(got[i][column], 64)
				assert.InDelta(t, number, predicted, 1e-4, "%s, row %d", model, i)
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
	then, now := records(t, contentOf(t, "run", "predictions.csv")), records(t, contentOf(t, "again", "predictions.csv"))
	require.Len(t, now, len(then))
	for i, row := range then {
		assert.Equal(t, row["id"]+" in fold "+row["fold"], now[i]["id"]+" in fold "+now[i]["fold"])
	}
}
