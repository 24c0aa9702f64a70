package chem

import (
	"fmt"

	"github.com/cgt-go/cgt/data/graph"
)

// AtomsFromOGB turns rows of the Open Graph Benchmark's 9 atom codes into the columns
// that [Molecule.Graph] gives. It drops the second, the chirality tag, which changes
// with the order in which neighbours are written.
func AtomsFromOGB(rows [][]int) ([]graph.Column, error) {
	return decodeOGB("atom", atomFeatures[:], []int{0, 2, 3, 4, 5, 6, 7, 8}, rows)
}

// BondsFromOGB is [AtomsFromOGB] for the 3 codes of a bond.
func BondsFromOGB(rows [][]int) ([]graph.Column, error) {
	return decodeOGB("bond", bondFeatures[:], []int{0, 1, 2}, rows)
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
