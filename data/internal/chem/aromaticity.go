package chem

// notDonor is the electron count of an atom that no aromatic ring can hold.
const notDonor = -1

// markAromaticity applies Hückel's rule to each ring of a Kekulé form, and then
// to the outlines of fused rings, which makes azulene aromatic.
func (m *Molecule) markAromaticity() {
	electrons := make([]int, len(m.Atoms))
	for atom := range m.atoms() {
		electrons[atom] = m.donatedElectrons(atom)
	}
	rings := newRingSearch(m).ringsWithin(func(atom int32) bool { return electrons[atom] != notDonor })
	for _, r := range rings {
		sum := 0
		for _, l := range r {
			sum += electrons[l.atom]
		}
		if obeysHuckel(sum) {
			for _, l := range r {
				m.markAromatic(l.bond)
			}
		}
	}
	var fused *fusedRings
	for i, r := range rings {
		if !m.isAromatic(r) && !m.exhausted() {
			if fused == nil {
				fused = newFusedRings(m, rings, electrons)
			}
			fused.searchAround(i)
		}
	}
}

func obeysHuckel(electrons int) bool { return electrons%4 == 2 }

func (m *Molecule) markAromatic(bond int32) {
	b := &m.Bonds[bond]
	b.aromatic, m.Atoms[b.From].Aromatic, m.Atoms[b.To].Aromatic = true, true, true
}

func (m *Molecule) isAromatic(r ring) bool {
	for _, l := range r {
		if !m.Bonds[l.bond].aromatic {
			return false
		}
	}
	return true
}

// donatedElectrons returns how many pi electrons an atom gives to its rings:
// 0, 1, 2 or notDonor.
func (m *Molecule) donatedElectrons(atom int32) int {
	a := &m.Atoms[atom]
	if !a.inRing {
		return notDonor
	}
	multiple, stolen := 0, false
	for _, l := range m.links(atom) {
		if b := &m.Bonds[l.bond]; b.isMultiple() {
			multiple++
			// The O of a ring's C=O keeps the bond's electrons for itself.
			stolen = !b.inRing && m.Atoms[l.atom].Element.pullsHarderThan(a.Element)
		}
	}
	if a.Element == Wildcard {
		return m.wildcardElectrons(atom, multiple)
	}
	switch electrons := m.piElectrons(atom); {
	case electrons < 0 || multiple > 1 || !a.canBeAromatic():
		return notDonor
	case electrons >= 2:
		return 2 - (electrons-count(stolen))%2
	case multiple == 1:
		return count(!stolen)
	case electrons == 1 && a.Charge == 1:
		return 0 // the empty orbital of a cation such as tropylium
	}
	return notDonor
}

// wildcardElectrons lets a wildcard stand for what the ring's real atoms need.
func (m *Molecule) wildcardElectrons(atom int32, multipleBonds int) int {
	for _, l := range m.links(atom) {
		if m.Bonds[l.bond].inRing && m.Atoms[l.atom].Element != Wildcard {
			return 2 - min(multipleBonds, 1)
		}
	}
	return notDonor
}

func (a *Atom) canBeAromatic() bool {
	light := a.Element <= Argon || a.Element == Selenium || a.Element == Tellurium
	hypervalent := a.valence > a.Element.charged(a.Charge).defaultValence()
	return light && !hypervalent && (a.radicals == 0 || a.Element == Carbon && a.Charge == 0)
}
