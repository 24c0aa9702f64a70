package cli_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPredictGivesWhatTheRunRecorded(t *testing.T) {
	for _, name := range []string{"molecules.csv", "tables"} {
		dir, predicted := trained(t, example(name)), map[string]map[string]string{}
		o := succeeds(t, "predict", dir, example(name))
		assert.Contains(t, o.log, "labelled rows")
		for _, row := range records(t, o.out) {
			predicted[row["id"]] = row
		}
		recorded := records(t, contentOf(t, dir, "predictions.csv"))
		require.NotEmpty(t, recorded)
		for _, row := range recorded {
			delete(predicted[row["id"]], "error")
			assert.Subset(t, row, predicted[row["id"]])
			assert.NotEmpty(t, predicted[row["id"]]["prediction"])
		}
	}
}

func TestEveryFormatGivesTheSamePredictions(t *testing.T) {
	for _, same := range [][]string{{"graphs.jsonl", "tables", "graphs.graphml", "graphs.json"}, {"shapes.jsonl", "shapes-tu", "shapes-ogb"}} {
		var want string
		for _, trainedOn := range same {
			dir := trained(t, example(trainedOn), "--set", "split=random", "--folds", "2")
			for _, name := range same {
				got := succeeds(t, "predict", dir, example(name)).out
				if want == "" {
					want = got
				}
				assert.Equal(t, want, got, "trained on %s, predicting %s", trainedOn, name)
			}
		}
	}
}

func TestPredictKeepsTheOrderAndGivesBadRowsTheirReason(t *testing.T) {
	dir, table := trained(t, example("molecules.csv")), "id,smiles\n=1+1,CCO\nbad,C((\nempty,\n=1+1,OCC\n"
	for i := range 1500 {
		table += fmt.Sprintf("%d,%s\n", i, strings.Repeat("C", 1+i%30))
	}
	o := succeeds(t, "predict", dir, fileWith(t, "new.csv", table), "--threads", "3")
	rows := records(t, o.out)
	require.Len(t, rows, 1504)
	assert.Equal(t, "'=1+1", rows[0]["id"])
	assert.Equal(t, rows[0], rows[3], "two spellings of ethanol")
	assert.Contains(t, rows[1]["error"], "new.csv:3")
	assert.Empty(t, rows[1]["prediction"])
	assert.NotEmpty(t, rows[2]["error"])
	assert.Contains(t, o.log, "2 of 1504 rows")
	for i, row := range rows[4:] {
		require.Equal(t, fmt.Sprint(i), row["id"])
		require.Equal(t, rows[4+i%30]["prediction"], row["prediction"])
	}
	assert.Contains(t, fails(t, "predict", dir, fileWith(t, "bad.csv", "smiles\nC((\n")), "none of the 1 rows")
	assert.Contains(t, fails(t, "predict", dir, example("shapes-tu")), "features")
	assert.Contains(t, fails(t, "predict", example("molecules.csv"), example("molecules.csv")), "not a model file")
}

func TestSeveralTargetsPrefixTheirColumnsAndKeepTheirLabels(t *testing.T) {
	table := "smiles,sign,word\n"
	for i := range 40 {
		table += fmt.Sprintf("%s,%s,%s\n", strings.Repeat("C", i+1), []string{"-1", "+1", ""}[i%3], []string{"No", "Yes"}[i%2])
	}
	path := fileWith(t, "table.csv", table)
	out := succeeds(t, "predict", trained(t, path, "--target", "sign", "--target", "word"), path).out
	header, _, _ := strings.Cut(out, "\n")
	assert.Equal(t, "id,sign_prediction,sign_p_-1,sign_p_+1,word_prediction,word_p_No,word_p_Yes,error", header)
	assert.Contains(t, []string{"-1", "+1"}, records(t, out)[0]["sign_prediction"])
}

func TestPredictSaysHowItMatchedTheColumns(t *testing.T) {
	named, unnamed := trained(t, example("tables")), trained(t, example("graphs.jsonl"))
	for _, pair := range [][2]string{{named, "graphs.jsonl"}, {unnamed, "tables"}} {
		assert.Regexp(t, `node features, so they go by position: check that node.0 is "\w+", node.1 is`, succeeds(t, "predict", pair[0], example(pair[1])).log)
	}
	for _, pair := range [][2]string{{named, "graphs.graphml"}, {unnamed, "graphs.jsonl"}} {
		assert.NotRegexp(t, "by position|does not read", succeeds(t, "predict", pair[0], example(pair[1])).log)
	}
	featureless := trained(t, example("graphs.jsonl"), "--set", "ignore=node.0,node.1", "--set", "edge_features=false")
	assert.Contains(t, succeeds(t, "predict", featureless, example("molecules.csv")).log, "the model does not read the node features")
}

func TestAColumnOfCodesAfterAnIgnoredOneStaysCategorical(t *testing.T) {
	lines := ""
	for i := range 20 {
		lines += fmt.Sprintf(`{"y": %d, "edge_index": [[], []], "node_feat": [[0.5, 1], [0.5, 2], [0.5, "other"]]}`+"\n", i%2)
	}
	path := fileWith(t, "codes.jsonl", lines)
	dir := trained(t, path, "--set", "ignore=node.0", "--set", "categorical=node.1")
	assert.NotContains(t, succeeds(t, "predict", dir, path).log, "warning")
}

func TestAColumnThatAFlagNamesMustExist(t *testing.T) {
	dir, table := trained(t, example("molecules.csv")), fileWith(t, "new.csv", "code,smiles,product\na,CCO,CCCCN\n")
	want := succeeds(t, "predict", dir, fileWith(t, "plain.csv", "id,smiles\na,CCCCN\n")).out
	assert.Equal(t, want, succeeds(t, "predict", dir, table, "--smiles-column", "Product", "--id-column", "code").out)
	for _, flag := range []string{"--smiles-column", "--id-column"} {
		assert.Contains(t, fails(t, "predict", dir, table, flag, "prodcut"), "prodcut")
	}
	assert.Contains(t, fails(t, "predict", t.TempDir(), table), "holds no finished run")
}
