package chem

import (
	"math"
	"slices"
)

// writtenValence sums an atom's bond orders and the hydrogens known so far.
func (m *Molecule) writtenValence(atom int32) int {
	valence := m.Atoms[atom].Hydrogens
	for _, l := range m.links(atom) {
		valence += m.Bonds[l.bond].valenceAt(atom)
	}
	return valence
}

// shortfall returns how far a valence is below the atom's next usual one.
func (a *Atom) shortfall(valence int) int {
	for _, usual := range a.Element.charged(a.Charge).valences() {
		if usual >= valence {
			return usual - valence
		}
	}
	return 0
}

func (a *Atom) maxValence() int {
	usual := a.Element.charged(a.Charge).valences()
	if !a.Element.hasFirmValence() || len(usual) == 0 {
		return math.MaxInt
	}
	highest := slices.Max(usual)
	if a.Element == Hydrogen && a.Charge < 0 {
		return 2 // a bridging hydride
	} else if a.Charge < 0 {
		// An anion such as SF5- keeps the expanded shell of its own element.
		return max(highest, slices.Max(a.Element.valences())+a.Charge)
	}
	return highest
}

// fillValences completes each atom of a Kekulé form with implied hydrogens or,
// where the hydrogens were given, with radical electrons.
func (m *Molecule) fillValences() error {
	for atom := range m.atoms() {
		a := &m.Atoms[atom]
		a.valence = m.writtenValence(atom)
		if limit := a.maxValence(); a.valence > limit && a.valence-len(m.metalLinks(atom)) > limit {
			return Errorf(a.Position, "%v with charge %d has valence %d, but at most %d is possible", a.Element, a.Charge, a.valence, limit)
		}
		if a.Exact {
			a.radicals = m.unpairedElectrons(atom)
		} else {
			a.Hydrogens = a.shortfall(a.valence)
			a.valence += a.Hydrogens
		}
	}
	return nil
}

func (m *Molecule) unpairedElectrons(atom int32) int {
	a := &m.Atoms[atom]
	electrons, usual := a.Element.outerElectrons()-a.Charge, a.Element.valences()
	if len(usual) == 0 {
		if a.Element == Wildcard || m.degree(atom) > 0 {
			return 0
		}
		return max(electrons, 0) % 2
	}
	shell := 8
	if a.Element <= Helium {
		shell = 2
	}
	missing := shell - electrons - a.valence
	if missing < 0 {
		missing = 0
		if i := slices.IndexFunc(usual, func(v int) bool { return v+a.Charge >= a.valence }); i >= 0 && len(usual) > 1 {
			missing = usual[i] + a.Charge - a.valence
		}
	}
	if unshared := electrons - a.valence; unshared >= 0 {
		return min(missing, unshared)
	}
	return missing
}
