package graphml

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
)

const (
	keyLines = `<key id="y" for="graph"/><key id="k" for="node" attr.name="kind" attr.type="string"/>` + "\n"
	good     = `<graph id="g"><data key="y">1</data><edge source="a" target="b"/><node id="a"><data key="k">é</data></node><node id="b"/></graph>` + "\n"
	goodLine = `g 2 [[0 1]] kind=["é" ""] ["1"]`
)

func document(graphs string) string { return "<graphml>" + keyLines + graphs + "</graphml>" }

func read(t *testing.T, text string, o data.Options) readtest.Result {
	t.Helper()
	return readtest.Read(t, Open, readtest.File(t, "g.graphml", text), o)
}

// The files in testdata were written by NetworkX 3.6.1.
func TestNetworkX(t *testing.T) {
	r := readtest.Read(t, Open, "testdata/networkx.graphml", data.Options{})
	assert.Equal(t, []string{`first 3 [[0 1] [1 2]] kind=["x" "7" "z"] ok=["true" "false" ""] size=[1 2.5 NaN] weight=[0.5 NaN] ["1.5"]`}, r.Lines())
	assert.Equal(t, graph.Validation, r.Graphs[0].Split)
	assert.False(t, r.Directed)

	r = readtest.Read(t, Open, "testdata/networkx-multi.graphml", data.Options{})
	assert.Equal(t, []string{`first 3 [[0 1] [1 2]] kind=["x" "7" ""] ok=["true" "false" ""] size=[1 2.5 NaN] weight=[0.5 NaN] ["1.5"]`}, r.Lines())
	assert.True(t, r.Directed)
}

func TestDrawingsAndGroupsOfYEd(t *testing.T) {
	const text = `<graphml xmlns:y="http://www.yworks.com/xml/graphml">
		<key attr.name="Description" attr.type="string" for="graph" id="d0"/>
		<key attr.name="class" attr.type="string" for="graph" id="d1"><default><![CDATA[flow]]></default></key>
		<key for="node" id="d2" yfiles.type="nodegraphics"/><key for="graphml" id="d3" yfiles.type="resources"/>
		<graph edgedefault="directed" id="G"><data key="d0"/>
		<node id="n0"><data key="d2"><y:ShapeNode><y:NodeLabel>Start</y:NodeLabel></y:ShapeNode></data><port name="p"/></node>
		<node id="n1" yfiles.foldertype="group"><graph id="n1:"><node id="n1::n0"/></graph></node>
		<edge id="e0" source="n0" target="n1::n0" sourceport="p"/></graph>
		<data key="d3"><y:Resources/></data></graphml>`
	assert.Equal(t, []string{` 3 [[0 1]] ["flow"]`}, read(t, text, data.Options{}).Lines())
}

func TestTypesAndDefaults(t *testing.T) {
	const text = `<graphml><key id="b" for="node" attr.type="boolean"><default>0</default></key>
		<key id="w" attr.type="double"><default>2</default></key><key id="zip" for="node" attr.type="string"/>
		<graph><node id="a"><data key="b">1</data><data key="w">NaN</data><data key="zip">90210</data></node><node id="b"/>
		<edge source="a" target="b" directed="true"/></graph></graphml>`
	r := read(t, text, data.Options{})
	assert.Equal(t, []string{` 2 [[0 1]] b=["true" "false"] w=[NaN 2] zip=["90210" ""] w=[2] ["2"]`}, r.Lines())
	assert.True(t, r.Directed)
}

func TestDeclaredEncodings(t *testing.T) {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + document(good))
	require.NoError(t, err)
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.ReplaceAll(document(good), "é", "\xe9")
	for _, text := range []string{wide, latin} {
		assert.Equal(t, []string{goodLine}, read(t, text, data.Options{}).Lines())
	}
}

func TestFolder(t *testing.T) {
	dir := readtest.Files{
		"b.graphml": document(good + good), "a.graphml": document(strings.Replace(good, `"g"`, `"G"`, 1)), "c.graphml": document(good)[:200],
	}.Dir(t)
	assert.Equal(t, []string{"a" + goodLine[1:], goodLine, goodLine, "c error"}, readtest.Read(t, Open, dir, data.Options{}).Lines())
}

func TestAFaultSpoilsItsGraphAlone(t *testing.T) {
	for _, c := range [][3]string{
		{`target="b"`, `target="c"`, `g.graphml:2: the edge from "a" to "c" needs node "c"`},
		{`id="b"`, `id="a"`, `node "a" is already on line 2`},
		{`key="k"`, `key="q"`, `no <key> above declares "q"`},
		{`<edge `, `<hyperedge `, "hyperedges are not supported"},
	} {
		r := read(t, document(strings.Replace(good, c[0], c[1], 1)+good), data.Options{})
		assert.Equal(t, []string{"g error", goodLine}, r.Lines())
		assert.ErrorContains(t, r.Errs[0], c[2])
	}
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "there are no graphs",
		"<html/>":                     "not GraphML",
		"<graphml>" + keyLines + good: "g.graphml:3: not XML",
		document(keyLines):            `key id "y" is empty or already in use`,
		document(strings.Repeat("<graph><node>", 100_000)): "nest deeper than the limit of 100",
		`<!DOCTYPE g [<!ENTITY e "x">]>` + document("&e;"): "invalid character entity",
	} {
		_, err := Open(readtest.File(t, "g.graphml", text), data.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add(document(good + good))
	f.Add(`<?xml version="1.0" encoding="latin1"?><graphml><key id="w" attr.type="boolean"><default>1</default></key><graph><node id="a"><graph><node id="b"/></graph></node><edge source="a" target="b" directed="true"><data key="w"><![CDATA[0]]></data></edge></graph></graphml>`)
	f.Fuzz(func(t *testing.T, text string) { readtest.Fuzz(t, Open, readtest.File(t, "g.graphml", text)) })
}
