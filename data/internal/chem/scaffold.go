package chem

import (
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/cgt-go/cgt/data/graph"
)

const (
	// maxScaffoldAtoms bounds the depth of the search for rings.
	maxScaffoldAtoms = 100_000
	// maxScaffoldRounds is how many bonds far an atom's colour looks. It keeps
	// the time linear on long chains.
	maxScaffoldRounds = 64
)

// Scaffold returns a hash of the Bemis-Murcko scaffold of a graph with the
// columns of [Molecule.Graph], or "" if the graph has no ring, is invalid, or
// is too large to be a molecule.
func Scaffold(g *graph.Graph) string {
	if g == nil || g.Nodes > maxScaffoldAtoms || g.Validate() != nil {
		return ""
	}
	m, kinds := skeleton(g)
	kept := m.scaffoldAtoms()
	if !slices.Contains(kept, true) {
		return ""
	}
	// Colour refinement alone cannot tell ring sizes, so bonds start with theirs.
	m.markRings()
	search, bondColours := newRingSearch(m), make([]uint64, len(m.Bonds))
	for i, b := range m.Bonds {
		bondColours[i] = mix(hashText(kinds[i]), uint64(search.size(int32(i))+count(b.inRing)))
	}
	return fmt.Sprintf("%016x", m.refineColours(atomColours(g), bondColours, kept))
}

// skeleton returns the shape of g, and the value of "bond" for each bond.
func skeleton(g *graph.Graph) (m *Molecule, kinds []string) {
	m = &Molecule{Atoms: make([]Atom, g.Nodes)}
	kind, seen := column(g.EdgeFeatures, bondFeatures[bondColumn]), make(map[graph.Edge]bool, len(g.Edges))
	for i, e := range g.Edges {
		e = graph.Edge{min(e[0], e[1]), max(e[0], e[1])}
		if e[0] != e[1] && !seen[e] {
			seen[e] = true
			m.Bonds = append(m.Bonds, Bond{From: e[0], To: e[1], Order: Single + Order(count(kind(i) == "double"))})
			kinds = append(kinds, kind(i))
		}
	}
	m.connect()
	return m, kinds
}

// column returns the values of a feature, which are all "" if it is missing.
func column(columns []graph.Column, f feature) func(row int) string {
	for _, c := range columns {
		if c.Name == f.name && len(c.Categories) > 0 {
			return func(row int) string { return c.Categories[row] }
		}
	}
	return func(int) string { return "" }
}

// scaffoldAtoms prunes side chains from their ends, and then takes back the
// atoms that are double-bonded to what is left.
func (m *Molecule) scaffoldAtoms() []bool {
	degrees := make([]int, len(m.Atoms))
	var pruned []int32
	for atom := range m.atoms() {
		if degrees[atom] = len(m.links(atom)); degrees[atom] < 2 {
			pruned = append(pruned, atom)
		}
	}
	for i := 0; i < len(pruned); i++ {
		for _, l := range m.links(pruned[i]) {
			if degrees[l.atom]--; degrees[l.atom] == 1 {
				pruned = append(pruned, l.atom)
			}
		}
	}
	kept := make([]bool, len(m.Atoms))
	for _, b := range m.Bonds {
		from, to := degrees[b.From] >= 2, degrees[b.To] >= 2
		if from && to || (from || to) && b.Order == Double {
			kept[b.From], kept[b.To] = true, true
		}
	}
	return kept
}

// atomColours hashes what an atom keeps when hydrogens replace its side chains.
func atomColours(g *graph.Graph) []uint64 {
	colours := make([]uint64, g.Nodes)
	for _, c := range [...]int{elementColumn, chargeColumn} {
		value := column(g.NodeFeatures, atomFeatures[c])
		for atom := range colours {
			colours[atom] = mix(colours[atom], hashText(value(atom)))
		}
	}
	// The degree tells an aromatic NH or NR from a bare N.
	aromatic, degree := column(g.NodeFeatures, atomFeatures[aromaticColumn]), column(g.NodeFeatures, atomFeatures[degreeColumn])
	for atom := range colours {
		if aromatic(atom) == "true" {
			colours[atom] = mix(colours[atom], hashText(degree(atom)))
		}
	}
	return colours
}

// refineColours is the Weisfeiler-Lehman hash of the kept atoms. Each round
// folds the neighbours' colours into an atom's own, until a round tells no more
// atoms apart. Sums make the result independent of order.
func (m *Molecule) refineColours(colours, bondColours []uint64, kept []bool) (sum uint64) {
	next, distinct := make([]uint64, len(colours)), map[uint64]bool{}
	for range maxScaffoldRounds {
		before := len(distinct)
		clear(distinct)
		sum = 0
		for atom := range m.atoms() {
			if !kept[atom] {
				continue
			}
			var around uint64
			for _, l := range m.links(atom) {
				if kept[l.atom] {
					around += mix(colours[l.atom], bondColours[l.bond])
				}
			}
			next[atom] = mix(colours[atom], around)
			distinct[next[atom]] = true
			sum += next[atom]
		}
		if colours, next = next, colours; len(distinct) == before {
			break
		}
	}
	return sum
}

func hashText(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64()
}

// mix hashes an ordered pair.
func mix(a, b uint64) uint64 {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	a = (a ^ a>>32 + 1) * odd
	a = (a ^ a>>29 + b) * odd
	a = (a ^ a>>32) * odd
	return a ^ a>>29
}
