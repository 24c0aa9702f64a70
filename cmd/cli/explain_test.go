package cli_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExplain(t *testing.T) {
	graphs, out := example("graphs.graphml"), t.TempDir()
	run := trained(t, graphs, "--target", "y", "--folds", "2", "--set", "clusters=3")
	explain := []string{"explain", run, graphs, "--graph", "net-02"}
	printed := succeeds(t, explain...)
	rows, total := records(t, printed.out), 0.0
	inspected := records(t, succeeds(t, "inspect", graphs, "--graph", "net-02", "--config", filepath.Join(run, "config.yaml")).out)
	require.Len(t, rows, 10)
	assert.Regexp(t, `(?s)Nodes that counted most.*Features that counted most`, printed.log)
	for i, row := range rows {
		assert.Equal(t, fmt.Sprint("n", i), row["node"])
		assert.Subset(t, row, inspected[i])
		assert.Contains(t, inspected[i], "clusters")
		share, err := strconv.ParseFloat(row["attention"], 64)
		require.NoError(t, err)
		total += share
	}
	assert.InDelta(t, 1, total, 1e-4)

	var whole struct {
		Prediction struct{ Label string }
		Nodes      []struct {
			Node     string
			Gradient json.Number `json:"gradient_x_input"`
		}
	}
	require.NoError(t, json.Unmarshal([]byte(succeeds(t, append(explain, "--json")...).out), &whole))
	assert.Equal(t, records(t, succeeds(t, "predict", run, graphs).out)[1]["prediction"], whole.Prediction.Label)
	gradient, _ := whole.Nodes[9].Gradient.Float64()
	assert.Equal(t, []string{"n9", rows[9]["gradient_x_input"]}, []string{whole.Nodes[9].Node, fmt.Sprintf("%.7g", gradient)})

	for name, want := range map[string]string{
		"a.CSV": printed.out, "a.json": `"node_level"`, "a.svg": "Node-level attention", "a.pdf": "%PDF", "a.png": "PNG",
	} {
		succeeds(t, append(explain, "--out", filepath.Join(out, name))...)
		assert.Contains(t, contentOf(t, out, name), want)
	}

	assert.Contains(t, fails(t, append(explain, "--out", filepath.Join(out, "a.txt"))...), "must end in .png")
	assert.Contains(t, fails(t, append(explain, "--out", filepath.Join(run, "metrics.csv"))...), "would overwrite")
	assert.Contains(t, fails(t, append(explain, "--target", "z")...), `no target "z"`)
	assert.Contains(t, fails(t, "explain", run, graphs, "--graph", "2"), `ids such as ["net-01"`)
	assert.Contains(t, fails(t, "inspect", graphs, "--out", filepath.Join(out, "b.png")), "--graph")
}

func TestExplainWithoutAttention(t *testing.T) {
	run := trained(t, example("molecules.csv"), "--target", "polar_atoms", "--model", "gin")
	molecules := fileWith(t, "new.csv", "id,smiles\nbad,C1CC\ntwin,CCO\ntwin,C\nlong,"+strings.Repeat("C", 600)+"\n")
	o := succeeds(t, "explain", run, molecules, "--graph", "twin")
	assert.Regexp(t, `^node,element,gradient_x_input,occlusion,degree,charge,.*\n0,C,.*\n1,C,.*\n2,O,.*\n$`, o.out)
	assert.Contains(t, o.log, `2 graphs have the id "twin"`)
	assert.Contains(t, fails(t, "explain", run, molecules, "--graph", "bad"), "SMILES")

	picture := filepath.Join(t.TempDir(), "long.svg")
	succeeds(t, "explain", run, molecules, "--graph", "long", "--out", picture)
	assert.Contains(t, contentOf(t, picture), "made for this picture alone")
}
