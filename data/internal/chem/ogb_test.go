package chem

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
)

func TestFromOGBNamesTheCodes(t *testing.T) {
	nodes, err := AtomsFromOGB([][]int{{16, 2, 1, 4, 0, 0, 2, 0, 1}, {118, 0, 11, 11, 9, 5, 5, 1, 0}})
	require.NoError(t, err)
	edges, err := BondsFromOGB([][]int{{1, 2, 1}, {4, 1, 0}})
	require.NoError(t, err)
	named := func(name string, values ...string) graph.Column { return graph.Column{Name: name, Categories: values} }
	assert.Equal(t, []graph.Column{
		named("element", "Cl", "other"), named("degree", "1", "other"), named("charge", "-1", "other"),
		named("hydrogens", "0", "other"), named("radicals", "0", "other"), named("hybridization", "sp3", "other"),
		named("aromatic", "false", "true"), named("ring", "true", "false"),
	}, nodes)
	assert.Equal(t, []graph.Column{
		named("bond", "double", "other"), named("stereo", "E", "Z"), named("conjugated", "true", "false"),
	}, edges)
}

func TestFromOGBRefusesOtherRows(t *testing.T) {
	_, err := AtomsFromOGB([][]int{{5, 0}})
	assert.EqualError(t, err, "atom 0 has 2 codes where OGB has 9")
	_, err = AtomsFromOGB([][]int{{119, 0, 0, 0, 0, 0, 0, 0, 0}})
	assert.EqualError(t, err, "atom 0 has the element code 119, but OGB's run from 0 to 118")
	_, err = BondsFromOGB([][]int{{0, 0, 0}, {0, -1, 0}})
	assert.EqualError(t, err, "bond 1 has the stereo code -1, but OGB's run from 0 to 5")
}
