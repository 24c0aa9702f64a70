package chem

// link is a bond as seen from one of its atoms.
type link struct{ atom, bond int32 }

// topology lists the links of each atom in compressed sparse rows.
type topology struct {
	offsets []int32
	all     []link
}

func newTopology(atoms, bonds int, ends func(bond int) (int32, int32)) topology {
	// Counts start two places on, so that filling the rows leaves each offset
	// at the start of its row.
	offsets, all := make([]int32, atoms+2), make([]link, 2*bonds)
	for b := range bonds {
		u, v := ends(b)
		offsets[u+2]++
		offsets[v+2]++
	}
	for i := range atoms {
		offsets[i+2] += offsets[i+1]
	}
	for b := range bonds {
		u, v := ends(b)
		all[offsets[u+1]], all[offsets[v+1]] = link{v, int32(b)}, link{u, int32(b)}
		offsets[u+1]++
		offsets[v+1]++
	}
	return topology{offsets: offsets[:atoms+1], all: all}
}

func (t *topology) atoms() int32 { return int32(len(t.offsets) - 1) }

func (t *topology) links(atom int32) []link { return t.all[t.offsets[atom]:t.offsets[atom+1]] }
