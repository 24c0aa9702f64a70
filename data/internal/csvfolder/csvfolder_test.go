package csvfolder

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

var clean = map[string]string{
	"graphs.csv": "graph_id,y\ng1,yes\ng2,no\n",
	"nodes.csv":  "graph_id,node_id,size,kind\ng1,007,1.5,a\ng1,7,,b\ng2,x,3,\ng2,y,4,a\n",
	"edges.csv":  "graph_id,source,target,w\ng1,7,007,0.5\ng2,x,y,2\n",
}

var cleanLines = []string{
	`g1 2 [[1 0]] kind=["a" "b"] size=[1.5 NaN] w=[0.5] ["yes"]`,
	`g2 2 [[0 1]] kind=["" "a"] size=[3 4] w=[2] ["no"]`,
}

// with writes the clean folder with changes, given as name and text in turn.
// An empty text removes the file.
func with(t *testing.T, changes ...string) string {
	files := maps.Clone(clean)
	for i := 0; i < len(changes); i += 2 {
		files[changes[i]] = changes[i+1]
	}
	maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
	return readtest.Files(files).Dir(t)
}

func TestExportsReadAlike(t *testing.T) {
	for name, changes := range map[string][]string{
		"clean":                 nil,
		"mixed rows, NULL":      {"nodes.csv", "kind,id,graph,size\nNULL,x,g2,3\na,007,g1,1.5\na,y,g2,4\nb,7,g1,NULL\n"},
		"global node ids":       {"edges.csv", "id,from,to,w\n1,x,y,2\n2,7,007,0.5\n"},
		"German Excel":          {"edges.csv", "Kanten, Mai;;;\r\nGraph ID;SRC;DST;w\r\ng1;7;007;0,5\r\n;;;\r\ng2;x;y;2\r\n"},
		"other file name":       {"graphs.csv", "", "Graphs.TSV", "id\ty\tname\ng1\tyes\tfirst\ng2\tno\tsecond\n"},
		"pandas index, unnamed": {"graphs.csv", ",graph,y\n0,g1,yes\n1,g2,no\n"},
	} {
		dir := with(t, changes...)
		assert.True(t, Holds(dir))
		assert.Equal(t, cleanLines, readtest.Read(t, Open, dir, data.Options{}).Lines(), name)
	}
	assert.False(t, Holds(t.TempDir()))
}

func TestIDSettingNamesTheKey(t *testing.T) {
	dir := with(t, "graphs.csv", "case,y\n1,a\n", "nodes.csv", "case,id\n1,p\n1,q\n", "edges.csv", "case,src,dst\n1,p,q\n")
	assert.Equal(t, []string{`1 2 [[0 1]] ["a"]`}, readtest.Read(t, Open, dir, data.Options{ID: "case"}).Lines())
}

func TestCategoricalAndIgnore(t *testing.T) {
	r := readtest.Read(t, Open, with(t), data.Options{Categorical: []string{"SIZE"}, Ignore: []string{"node.kind", "edge.0"}})
	assert.Equal(t, `g1 2 [[1 0]] size=["1.5" ""] ["yes"]`, r.Lines()[0])
}

func TestPrediction(t *testing.T) {
	dir := with(t, "graphs.csv", "", "edges.csv", "graph,from,to,w\ng1,7,007,heavy\ng2,x,y,2\n")
	r := readtest.Read(t, Open, dir, data.Options{Unlabelled: true, Targets: []string{"y"}, ID: "CID", SMILES: "mol", Categorical: []string{"gone"}})
	assert.Equal(t, []string{"g1 error", `g2 2 [[0 1]] kind=["" "a"] size=[3 4] w=[2] [""]`}, r.Lines())
	assert.ErrorContains(t, r.Errs[0], `edges.csv:2: "heavy" in column "w" is not a number`)
}

func TestAFaultSpoilsItsGraphAlone(t *testing.T) {
	for want, changes := range map[string][]string{
		`edges.csv:4: the edge from "7" to "07" needs node "07"`: {"edges.csv", clean["edges.csv"] + "g1,7,07,1\n"},
		`edges.csv:3: the edge from "z" to "7" needs node "z"`:   {"edges.csv", "src,dst,w\nx,y,2\nz,7,1\n"},
		`nodes.csv:6: node "7" is already on line 3`:             {"nodes.csv", clean["nodes.csv"] + "g1,7,1,a\n"},
		`nodes.csv:6: a node has no id`:                          {"nodes.csv", clean["nodes.csv"] + "g1,,1,a\n"},
		`graphs.csv:4: graph "g1" has a second row`:              {"graphs.csv", clean["graphs.csv"] + "g1,no\n"},
		`graphs.csv:2: "later" in column "split"`:                {"graphs.csv", "graph,y,split\ng1,yes,later\ng2,no,test\n"},
	} {
		r := readtest.Read(t, Open, with(t, changes...), data.Options{})
		assert.Equal(t, []string{"g1 error", cleanLines[1]}, r.Lines())
		assert.ErrorContains(t, r.Errs[0], want)
	}
}

func TestGraphsThatTheTablesDisagreeOn(t *testing.T) {
	r := readtest.Read(t, Open, with(t, "graphs.csv", "graph,y\ng2,no\ng3,no\n"), data.Options{})
	assert.Equal(t, []string{cleanLines[1], `g3 0 [] ["no"]`, "g1 error"}, r.Lines())
	assert.ErrorContains(t, r.Errs[2], `nodes.csv:2: graph "g1" is not in`)

	r = readtest.Read(t, Open, with(t, "edges.csv", "src,dst\nx,7\n"), data.Options{})
	assert.Equal(t, []string{"g1 error", "g2 error"}, r.Lines())
}

func TestErrors(t *testing.T) {
	for want, changes := range map[string][]string{
		"there is no graphs.csv":                   {"graphs.csv", ""},
		"there is no edges.csv":                    {"edges.csv", ""},
		"keep only one of":                         {"edges.tsv", "x"},
		`the columns are "a", "b"`:                 {"edges.csv", "a,b\nx,y\n"},
		`nodes.csv:6: "big" in column "size"`:      {"nodes.csv", clean["nodes.csv"] + "g2,z,big,a\n"},
		"nodes.csv:6: 5 cells for 4 columns":       {"nodes.csv", clean["nodes.csv"] + "g2,z,1,5,a\n"},
		`edges.csv:2: neither "p" nor "q"`:         {"edges.csv", "src,dst\np,q\n"},
		`add a graph_id column, because node "x"`:  {"edges.csv", "src,dst\nx,y\n", "nodes.csv", clean["nodes.csv"] + "g1,x,1,a\n"},
		`choose one or more with --target from "a`: {"graphs.csv", "graph,a,b\ng1,1,2\n"},
	} {
		_, err := Open(with(t, changes...), data.Options{})
		assert.ErrorContains(t, err, want)
	}
	_, err := Open(with(t), data.Options{Categorical: []string{"colour"}})
	require.ErrorContains(t, err, `"colour", which is not a column; the columns are "kind", "size", "w", "graph_id", "y"`)
}

func FuzzOpen(f *testing.F) {
	f.Add(clean["graphs.csv"], clean["nodes.csv"], clean["edges.csv"])
	f.Add("id;y;split\n1;0,5;test\n", "Title\nid\tgraph\tx\na\t1\tNULL\nb\t1\t1,234\n", "from|to\na|b\nb|c\n")
	f.Fuzz(func(t *testing.T, graphs, nodes, edges string) {
		readtest.Fuzz(t, Open, with(t, "graphs.csv", graphs, "nodes.csv", nodes, "edges.csv", edges))
	})
}
