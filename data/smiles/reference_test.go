package smiles

import (
	"encoding/json"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/chem"
)

var referencePath = flag.String("reference", "testdata/molecules.jsonl", "the output of testdata/reference.py to test against")

// reference is a molecule as RDKit sees it, in OGB's codes.
type reference struct {
	Name, Scaffold string
	Spellings      []string
	Atoms, Bonds   [][]int
	Edges          []graph.Edge
}

func references(t testing.TB) []reference {
	text, err := os.ReadFile(*referencePath)
	require.NoError(t, err)
	var all []reference
	for line := range strings.Lines(string(text)) {
		var r reference
		require.NoError(t, json.Unmarshal([]byte(line), &r))
		all = append(all, r)
	}
	require.NotEmpty(t, all)
	return all
}

func (r reference) graph(t testing.TB) *graph.Graph {
	nodes, err := chem.AtomsFromOGB(r.Atoms)
	require.NoError(t, err)
	edges, err := chem.BondsFromOGB(r.Bonds)
	require.NoError(t, err)
	return &graph.Graph{Nodes: len(r.Atoms), Edges: r.Edges, NodeFeatures: nodes, EdgeFeatures: edges}
}

func mustParse(t require.TestingT, text string) *graph.Graph {
	g, err := Parse(text)
	require.NoError(t, err, text)
	return g
}

func TestEverySpellingGivesRDKitsGraph(t *testing.T) {
	for _, r := range references(t) {
		want := r.graph(t)
		assert.Equal(t, want.NodeFeatures, mustParse(t, r.Spellings[0]).NodeFeatures, "%s: atoms in order of writing", r.Name)
		for _, spelling := range r.Spellings {
			assert.True(t, isomorphic(want, mustParse(t, spelling)), "%s: %s", r.Name, spelling)
		}
	}
}

func TestScaffoldsGroupAsRDKitsDo(t *testing.T) {
	keyOf, scaffoldOf := map[string]string{"": ""}, map[string]string{"": ""}
	for _, r := range references(t) {
		key := Scaffold(r.graph(t))
		if _, seen := keyOf[r.Scaffold]; !seen {
			keyOf[r.Scaffold] = key
		}
		if _, seen := scaffoldOf[key]; !seen {
			scaffoldOf[key] = r.Scaffold
		}
		assert.Equal(t, keyOf[r.Scaffold], key, "%s is split from its group", r.Name)
		assert.Equal(t, scaffoldOf[key], r.Scaffold, "%s is merged into another group", r.Name)
		for _, spelling := range r.Spellings {
			assert.Equal(t, key, Scaffold(mustParse(t, spelling)), "%s: %s", r.Name, spelling)
		}
	}
}

func TestPerceptionIgnoresTheOrderOfAtomsAndBonds(t *testing.T) {
	all := references(t)
	rapid.Check(t, func(t *rapid.T) {
		r := all[rapid.IntRange(0, len(all)-1).Draw(t, "molecule")]
		text := rapid.SampledFrom(r.Spellings).Draw(t, "spelling")
		m, err := parse(text)
		require.NoError(t, err)

		indices := make([]int32, len(m.Atoms))
		for i := range indices {
			indices[i] = int32(i)
		}
		place := rapid.Permutation(indices).Draw(t, "atoms")
		for i, atom := range slices.Clone(m.Atoms) {
			m.Atoms[place[i]] = atom
		}
		m.Bonds = rapid.Permutation(m.Bonds).Draw(t, "bonds")
		for i, b := range m.Bonds {
			m.Bonds[i].From, m.Bonds[i].To = place[b.From], place[b.To]
		}

		require.NoError(t, m.Perceive())
		require.True(t, isomorphic(mustParse(t, text), m.Graph()))
	})
}

// row joins the values of all columns at one node or edge.
func row(columns []graph.Column, i int) string {
	var values []string
	for _, c := range columns {
		values = append(values, c.Categories[i])
	}
	return strings.Join(values, " ")
}

func edgeRows(g *graph.Graph) map[graph.Edge]string {
	rows := map[graph.Edge]string{}
	for i, e := range g.Edges {
		rows[e], rows[graph.Edge{e[1], e[0]}] = row(g.EdgeFeatures, i), row(g.EdgeFeatures, i)
	}
	return rows
}

// isomorphic searches by backtracking for a renumbering of a's nodes that
// gives b, with every feature equal.
func isomorphic(a, b *graph.Graph) bool {
	if a.Nodes != b.Nodes || len(a.Edges) != len(b.Edges) {
		return false
	}
	adjacency, edgesA, edgesB := graph.NewAdjacency(a.Nodes, a.Edges), edgeRows(a), edgeRows(b)
	var image []int32
	var extend func(node int32) bool
	extend = func(node int32) bool {
		if int(node) == a.Nodes {
			return true
		}
		for candidate := range int32(b.Nodes) {
			clashes := func(other int32) bool {
				return other < node && edgesA[graph.Edge{node, other}] != edgesB[graph.Edge{candidate, image[other]}]
			}
			if slices.Contains(image, candidate) || slices.ContainsFunc(adjacency.Of(int(node)), clashes) ||
				row(a.NodeFeatures, int(node)) != row(b.NodeFeatures, int(candidate)) {
				continue
			}
			if image = append(image, candidate); extend(node + 1) {
				return true
			}
			image = image[:node]
		}
		return false
	}
	return extend(0)
}

func TestBiphenyleneHasSingleBridgesWhereverItsSpellingStarts(t *testing.T) {
	want := mustParse(t, "c1ccc2c(c1)-c1ccccc1-2")
	for _, text := range []string{"c1ccc2c(c1)c1ccccc12", "c12c3ccccc3c1cccc2", "c1(c2ccccc32)c3cccc1"} {
		require.True(t, isomorphic(want, mustParse(t, text)), text)
	}
}
