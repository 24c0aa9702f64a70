package viz

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/smiles"
)

func laidOutMolecule(t *testing.T, text string) (*graph.Graph, layout) {
	g, err := smiles.Parse(text)
	require.NoError(t, err)
	g, _ = g.Simple()
	_, bonds := chemistry(g)
	return g, layOut(graph.NewAdjacency(g.Nodes, g.Edges), bonds)
}

func TestMoleculesHaveEvenBondsThatDoNotCross(t *testing.T) {
	for name, text := range map[string]string{
		"caffeine":     "CN1C=NC2=C1C(=O)N(C(=O)N2C)C",
		"a salt":       "CC(C)Cc1ccc(cc1)C(C)C(=O)[O-].[Na+].O",
		"cholesterol":  "CC(C)CCCC(C)C1CCC2C1(CCC3C2CC=C4C3(CCC(C4)O)C)C",
		"penicillin":   "CC1(C)SC2C(NC(=O)Cc3ccccc3)C(=O)N2C1C(=O)O",
		"atorvastatin": "CC(C)c1c(C(=O)Nc2ccccc2)c(-c2ccccc2)c(-c2ccc(F)cc2)n1CCC(O)CC(O)CC(=O)O",
		"spiro rings":  "FC(F)(F)c1ccc(cc1)S(=O)(=O)N1CCC2(CC1)OCCO2",
	} {
		g, at := laidOutMolecule(t, text)
		for _, e := range g.Edges {
			assert.InDelta(t, 1, at.distance(e[0], e[1]), 0.1, name)
		}
		for u := range int32(g.Nodes) {
			for v := range u {
				assert.Greater(t, at.distance(u, v), 0.69, name)
			}
		}
		assert.Zero(t, skeleton{Adjacency: graph.NewAdjacency(g.Nodes, g.Edges)}.crossings(at), name)
	}
}

func TestMoleculesHaveTheirTextbookShapes(t *testing.T) {
	for text, span := range map[string]float64{
		"c1cc(ccc1)O": math.Sqrt(7), "CCCCCCC": 3 * math.Sqrt(3), "CC#CC": 3, "C=C=C": 2, "C1CC(CC1)": 1,
	} {
		g, at := laidOutMolecule(t, text)
		assert.InEpsilon(t, span, at.distance(0, int32(g.Nodes-1)), 0.03, text)
	}
}

func TestAGridIsDrawnFlatBesideLoneNodes(t *testing.T) {
	const side = 7
	var edges []graph.Edge
	for i := range int32(side * side) {
		if i%side > 0 {
			edges = append(edges, graph.Edge{i - 1, i})
		}
		if i >= side {
			edges = append(edges, graph.Edge{i - side, i})
		}
	}
	adjacency := graph.NewAdjacency(side*side+20, edges)
	at := layOut(adjacency, nil)
	assert.Zero(t, skeleton{Adjacency: adjacency}.crossings(at))
	for u := range int32(len(at)) {
		for v := range u {
			assert.Greater(t, at.distance(u, v), 0.9)
		}
	}
}
