package chem

import "slices"

// matching pairs up bonded atoms by Edmonds' algorithm ("Paths, Trees, and
// Flowers", 1965). Plain backtracking takes exponential time on large ring
// systems, and odd rings rule out the simpler bipartite methods.
type matching struct {
	*Molecule
	// usable says whether a link may pair an atom with the one it leads to.
	usable func(link) bool
	mate   []int32

	// The tree of alternating paths of one search, and its outer atoms.
	tree  []treeNode
	queue []int32
}

type treeNode struct {
	parent int32 // the atom before this one, across an unpaired bond
	base   int32 // leads to the base of the blossom that holds this atom
	outer  bool  // an alternating path of even length leads here
	visit  int   // the value of steps when commonBase last came by
}

func newMatching(m *Molecule, usable func(link) bool) *matching {
	return &matching{Molecule: m, usable: usable, mate: slices.Repeat([]int32{none}, len(m.Atoms))}
}

// cover pairs as many of the needy atoms as it can. It returns the first that
// stays alone, or none.
func (k *matching) cover(needy []bool) (unpaired int32) {
	for atom := range k.atoms() {
		for _, l := range k.links(atom) {
			if needy[atom] && needy[l.atom] && k.mate[atom] == none && k.mate[l.atom] == none && k.usable(l) {
				k.mate[atom], k.mate[l.atom] = l.atom, atom
			}
		}
	}
	unpaired = none
	for atom := range k.atoms() {
		if needy[atom] && k.mate[atom] == none && !k.augment(atom) && unpaired == none {
			unpaired = atom
		}
	}
	return unpaired
}

// augment looks for a path from root to another unpaired atom whose bonds are
// unpaired and paired by turns, and swaps the two kinds along it.
func (k *matching) augment(root int32) bool {
	if k.tree == nil {
		k.tree = make([]treeNode, len(k.Atoms))
		for atom := range k.atoms() {
			k.clear(atom)
		}
	}
	defer k.clearTree()
	k.addOuter(root)
	for i := 0; i < len(k.queue) && !k.exhausted(); i++ {
		atom := k.queue[i]
		k.steps += len(k.links(atom))
		for _, l := range k.links(atom) {
			switch next := l.atom; {
			case !k.usable(l) || k.base(next) == k.base(atom):
			case k.tree[next].outer:
				base := k.commonBase(atom, next)
				k.shrink(atom, next, base)
				k.shrink(next, atom, base)
			case k.tree[next].parent == none:
				k.tree[next].parent = atom
				if k.mate[next] == none {
					k.swapFrom(next)
					return true
				}
				k.addOuter(k.mate[next])
			}
		}
	}
	return false
}

func (k *matching) addOuter(atom int32) {
	k.tree[atom].outer = true
	k.queue = append(k.queue, atom)
}

func (k *matching) swapFrom(atom int32) {
	for atom != none {
		parent := k.tree[atom].parent
		next := k.mate[parent]
		k.mate[atom], k.mate[parent] = parent, atom
		atom = next
	}
}

func (k *matching) base(atom int32) int32 {
	for k.tree[atom].base != atom {
		k.tree[atom].base = k.tree[k.tree[atom].base].base
		atom = k.tree[atom].base
	}
	return atom
}

// commonBase climbs from two outer atoms by turns until their paths meet.
func (k *matching) commonBase(a, b int32) int32 {
	k.steps++
	for ; ; a, b = b, a {
		if a == none {
			continue
		}
		if a = k.base(a); k.tree[a].visit == k.steps {
			return a
		}
		k.tree[a].visit = k.steps
		if a = k.mate[a]; a != none {
			a = k.tree[a].parent
		}
	}
}

// shrink merges one side of an odd cycle, a blossom, into its base. Each atom
// on it can be reached both ways round, and so becomes outer.
func (k *matching) shrink(atom, across, base int32) {
	for k.base(atom) != base {
		k.steps++
		k.tree[atom].parent, across = across, k.mate[atom]
		if !k.tree[across].outer {
			k.addOuter(across)
		}
		for _, merged := range [...]int32{atom, across} {
			if k.tree[merged].base == merged {
				k.tree[merged].base = base
			}
		}
		atom = k.tree[across].parent
	}
}

// clearTree costs no more than the search did: every atom in the tree is outer,
// or the mate of an outer atom.
func (k *matching) clearTree() {
	for _, atom := range k.queue {
		k.clear(atom)
		if mate := k.mate[atom]; mate != none {
			k.clear(mate)
		}
	}
	k.queue = k.queue[:0]
}

func (k *matching) clear(atom int32) { k.tree[atom] = treeNode{parent: none, base: atom} }
