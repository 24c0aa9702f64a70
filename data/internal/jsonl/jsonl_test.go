package jsonl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

const good = `{"id":"g","edge_index":[[0],[1]],"node_feat":[[1,"a"],[2.5,"b"]],"edge_attr":[[3]],"y":[1]}`

func read(t *testing.T, o data.Options, lines ...string) readtest.Result {
	t.Helper()
	return readtest.Read(t, Open, readtest.File(t, "g.jsonl", strings.Join(lines, "\n")), o)
}

func TestSpellingsReadAlike(t *testing.T) {
	for _, line := range []string{
		good,
		"\ufeff\r\n" + good + "\r\r",
		`{"ID":"g","Edge_Index":[[0.0],[1.0]],"num_nodes":2,"x":[[1," a"],["2.5","b"]],"edge_attr":[3],"y":1,"note":"NaN"}`,
		`{"id":"g","edge_index":[[0],[1]],"num_nodes":[2],"node_feat":[[1,"a"],[2.5,"b"]],"edge_attr":[[3e0]],"y":[[1]]}`,
	} {
		r := read(t, data.Options{}, line)
		assert.Equal(t, []string{`g 2 [[0 1]] =[1 2.5] =["a" "b"] =[3] ["1"]`}, r.Lines(), line)
		assert.Equal(t, []string{"y"}, r.Targets)
	}
}

func TestNodeCount(t *testing.T) {
	r := read(t, data.Options{Unlabelled: true},
		`{"id":1,"edge_index":[[0],[4]]}`, `{"id":2,"edge_index":[[0],[1]],"num_nodes":3}`, `{"id":3,"edge_index":[],"num_nodes":1}`, `{"id":4,"edge_index":[[],[]]}`)
	assert.Equal(t, []string{"1 5 [[0 4]] []", "2 3 [[0 1]] []", "3 1 [] []", "4 0 [] []"}, r.Lines())
}

func TestTargets(t *testing.T) {
	for _, c := range []struct {
		o             data.Options
		fields        []string
		names, labels string
	}{
		{data.Options{}, []string{`"y":true`, `"y":null`, `"y":"NaN-like"`}, "y", "true  NaN-like"},
		{data.Options{}, []string{`"y":null`, `"y":[[1,NaN]]`, `"y":[null,-0.50]`}, "y.0,y.1", ", 1, ,-0.50"},
		{data.Options{}, []string{`"label":"a"`}, "label", "a"},
		{data.Options{Targets: []string{"y.1", "t"}}, []string{`"y":[1,2],"t":3`}, "y.1,t", "2,3"},
		{data.Options{Targets: []string{"y"}}, []string{`"y":[1,2]`}, "y.0,y.1", "1,2"},
		{data.Options{Targets: []string{"y", "t"}, Unlabelled: true}, []string{`"y":[1,2],"t":3`}, "y,t", ",3"},
	} {
		var lines, labels []string
		for _, fields := range c.fields {
			lines = append(lines, `{"edge_index":[],`+fields+"}")
		}
		r := read(t, c.o, lines...)
		for i, g := range r.Graphs {
			require.NoError(t, r.Errs[i])
			labels = append(labels, strings.Join(g.Targets, ","))
		}
		assert.Equal(t, c.names, strings.Join(r.Targets, ","))
		assert.Equal(t, c.labels, strings.Join(labels, " "))
	}
}

func TestSplitAndGroup(t *testing.T) {
	g := read(t, data.Options{}, `{"edge_index":[],"y":1,"split":"Valid","group":7}`).Graphs[0]
	assert.Equal(t, graph.Validation, g.Split)
	assert.Equal(t, "7", g.Group)
}

func TestCategoricalAndIgnore(t *testing.T) {
	assert.Equal(t, []string{`g 2 [[0 1]] =["1" "2.5"] =["3"] ["1"]`},
		read(t, data.Options{Categorical: []string{"all"}, Ignore: []string{"node.1"}}, good).Lines())
	_, err := Open(readtest.File(t, "g.jsonl", good), data.Options{Categorical: []string{"edge.1"}})
	assert.ErrorContains(t, err, `"edge.1", which is not a column; the columns are "node.0", "node.1", "edge.0"`)
}

func TestABadLineLeavesTheRest(t *testing.T) {
	for _, c := range [][3]string{
		{`"y":[1]}`, `"y":[1]`, "not JSON"},
		{`"y":[1]`, `"y":[1],"Y":2`, "occurs twice"},
		{`"y":[1]`, `"y":[1,2]`, `"y" has 2 values, where most graphs have 1`},
		{`"y":[1]`, `"y":` + strings.Repeat("[", 1000), "nest deeper than the limit"},
		{`"y"`, `"num_nodes":2000000000,"y"`, "limit of 20000000"},
		{`"y"`, `"num_nodes":3,"y"`, "node_feat has 2 rows for 3 nodes"},
		{`"edge_index"`, `"edges"`, `needs "edge_index"`},
		{`[[0],[1]]`, `[[0,1]]`, "two lists"},
		{`[[0],[1]]`, `[[0,1],[1]]`, "2 sources and 1 targets"},
		{`[[0],[1]]`, `[[null],[1]]`, "whole number"},
		{`[[0],[1]]`, `[[0.5],[1]]`, "whole number"},
		{`[[0],[1]]`, `[[0],[2]]`, "node 2 does not exist"},
		{`2.5`, `NaN`, "node_feat of node 1: node.0 is null, NaN or missing"},
		{`2.5`, `-Infinity`, "is not a number"},
		{`2.5`, `"big"`, "`categorical` setting"},
		{`2.5,`, ``, "1 values for node 1, where most graphs have 2"},
		{`"edge_attr":[[3]],`, ``, "edge_attr has 0 rows for 1 edges"},
		{`"a"`, "\"\xe9\"", "not UTF-8"},
	} {
		r := read(t, data.Options{}, "", strings.Replace(good, c[0], c[1], 1), good, good)
		require.Len(t, r.Errs, 3)
		assert.ErrorContains(t, r.Errs[0], "g.jsonl:2: ")
		assert.ErrorContains(t, r.Errs[0], c[2])
		assert.Equal(t, []error{nil, nil}, r.Errs[1:], c[1])
	}
}

func TestNodeLinkLines(t *testing.T) {
	r := read(t, data.Options{}, `{"graph":{"id":"g","y":1},"nodes":[{"id":"a"}],"edges":[]}`)
	assert.Equal(t, []string{`g 1 [] ["1"]`}, r.Lines())
}

func FuzzOpen(f *testing.F) {
	f.Add(good + "\n" + good)
	f.Add(`{"edge_index":[[0,1],[1,2]],"num_nodes":3,"x":[1,true,Infinity],"y":[[NaN,"a\"b"]],"split":"test","group":{}}`)
	f.Fuzz(func(t *testing.T, text string) { readtest.Fuzz(t, Open, readtest.File(t, "g.jsonl", text)) })
}
