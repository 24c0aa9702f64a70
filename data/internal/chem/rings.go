package chem

import "slices"

// maxRingSize is the largest ring whose size is measured or that can be
// aromatic. Atoms of larger rings still count as being in a ring.
const maxRingSize = 24

// markRings marks the bonds that lie on a cycle, and their atoms. Dative bonds
// close no ring.
func (m *Molecule) markRings() {
	depths := make([]int32, len(m.Atoms))
	for atom := range m.atoms() {
		if depths[atom] == 0 {
			m.descend(link{atom, none}, 1, depths)
		}
	}
}

// descend is a depth-first search that returns the least depth which the
// subtree reaches by a bond. The bond into the subtree lies on a cycle if that
// is above the subtree's root.
func (m *Molecule) descend(entry link, depth int32, depths []int32) (least int32) {
	depths[entry.atom], least = depth, depth
	for _, l := range m.links(entry.atom) {
		if l.bond == entry.bond || m.Bonds[l.bond].Order == Dative {
			continue
		}
		reached := depths[l.atom]
		if reached == 0 {
			reached = m.descend(l, depth+1, depths)
		}
		if reached <= depth {
			m.Bonds[l.bond].inRing, m.Atoms[entry.atom].inRing, m.Atoms[l.atom].inRing = true, true, true
			least = min(least, reached)
		}
	}
	return least
}

// ring is a cycle, as each of its atoms with the bond that leads there.
type ring []link

// ringSearch finds the smallest rings through a bond. Taking all of them for
// every bond gives a set that, unlike a "smallest set of smallest rings", does
// not depend on the order of the atoms.
type ringSearch struct {
	*Molecule
	// reach counts the atoms on the shortest path from the bond's first atom
	// that avoids the bond. It is 0 for the atoms that are not in queue.
	reach, queue []int32
}

func newRingSearch(m *Molecule) *ringSearch {
	return &ringSearch{Molecule: m, reach: make([]int32, len(m.Atoms)), queue: make([]int32, 0, len(m.Atoms))}
}

// size returns the size of the smallest ring through a bond, or 0 if there is
// none up to maxRingSize.
func (s *ringSearch) size(bond int32) int {
	b := &s.Bonds[bond]
	if !b.inRing || s.exhausted() {
		return 0
	}
	for _, atom := range s.queue {
		s.reach[atom] = 0
	}
	s.queue, s.reach[b.From] = append(s.queue[:0], b.From), 1
	for i := 0; i < len(s.queue) && s.reach[b.To] == 0 && s.reach[s.queue[i]] < maxRingSize; i++ {
		atom := s.queue[i]
		s.steps += len(s.links(atom))
		for _, l := range s.links(atom) {
			if l.bond != bond && s.Bonds[l.bond].inRing && s.reach[l.atom] == 0 {
				s.queue, s.reach[l.atom] = append(s.queue, l.atom), s.reach[atom]+1
			}
		}
	}
	return int(s.reach[b.To])
}

// ringsWithin returns, once each, the smallest rings that hold only atoms which
// are allowed.
func (s *ringSearch) ringsWithin(allowed func(atom int32) bool) []ring {
	var rings []ring
	var path [maxRingSize]link
	var retrace func(length int)
	retrace = func(length int) {
		atom := path[length-1].atom
		if s.reach[atom] == 1 {
			s.steps += 10 * length // keeps the memory of the rings in bounds too
			rings = append(rings, slices.Clone(path[:length]))
			return
		}
		s.steps += len(s.links(atom))
		for _, l := range s.links(atom) {
			if s.reach[l.atom] == s.reach[atom]-1 && s.Bonds[l.bond].inRing && allowed(l.atom) && !s.exhausted() {
				path[length] = l
				retrace(length + 1)
			}
		}
	}
	covered := make([]bool, len(s.Bonds))
	for i, b := range s.Bonds {
		if !b.inRing || !allowed(b.From) || !allowed(b.To) {
			continue
		}
		if !s.continues(b.From, covered) && !s.continues(b.To, covered) && s.size(int32(i)) > 0 {
			path[0] = link{b.To, int32(i)}
			retrace(1)
		}
		covered[i] = true
	}
	return distinct(rings)
}

// continues reports whether an atom has just two ring bonds, of which one is
// covered. The other then lies on the very same rings.
func (s *ringSearch) continues(atom int32, covered []bool) bool {
	if len(s.links(atom)) > 4 {
		return false
	}
	ringBonds, anyCovered := 0, false
	for _, l := range s.links(atom) {
		ringBonds += count(s.Bonds[l.bond].inRing)
		anyCovered = anyCovered || covered[l.bond]
	}
	return ringBonds == 2 && anyCovered
}

// distinct drops repeated rings. It leaves the links of each in order of bond.
func distinct(rings []ring) []ring {
	byBond := func(a, b link) int { return int(a.bond - b.bond) }
	for _, r := range rings {
		slices.SortFunc(r, byBond)
	}
	compare := func(a, b ring) int { return slices.CompareFunc(a, b, byBond) }
	slices.SortFunc(rings, compare)
	return slices.CompactFunc(rings, func(a, b ring) bool { return compare(a, b) == 0 })
}
