package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// plotted returns the rows that cgt plot writes as CSV, and the labels of their lines.
func plotted(t *testing.T, args ...string) (rows []map[string]string, lines []string) {
	out := filepath.Join(t.TempDir(), "numbers.csv")
	succeeds(t, slices.Concat([]string{"plot", "--out", out}, args)...)
	rows = records(t, contentOf(t, out))
	for _, row := range rows {
		if !slices.Contains(lines, row["line"]) {
			lines = append(lines, row["line"])
		}
	}
	return rows, lines
}

func TestALegendNamesTheSettingThatDiffers(t *testing.T) {
	data := example("graphs.jsonl")
	slow, fast, other := trained(t, data, "--set", "alpha_rate=1"), trained(t, data, "--set", "alpha_rate=10"), trained(t, example("molecules.csv"))
	_, lines := plotted(t, slow, fast)
	assert.Equal(t, []string{"graphs.jsonl (alpha_rate=1)", "graphs.jsonl (alpha_rate=10)"}, lines)
	_, lines = plotted(t, slow, other)
	assert.Equal(t, []string{"graphs.jsonl", "molecules.csv"}, lines)
	_, lines = plotted(t, slow, fast, "--curves", "--label", "slow, as published", "--label", "fast")
	assert.Equal(t, []string{"slow, as published", "fast"}, lines)
	assert.Contains(t, fails(t, "plot", slow, fast, "--label", "one"), "one for each of the lines")

	copied := filepath.Join(t.TempDir(), "copy")
	require.NoError(t, os.CopyFS(copied, os.DirFS(slow)))
	_, lines = plotted(t, slow, copied)
	assert.Equal(t, "graphs.jsonl (copy)", lines[1])
}

func TestACurveStartsAtStep0OnlyWhereItsStartIsKnown(t *testing.T) {
	inFormat1(t)
	first := func(args ...string) []string {
		rows, _ := plotted(t, append(args, "run", "--epochs")...)
		return []string{rows[0]["epoch"], rows[0]["mean"]}
	}
	assert.Equal(t, []string{"0", "0.5"}, first())
	assert.Equal(t, "1", first("--curves")[0])

	var summary map[string]any
	require.NoError(t, json.Unmarshal([]byte(contentOf(t, "run", "summary.json")), &summary))
	rewrite := func() {
		text, err := json.Marshal(summary)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join("run", "summary.json"), text, 0o644))
	}
	summary["model"] = "mine"
	rewrite()
	assert.Equal(t, "1", first()[0])
	for _, run := range summary["runs"].([]any) {
		run.(map[string]any)["start"] = map[string]float64{"block1/head1/alpha": 0.9, "block1/head2/alpha": 0.1}
	}
	rewrite()
	assert.Equal(t, []string{"0", "0.9"}, first())
}

func TestPlotForAPaper(t *testing.T) {
	inFormat1(t)
	succeeds(t, "plot", "run", "--width", "column", "--no-footnote", "--ylim", "0.4,0.6", "--label", "ours", "--out", "a.svg")
	svg := contentOf(t, "a.svg")
	for _, want := range []string{`width="234pt"`, ">0.40<", ">0.60<", "ours, block2 head1<"} {
		assert.Contains(t, svg, want)
	}
	assert.NotContains(t, svg, "Mean over folds")

	rows, lines := plotted(t, "run", "--xlim", "2,3", "--label", "a", "--label", "b", "--label", "c", "--label", "d")
	assert.Equal(t, []string{"a", "b", "c", "d"}, lines)
	assert.Len(t, rows, 8)

	for flag, cause := range map[string]string{
		"--width=3.3": "with its unit", "--xlim=5": "a lower and a higher", "--ylim=1,0": "a lower and a higher", "--ylim=0,nan": "a lower and a higher",
		"--ylim=0,1,0,1": "more ranges", "--jobs=run": "folder of a study", "--out=molecules.csv": "would overwrite", "--out=run/metrics.csv": "would overwrite",
	} {
		assert.Contains(t, fails(t, "plot", "run", flag), cause, flag)
	}
	succeeds(t, "plot", "run", "--out", "a.csv")
	succeeds(t, "plot", "run", "--curves", "--out", "a.csv")
}

func TestPlotTakesAStudysFolder(t *testing.T) {
	out, jobs := t.TempDir(), t.TempDir()
	text := "epochs: 2\nfolds: 2\nwidth: 4\nfigures: []\nmodels: [gin, cgt-l]\ndatasets: [{name: mine, kind: small, data: '" + example("graphs.jsonl") + "'}]"
	succeeds(t, "study", fileWith(t, "study.yaml", text), "--out", out, "--jobs", jobs)
	assert.Contains(t, fails(t, "plot", out), "--jobs names the folder")

	rows, lines := plotted(t, out, "--jobs", jobs, "--epochs")
	assert.Equal(t, []string{"mine, cgt-l (small)"}, lines)
	require.Len(t, rows, 3)
	assert.Equal(t, "0.5", rows[0]["mean"])
	assert.Equal(t, records(t, contentOf(t, out, "results.csv"))[1]["last_alpha"], rows[2]["mean"])

	rows, lines = plotted(t, out, "--jobs", jobs, "--curves")
	assert.Len(t, lines, 2)
	assert.Equal(t, "Validation loss", rows[len(rows)-1]["quantity"])

	runs := strings.TrimSpace(contentOf(t, out, "runs.csv"))
	require.NoError(t, os.WriteFile(filepath.Join(out, "runs.csv"), []byte(runs[:strings.LastIndex(runs, "\n")]), 0o644))
	assert.Contains(t, fails(t, "plot", out, "--jobs", jobs), "disagree on the jobs of cgt-l")
}
