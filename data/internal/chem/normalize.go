package chem

import "slices"

// normalize rewrites the groups that are commonly drawn in two ways, so that
// both give one molecule:
//
//	nitro, N-oxide    N(=O)=O   [N+](=O)[O-]
//	azide, diazo      N=N#N     N=[N+]=[N-]
//	phosphorus ylide  C=P(=O)C  C=[P+]([O-])C
//	halogen oxide     OCl(=O)=O O[Cl+2]([O-])[O-]
//	metal complex     [NH3][Pt] [NH3]->[Pt]
func (m *Molecule) normalize() {
	for atom := range m.atoms() {
		if a := &m.Atoms[atom]; a.Charge == 0 {
			switch a.Element {
			case Nitrogen:
				m.normalizeNitrogen(atom)
			case Phosphorus:
				m.normalizePhosphorus(atom)
			case Chlorine, Bromine, Iodine:
				m.normalizeHalogen(atom)
			}
		}
	}
	for atom := range m.atoms() {
		if m.Atoms[atom].Element.isMetal() {
			m.markDativeBonds()
			break
		}
	}
}

func (m *Molecule) normalizeNitrogen(atom int32) {
	valence := m.writtenValence(atom)
	if valence != 5 && (valence != 4 || !m.Atoms[atom].Aromatic) {
		return
	}
	if l, ok := m.findLink(atom, Double, Oxygen); ok {
		m.separateCharge(atom, l)
	} else if l, ok := m.findLink(atom, Triple, Nitrogen); ok {
		m.separateCharge(atom, l)
	}
}

func (m *Molecule) normalizePhosphorus(atom int32) {
	oxo, ok := m.findLink(atom, Double, Oxygen)
	if !ok || m.writtenValence(atom) != 5 {
		return
	}
	_, toCarbon := m.findLink(atom, Double, Carbon)
	_, toNitrogen := m.findLink(atom, Double, Nitrogen)
	if toCarbon || toNitrogen {
		m.separateCharge(atom, oxo)
	}
}

func (m *Molecule) normalizeHalogen(atom int32) {
	notOxygen := func(l link) bool { return m.Atoms[l.atom].Element != Oxygen }
	if v := m.writtenValence(atom); v != 3 && v != 5 && v != 7 || slices.ContainsFunc(m.links(atom), notOxygen) {
		return
	}
	for _, l := range m.links(atom) {
		if m.Bonds[l.bond].Order == Double {
			m.separateCharge(atom, l)
		}
	}
}

// findLink returns a bond of the given order to an uncharged atom of an element.
func (m *Molecule) findLink(atom int32, order Order, element Element) (link, bool) {
	for _, l := range m.links(atom) {
		if other := &m.Atoms[l.atom]; m.Bonds[l.bond].Order == order && other.Element == element && other.Charge == 0 {
			return l, true
		}
	}
	return link{}, false
}

// separateCharge hands one electron pair of a multiple bond to the other atom.
func (m *Molecule) separateCharge(atom int32, l link) {
	m.Bonds[l.bond].Order--
	m.Atoms[atom].Charge++
	m.Atoms[l.atom].Charge--
}

// markDativeBonds makes an atom's bond to a metal dative if the atom has too
// many bonds otherwise. A bridge between metals is left as it is, since the
// choice among its bonds would follow the order of writing.
func (m *Molecule) markDativeBonds() {
	for atom := range m.atoms() {
		a, valence := &m.Atoms[atom], m.writtenValence(atom)
		if a.Aromatic && m.degree(atom) == 4 {
			valence++
		}
		if metals := m.metalLinks(atom); valence > a.maxValence() && len(metals) == 1 {
			m.Bonds[metals[0].bond] = Bond{From: atom, To: metals[0].atom, Order: Dative}
		}
	}
}

// metalLinks returns an atom's single bonds to metals.
func (m *Molecule) metalLinks(atom int32) []link {
	var metals []link
	for _, l := range m.links(atom) {
		if m.Bonds[l.bond].Order == Single && m.Atoms[l.atom].Element.isMetal() {
			metals = append(metals, l)
		}
	}
	return metals
}
