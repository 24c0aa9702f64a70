package chem

import (
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
)

// The places of our features in OGB's rows. Its second atom code, the chirality
// tag, changes with the order in which neighbours are written and is left out.
var (
	ogbAtomPlaces = []int{0, 2, 3, 4, 5, 6, 7, 8}
	ogbBondPlaces = []int{0, 1, 2}
)

// FromOGB turns rows of the Open Graph Benchmark's 9 atom codes and 3 bond
// codes into the columns that [Molecule.Graph] gives. It drops the chirality tag.
func FromOGB(atoms, bonds [][]int) (nodeFeatures, edgeFeatures []graph.Column, err error) {
	if nodeFeatures, err = decodeOGB("atom", atomFeatures[:], ogbAtomPlaces, atoms); err != nil {
		return nil, nil, err
	}
	if edgeFeatures, err = decodeOGB("bond", bondFeatures[:], ogbBondPlaces, bonds); err != nil {
		return nil, nil, err
	}
	return nodeFeatures, edgeFeatures, nil
}

func decodeOGB(owner string, features []feature, places []int, rows [][]int) ([]graph.Column, error) {
	columns, width := newColumns(features, len(rows)), places[len(places)-1]+1
	for i, row := range rows {
		if len(row) != width {
			return nil, fmt.Errorf("%s %d has %d codes where OGB has %d", owner, i, len(row), width)
		}
		for c, f := range features {
			code := row[places[c]]
			if code < 0 || code >= len(f.values) {
				return nil, fmt.Errorf("%s %d has the %s code %d, but OGB's run from 0 to %d", owner, i, f.name, code, len(f.values)-1)
			}
			columns[c].Categories[i] = f.values[code]
		}
	}
	return columns, nil
}
