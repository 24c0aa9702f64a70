package chem

// foldHydrogens picks the hydrogen atoms that the graph counts on their
// neighbour. Those that say more than a count remain atoms: isotopes, ions,
// bridges, H2, and the one that gives an imine its geometry.
func (m *Molecule) foldHydrogens() {
	for atom := range m.atoms() {
		a, links := &m.Atoms[atom], m.links(atom)
		if a.Element != Hydrogen || a.Isotope != 0 || a.Charge != 0 || m.degree(atom) != 1 || len(links) != 1 {
			continue
		}
		b, host := &m.Bonds[links[0].bond], links[0].atom
		a.folded = b.Order == Single && m.Atoms[host].Element > Hydrogen && !m.carriesGeometry(host)
	}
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
