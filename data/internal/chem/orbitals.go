package chem

// piElectrons returns how many electrons an atom has for a pi system. It is
// negative for an atom that cannot join one.
func (m *Molecule) piElectrons(atom int32) int {
	a := &m.Atoms[atom]
	usual, sigma := a.Element.defaultValence(), m.sigmaBonds(atom)
	if usual <= 1 || sigma > 3 {
		return -1
	}
	unshared := max(a.Element.outerElectrons()-usual-a.Charge, 0)
	electrons := usual - sigma + unshared - a.radicals
	if a.valence-sigma > 1 {
		// Two pi bonds stand at right angles, so only one can take part.
		return min(electrons, 1)
	}
	return electrons
}

// canConjugate leaves out the heavier relatives of nitrogen and oxygen, whose
// lone pairs overlap poorly, except for an end atom such as the S of C=S.
func (m *Molecule) canConjugate(atom int32) bool {
	e, degree := m.Atoms[atom].Element, m.degree(atom)
	outer := e.outerElectrons()
	if degree > 3 || e > Neon && (outer == 5 || outer == 6 && degree > 1) {
		return false
	}
	return m.piElectrons(atom) > 0
}

// markConjugation marks aromatic bonds, and both bonds of each path A=B-C in
// which B and C have pi electrons.
func (m *Molecule) markConjugation() {
	able := make([]bool, len(m.Atoms))
	for atom := range m.atoms() {
		able[atom] = m.canConjugate(atom)
	}
	for atom := range m.atoms() {
		for _, first := range m.links(atom) {
			b := &m.Bonds[first.bond]
			b.conjugated = b.conjugated || b.aromatic
			if !able[atom] || !b.aromatic && !b.isMultiple() {
				continue
			}
			for _, second := range m.links(atom) {
				if second != first && able[second.atom] {
					b.conjugated, m.Bonds[second.bond].conjugated = true, true
				}
			}
		}
	}
}

// hybridOrbitals counts the orbitals that hold an atom's sigma bonds, lone
// pairs and radicals: 2 for sp, 3 for sp2, and so on.
func (m *Molecule) hybridOrbitals(atom int32) int {
	a := &m.Atoms[atom]
	if a.Element == Wildcard {
		return 0
	}
	orbitals := m.sigmaBonds(atom)
	if a.Element != Hydrogen && a.Element < Actinium {
		electrons := a.Element.outerElectrons() - a.Charge
		if unshared := electrons - a.valence; electrons+a.valence < 8 {
			orbitals += (unshared-a.radicals)/2 + a.radicals
		} else {
			orbitals += unshared / 2
		}
	}
	if orbitals == 4 && m.degree(atom) < 4 {
		for _, l := range m.links(atom) {
			if m.Bonds[l.bond].conjugated {
				return 3 // a lone pair has moved into the pi system, as in an amide
			}
		}
	}
	return orbitals
}
