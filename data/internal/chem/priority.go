package chem

import (
	"cmp"
	"slices"
)

// maxPriorityRounds is how many bonds away a difference between substituents
// can lie and still be found. It keeps the time linear on long chains.
const maxPriorityRounds = 32

// priorities ranks atoms much as the Cahn-Ingold-Prelog rules do: by element
// and isotope, then by the ranks of their neighbours, and so on outwards.
type priorities struct {
	*Molecule
	// ranks are 0 for plain hydrogen, whether written or implied.
	ranks   []int32
	rounds  int
	classes int32
	settled bool

	// Buffers of refine.
	order []int32
	keys  [][]int32
	cells []int32
}

func newPriorities(m *Molecule) *priorities {
	p := &priorities{Molecule: m, ranks: make([]int32, len(m.Atoms))}
	for atom := range m.atoms() {
		if a := &m.Atoms[atom]; !m.isPlainHydrogen(atom) {
			p.ranks[atom] = int32(a.Element)<<16 + int32(a.Isotope) + 1
			p.order = append(p.order, atom)
		}
	}
	return p
}

// higherSide returns 1 if the higher substituent is above, -1 if it is below,
// and 0 if the two are alike.
func (p *priorities) higherSide(end bondEnd) int {
	rank := func(atom int32) int32 {
		if atom == none {
			return -int32(count(end.hasLonePair))
		}
		return p.ranks[atom]
	}
	// Refining only breaks ties, so an order once found is final.
	for rank(end.above) == rank(end.below) && !p.settled {
		p.refine()
	}
	return cmp.Compare(rank(end.above), rank(end.below))
}

// refine orders atoms of equal rank by their neighbours' ranks, highest first.
// A neighbour counts once per electron in its bond.
func (p *priorities) refine() {
	if p.keys == nil {
		p.keys, p.cells = make([][]int32, len(p.Atoms)), make([]int32, 0, 9*len(p.Atoms))
	}
	p.cells = p.cells[:0]
	for _, atom := range p.order {
		start := len(p.cells)
		p.cells = append(p.cells, p.ranks[atom])
		for _, l := range p.links(atom) {
			for range p.Bonds[l.bond].electrons() {
				p.cells = append(p.cells, p.ranks[l.atom])
			}
		}
		for range 2 * p.Atoms[atom].Hydrogens {
			p.cells = append(p.cells, 0)
		}
		p.keys[atom] = p.cells[start:]
		slices.Sort(p.cells[start+1:])
		slices.Reverse(p.cells[start+1:])
	}
	compare := func(a, b int32) int { return slices.Compare(p.keys[a], p.keys[b]) }
	slices.SortFunc(p.order, compare)
	var classes int32
	for i, atom := range p.order {
		if i == 0 || compare(p.order[i-1], atom) != 0 {
			classes++
		}
		p.ranks[atom] = classes
	}
	p.rounds++
	p.settled, p.classes = classes == p.classes || p.rounds == maxPriorityRounds, classes
}

func (b *Bond) electrons() int {
	if b.aromatic {
		return 3
	}
	return 2 * b.valenceAt(b.To)
}
