package chem

// maxFusedRings is the most rings whose joint outline is tested for aromaticity.
const maxFusedRings = 6

// fusedRings tries connected sets of rings against Hückel's rule. Two rings are
// fused if they share exactly one bond.
type fusedRings struct {
	*Molecule
	rings      []ring
	electrons  []int // by atom
	neighbours [][]int

	// The set being tried: its rings, how many of them hold each atom and each
	// bond, and the electrons of its outline.
	chosen             []int
	atomUses, bondUses []int
	sum                int
	offered            []bool // by ring: chosen, or already a choice for the next
}

func newFusedRings(m *Molecule, rings []ring, electrons []int) *fusedRings {
	f := &fusedRings{
		Molecule: m, rings: rings, electrons: electrons, neighbours: make([][]int, len(rings)),
		atomUses: make([]int, len(m.Atoms)), bondUses: make([]int, len(m.Bonds)), offered: make([]bool, len(rings)),
	}
	holders := make([][]int, len(m.Bonds))
	for i, r := range rings {
		for _, l := range r {
			holders[l.bond] = append(holders[l.bond], i)
		}
	}
	shared := make([]int, len(rings))
	var touching []int
	for i := 0; i < len(rings) && !m.exhausted(); i++ {
		touching = touching[:0]
		for _, l := range rings[i] {
			touching = append(touching, holders[l.bond]...)
		}
		m.steps += 10 * len(touching) // keeps the memory of neighbours in bounds too
		for _, j := range touching {
			shared[j]++
		}
		for _, j := range touching {
			if shared[j] == 1 {
				f.neighbours[i] = append(f.neighbours[i], j)
			}
			shared[j] = 0
		}
	}
	return f
}

// searchAround tries the sets that hold a ring, until all its bonds are aromatic.
func (f *fusedRings) searchAround(root int) {
	f.offered[root] = true
	f.grow(f.rings[root], []int{root})
	f.offered[root] = false
}

// grow extends the set by each of the choices in turn. A choice that has had
// its turn stays out of the later ones, so no set comes twice.
func (f *fusedRings) grow(root ring, choices []int) {
	for i, next := range choices {
		if f.isAromatic(root) || f.exhausted() {
			return
		}
		f.chosen = append(f.chosen, next)
		f.use(next, 1)
		if obeysHuckel(f.sum) {
			f.markOutline()
		}
		if len(f.chosen) < maxFusedRings {
			later := choices[i+1:]
			f.steps += len(f.neighbours[next])
			for _, neighbour := range f.neighbours[next] {
				if !f.offered[neighbour] {
					f.offered[neighbour] = true
					later = append(later, neighbour)
				}
			}
			f.grow(root, later)
			for _, neighbour := range later[len(choices)-i-1:] {
				f.offered[neighbour] = false
			}
		}
		f.use(next, -1)
		f.chosen = f.chosen[:len(f.chosen)-1]
	}
}

// use adds a ring to the counts, or with a change of -1 takes it out.
func (f *fusedRings) use(index, change int) {
	// An atom in three rings is inside the outline.
	onOutline := func(atom int32) int { return count(f.atomUses[atom] == 1 || f.atomUses[atom] == 2) }
	f.steps += len(f.rings[index])
	for _, l := range f.rings[index] {
		before := onOutline(l.atom)
		f.atomUses[l.atom] += change
		f.bondUses[l.bond] += change
		f.sum += (onOutline(l.atom) - before) * f.electrons[l.atom]
	}
}

func (f *fusedRings) markOutline() {
	for _, index := range f.chosen {
		for _, l := range f.rings[index] {
			if f.bondUses[l.bond] == 1 {
				f.markAromatic(l.bond)
			}
		}
	}
}
