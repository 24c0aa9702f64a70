package chem

import "slices"

// none stands where an atom's index would.
const none = -1

// link is a bond as seen from one of its atoms: the other atom, and the bond.
type link struct{ atom, bond int32 }

// topology lists the links of each atom in compressed sparse rows.
type topology struct {
	offsets []int32
	all     []link
}

func (t *topology) atoms() int32 { return int32(len(t.offsets) - 1) }

func (t *topology) links(atom int32) []link { return t.all[t.offsets[atom]:t.offsets[atom+1]] }

// connect builds the topology from the bonds.
func (m *Molecule) connect() {
	// Counts start two places on, so that filling the rows leaves each offset
	// at the start of its row.
	offsets, all := make([]int32, len(m.Atoms)+2), make([]link, 2*len(m.Bonds))
	for _, b := range m.Bonds {
		offsets[b.From+2]++
		offsets[b.To+2]++
	}
	for i := range m.Atoms {
		offsets[i+2] += offsets[i+1]
	}
	for i, b := range m.Bonds {
		all[offsets[b.From+1]], all[offsets[b.To+1]] = link{b.To, int32(i)}, link{b.From, int32(i)}
		offsets[b.From+1]++
		offsets[b.To+1]++
	}
	m.topology = topology{offsets: offsets[:len(m.Atoms)+1], all: all}
}

func (m *Molecule) checkRepeatedBonds() error {
	seenFrom := slices.Repeat([]int32{none}, len(m.Atoms))
	for atom := range m.atoms() {
		for _, l := range m.links(atom) {
			if seenFrom[l.atom] == atom {
				return Errorf(m.Atoms[l.atom].Position, "this atom is bonded twice to the same atom")
			}
			seenFrom[l.atom] = atom
		}
	}
	return nil
}
