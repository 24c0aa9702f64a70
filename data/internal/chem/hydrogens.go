package chem

// foldHydrogens picks the hydrogen atoms that the graph counts on their
// neighbour. Those that say more than a count remain atoms: isotopes, ions,
// bridges, H2, and the one that gives an imine its geometry.
func (m *Molecule) foldHydrogens() {
	for atom := range m.atoms() {
		m.Atoms[atom].folded = m.isPlainHydrogen(atom) && !m.carriesGeometry(m.links(atom)[0].atom)
	}
}

// isPlainHydrogen reports whether an atom is a hydrogen that could have been
// left implicit.
func (m *Molecule) isPlainHydrogen(atom int32) bool {
	a, links := &m.Atoms[atom], m.links(atom)
	return a.Element == Hydrogen && a.Isotope == 0 && a.Charge == 0 && a.Hydrogens == 0 && len(links) == 1 &&
		m.Bonds[links[0].bond].Order == Single && m.Atoms[links[0].atom].Element > Hydrogen
}

// carriesGeometry reports whether an atom's only substituent is what makes its
// double bond E or Z.
func (m *Molecule) carriesGeometry(atom int32) bool {
	if m.degree(atom) != 2 {
		return false
	}
	for _, l := range m.links(atom) {
		if m.Bonds[l.bond].stereo != noStereo {
			return true
		}
	}
	return false
}

// hydrogens counts the hydrogens of an atom that are not nodes of the graph.
func (m *Molecule) hydrogens(atom int32) int {
	n := m.Atoms[atom].Hydrogens
	for _, l := range m.links(atom) {
		n += count(m.Atoms[l.atom].folded)
	}
	return n
}
