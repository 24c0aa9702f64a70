package chem

import "github.com/cgt-go/cgt/data/graph"

// feature is a categorical column. A value's code is its index in values, and
// the codes are OGB's.
type feature struct {
	name   string
	values []string
}

// other is the last value of a feature whose list does not cover every case.
const other = "other"

// value names a code. A code outside the list takes the last value.
func (f *feature) value(code int) string {
	if code < 0 || code >= len(f.values) {
		code = len(f.values) - 1
	}
	return f.values[code]
}

const (
	elementColumn = iota
	degreeColumn
	chargeColumn
	hydrogensColumn
	radicalsColumn
	hybridizationColumn
	aromaticColumn
	ringColumn
)

const (
	bondColumn = iota
	stereoColumn
	conjugatedColumn
)

const lowestCharge = -5

var (
	flag = []string{"false", "true"}

	atomFeatures = [...]feature{
		elementColumn:       {"element", elementSymbols()},
		degreeColumn:        {"degree", []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", other}},
		chargeColumn:        {"charge", []string{"-5", "-4", "-3", "-2", "-1", "0", "1", "2", "3", "4", "5", other}},
		hydrogensColumn:     {"hydrogens", []string{"0", "1", "2", "3", "4", "5", "6", "7", "8", other}},
		radicalsColumn:      {"radicals", []string{"0", "1", "2", "3", "4", other}},
		hybridizationColumn: {"hybridization", []string{"sp", "sp2", "sp3", "sp3d", "sp3d2", other}},
		aromaticColumn:      {"aromatic", flag},
		ringColumn:          {"ring", flag},
	}
	bondFeatures = [...]feature{
		bondColumn:       {"bond", []string{"single", "double", "triple", "aromatic", other}},
		stereoColumn:     {"stereo", []string{"none", "Z", "E", "cis", "trans", "any"}},
		conjugatedColumn: {"conjugated", flag},
	}
)

// elementSymbols starts at hydrogen, so that the wildcard is other.
func elementSymbols() []string {
	var symbols []string
	for _, e := range elements[Hydrogen:] {
		symbols = append(symbols, e.symbol)
	}
	return append(symbols, other)
}

// newColumns returns a blank column for each feature.
func newColumns(features []feature, rows int) []graph.Column {
	columns, cells := make([]graph.Column, len(features)), make([]string, len(features)*rows)
	for i, f := range features {
		columns[i] = graph.Column{Name: f.name, Categories: cells[i*rows : (i+1)*rows : (i+1)*rows]}
	}
	return columns
}

// Graph returns a perceived molecule as a graph. Atoms keep their order, without
// the hydrogens that are counted on their neighbour. Bonds are listed by their
// earlier atom, which nearly always leaves [graph.Graph.Simple] nothing to do.
func (m *Molecule) Graph() *graph.Graph {
	g := &graph.Graph{Edges: make([]graph.Edge, 0, len(m.Bonds))}
	node := make([]int32, len(m.Atoms))
	for i := range m.Atoms {
		if !m.Atoms[i].folded {
			node[i] = int32(g.Nodes)
			g.Nodes++
		}
	}
	g.NodeFeatures = newColumns(atomFeatures[:], g.Nodes)
	for i := range m.atoms() {
		if !m.Atoms[i].folded {
			for c, code := range m.atomCodes(i) {
				g.NodeFeatures[c].Categories[node[i]] = atomFeatures[c].value(code)
			}
		}
	}
	// Each folded hydrogen takes one bond with it.
	g.EdgeFeatures = newColumns(bondFeatures[:], len(m.Bonds)-(len(m.Atoms)-g.Nodes))
	for atom := range m.atoms() {
		for _, l := range m.links(atom) {
			if l.atom < atom || m.Atoms[atom].folded || m.Atoms[l.atom].folded {
				continue
			}
			for c, code := range m.Bonds[l.bond].codes() {
				g.EdgeFeatures[c].Categories[len(g.Edges)] = bondFeatures[c].value(code)
			}
			g.Edges = append(g.Edges, graph.Edge{node[atom], node[l.atom]})
		}
	}
	return g
}

func (m *Molecule) atomCodes(atom int32) [len(atomFeatures)]int {
	a := &m.Atoms[atom]
	return [...]int{
		elementColumn:       int(a.Element) - int(Hydrogen),
		degreeColumn:        m.degree(atom),
		chargeColumn:        a.Charge - lowestCharge,
		hydrogensColumn:     m.hydrogens(atom),
		radicalsColumn:      a.radicals,
		hybridizationColumn: m.hybridOrbitals(atom) - 2, // sp has two
		aromaticColumn:      count(a.Aromatic),
		ringColumn:          count(a.inRing),
	}
}

func (b *Bond) codes() [len(bondFeatures)]int {
	const aromaticCode, otherCode = 3, 4
	kind := otherCode
	if b.aromatic && b.Order != Triple {
		kind = aromaticCode
	} else if b.Order <= Triple {
		kind = int(b.Order - Single)
	}
	return [...]int{bondColumn: kind, stereoColumn: int(b.stereo), conjugatedColumn: count(b.conjugated)}
}

func count(present bool) int {
	if present {
		return 1
	}
	return 0
}
