package chem

import "slices"

// kekulize makes each Aromatic bond single or double, and forgets which atoms
// were written as aromatic. From here on, all spellings are alike.
func (m *Molecule) kekulize() error {
	if err := m.confineAromaticToRings(); err != nil {
		return err
	}
	needy := make([]bool, len(m.Atoms))
	for atom := range m.atoms() {
		a := &m.Atoms[atom]
		needy[atom] = a.Aromatic && a.Element != Wildcard && a.shortfall(m.writtenValence(atom)) > 0
	}
	// Choosing the double bonds is matching the atoms that lack one in pairs.
	// Rings of four come last, or biphenylene's bridges would be double in some orders of writing.
	open := func(l link) bool { return needy[l.atom] && m.Bonds[l.bond].Order == Aromatic }
	pairs := newMatching(m, func(l link) bool { return open(l) && !m.inAromaticSquare(l.bond) })
	unpaired := pairs.cover(needy)
	if unpaired != none {
		pairs.usable = open
		unpaired = pairs.cover(needy)
	}
	if unpaired != none {
		// A wildcard takes a double bond only where nothing else will.
		pairs.usable = func(l link) bool {
			return m.Bonds[l.bond].Order == Aromatic && (needy[l.atom] || m.isOpenWildcard(l.atom))
		}
		unpaired = pairs.cover(needy)
	}
	if m.exhausted() {
		return errTooComplex
	} else if unpaired != none {
		return Errorf(m.Atoms[unpaired].Position, "this aromatic ring has no form with alternating double bonds; is a hydrogen or a charge missing, as in [nH] or [n+]?")
	}
	for i := range m.Bonds {
		if b := &m.Bonds[i]; b.Order == Aromatic {
			b.Order = Single + Order(count(pairs.mate[b.From] == b.To))
		}
	}
	for i := range m.Atoms {
		m.Atoms[i].Aromatic = false
	}
	return nil
}

// inAromaticSquare reports whether three other Aromatic bonds close a ring with a bond.
func (m *Molecule) inAromaticSquare(bond int32) bool {
	from, to := m.Bonds[bond].From, m.Bonds[bond].To
	aromatic := func(l link) bool { return m.Bonds[l.bond].Order == Aromatic }
	for _, first := range m.links(from) {
		if first.atom == to || !aromatic(first) {
			continue
		}
		for _, second := range m.links(first.atom) {
			if second.atom == from || !aromatic(second) || m.exhausted() {
				continue
			}
			m.steps += len(m.links(second.atom))
			if slices.ContainsFunc(m.links(second.atom), func(third link) bool { return third.atom == to && aromatic(third) }) {
				return true
			}
		}
	}
	return false
}

// isOpenWildcard reports whether an atom is a wildcard with room for a double
// bond in a flat ring.
func (m *Molecule) isOpenWildcard(atom int32) bool {
	return m.Atoms[atom].Element == Wildcard && m.degree(atom) <= 3 && m.writtenValence(atom) == m.degree(atom)
}

// confineAromaticToRings makes the bond between two aromatic rings single, and
// refuses anything else aromatic outside a ring.
func (m *Molecule) confineAromaticToRings() error {
	for i := range m.Atoms {
		if a := &m.Atoms[i]; a.Aromatic && !a.inRing {
			return Errorf(a.Position, "%v is written as aromatic, in lower case, but is in no ring; an element such as Co or Sn needs brackets", a.Element)
		}
	}
	for i := range m.Bonds {
		b := &m.Bonds[i]
		from, to := &m.Atoms[b.From], &m.Atoms[b.To]
		besideWildcard := from.Aromatic && to.Element == Wildcard || to.Aromatic && from.Element == Wildcard
		switch {
		case b.inRing && (b.Order == Aromatic || b.Order == Single && besideWildcard):
			b.Order, from.Aromatic, to.Aromatic = Aromatic, true, true
		case b.Order == Aromatic && from.inRing && to.inRing:
			b.Order = Single
		case b.Order == Aromatic:
			return Errorf(to.Position, "the aromatic bond to this atom is in no ring")
		}
	}
	return nil
}
