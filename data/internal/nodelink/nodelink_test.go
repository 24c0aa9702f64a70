package nodelink

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

const good = `{"graph":{"id":"g","y":1},"nodes":[{"id":0,"x":[1,2]},{"id":1,"x":[3,4]}],"links":[{"source":0,"target":1}]}`

const goodLine = `g 2 [[0 1]] x.0=[1 3] x.1=[2 4] ["1"]`

func read(t *testing.T, text string, o data.Options) readtest.Result {
	t.Helper()
	return readtest.Read(t, Open, readtest.File(t, "g.json", text), o)
}

// The files in testdata were written by NetworkX 3.6.1.
func TestNetworkX(t *testing.T) {
	for file, directed := range map[string]bool{"networkx.json": false, "networkx-multi.json": true} {
		r := readtest.Read(t, Open, "testdata/"+file, data.Options{})
		assert.Equal(t, []string{`first 3 [[0 1] [1 2]] kind=["x" "7" ""] ok=["true" "false" ""] size=[1 2.5 NaN] weight=[0.5 NaN] ["1.5"]`}, r.Lines())
		assert.Equal(t, directed, r.Directed)
		assert.Equal(t, graph.Validation, r.Graphs[0].Split)
		assert.Equal(t, []string{"a", "b", "c"}, r.Graphs[0].NodeIDs)
	}
	r := readtest.Read(t, Open, "testdata/networkx-grid.json", data.Options{})
	assert.Equal(t, []string{` 3 [[0 1] [1 2]] pos.0=[0 0 0] pos.1=[0 1 2] ["1" ""]`}, r.Lines())
	assert.Equal(t, []string{"y.0", "y.1"}, r.Targets)
}

func TestManyGraphs(t *testing.T) {
	for _, text := range []string{"[" + good + "," + good + "]", "[\n" + good + ",\n" + good + "\n]", "\n" + good + "\r\n\r\n" + good} {
		assert.Equal(t, []string{goodLine, goodLine}, read(t, text, data.Options{}).Lines())
	}
	r := readtest.Read(t, Open, readtest.File(t, "g.jsonl", good[:30]+"\n"+good), data.Options{})
	assert.Equal(t, []string{" error", goodLine}, r.Lines())
	assert.ErrorContains(t, r.Errs[0], "g.jsonl:1: not JSON")
}

func TestPunctuationInStringsDoesNotEndAGraph(t *testing.T) {
	const id = `"]},\"\\"`
	r := read(t, "["+strings.Replace(good, `"g"`, id, 1)+","+good+"]", data.Options{})
	assert.Equal(t, []string{`]},"\` + goodLine[1:], goodLine}, r.Lines())
}

func TestPythonsWordsAreReadAcrossTheEndOfABuffer(t *testing.T) {
	text := strings.Replace(good, `"y":1`, `"y":[NaN,1],"n":"NaN","z":[Infinity,-Infinity]`, 1)
	for padding := 4020; padding < 4080; padding++ {
		r := read(t, strings.Repeat(" ", padding)+text, data.Options{Targets: []string{"y", "z"}, Categorical: []string{"z"}})
		require.Equal(t, []string{"", "1", "Infinity", "-1e999"}, r.Graphs[0].Targets)
	}
}

func TestFolder(t *testing.T) {
	unnamed := strings.Replace(good, `"id":"g",`, "", 1)
	dir := readtest.Files{
		"b.json": "[" + unnamed + "," + unnamed + "]", "a.JSON": unnamed, "c.json": "{", "d.json": good, "._a.json": "", "notes.txt": "",
	}.Dir(t)
	rest := goodLine[1:]
	assert.Equal(t, []string{"a" + rest, "b:0" + rest, "b:1" + rest, "c error", goodLine}, readtest.Read(t, Open, dir, data.Options{}).Lines())
}

func TestAttributes(t *testing.T) {
	const text = `[{"label":"a","nodes":[{"id":1.0,"zip":"01","mass":"0.5","at":{"x":1}}],"edges":[{"source":1,"target":"1"}]},
		{"label":"b","nodes":[{"id":1,"n":6.0}],"edges":[]}]`
	assert.Equal(t, []string{
		` 1 [[0 0]] at.x=[1] mass=[0.5] n=[""] zip=["01"] ["a"]`,
		` 1 [] at.x=[NaN] mass=[NaN] n=["6"] zip=[""] ["b"]`,
	}, read(t, text, data.Options{Categorical: []string{"n"}}).Lines())
}

func TestAFaultSpoilsItsGraphAlone(t *testing.T) {
	for _, c := range [][3]string{
		{`"target":1`, `"target":2`, `g.json:3: the edge from "0" to "2" needs node "2"`},
		{`"target":1`, `"to":1`, `g.json:3: an edge needs a "source" and a "target"`},
		{`{"id":1,`, "\n{\"id\":0,", `g.json:4: node "0" is already on line 3`},
		{`"id":1,`, ``, "a node has no id"},
		{`[3,4]`, `[3,4,5]`, `node attribute "x" has 3 entries, but 2 at`},
		{`"links"`, `"edge_index"`, "is JSON Lines"},
		{good, `7`, "where an object in braces belongs"},
	} {
		r := read(t, "[\n"+good+",\n"+strings.Replace(good, c[0], c[1], 1)+"]", data.Options{})
		require.Len(t, r.Errs, 2)
		assert.NoError(t, r.Errs[0])
		assert.ErrorContains(t, r.Errs[1], c[2])
	}
}

func TestUnevenListCanBeIgnored(t *testing.T) {
	r := read(t, strings.Replace(good, "[3,4]", "[3]", 1), data.Options{Ignore: []string{"x"}})
	assert.Equal(t, []string{`g 2 [[0 1]] ["1"]`}, r.Lines())
}

func TestErrors(t *testing.T) {
	var sparse strings.Builder
	for i := range 4000 {
		fmt.Fprintf(&sparse, `{"id":%d,"a%[1]d":1},`, i)
	}
	for text, want := range map[string]string{
		"[]":                                     "there are no graphs",
		"{\n\"nodes\": [\n1,,":                   "g.json:3: not JSON",
		"[" + good + ",\n]":                      "g.json:2: not JSON: invalid character ']'",
		"[\n" + good:                             "g.json:2: not JSON: the file ends before a list or an object is closed",
		"[" + good + "]\n" + good:                "g.json:2: not JSON: text follows the end of the list",
		"[" + good + "\n" + good + "]":           "g.json:2: not JSON",
		good + "\n{\n\"\xe9\":1}":                "g.json:3: the text is not UTF-8",
		good + strings.Repeat("\n", 1<<20):       "white space runs on past the limit",
		`{"a":1}`:                                `needs a list "nodes"`,
		strings.Repeat("[", 1_000_000):           "nest deeper than the limit of 32",
		strings.Replace(good, "3", `"three"`, 1): `"three" in column "x.0" is not a number`,
		`{"edges":[],"nodes":[` + sparse.String() + `{"id":-1}]}`: "too many different attributes",
	} {
		_, err := Open(readtest.File(t, "g.json", text), data.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(good + "\n" + good)
	f.Add(`[{"directed":true,"multigraph":true,"graph":{"y":[NaN,1],"split":"test"},"nodes":[{"id":[0,"a"],"p":{"q":"\"",  "r":null}}],"edges":[{"source":[0,"a"],"target":[0,"a"],"key":0,"w":Infinity}]}]`)
	f.Fuzz(func(t *testing.T, text string) { readtest.Fuzz(t, Open, readtest.File(t, "g.json", text)) })
}
