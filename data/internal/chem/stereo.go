package chem

// stereo is the geometry of a double bond. The values are OGB's codes.
type stereo uint8

const (
	noStereo stereo = iota
	together        // Z: the higher substituents of both ends are on one side
	opposite        // E
)

// smallestStereoRing is the smallest ring that can hold a trans double bond.
const smallestStereoRing = 8

// bondEnd holds the substituents at one end of a double bond, by the side on
// which they are drawn. An implied hydrogen or a lone pair is none.
type bondEnd struct {
	above, below int32
	hasLonePair  bool
}

// markStereo turns the slopes of single bonds, which depend on the spelling,
// into E or Z for the double bonds between them, which does not.
func (m *Molecule) markStereo() {
	var search *ringSearch
	var ranks *priorities
	for i := range m.Bonds {
		b := &m.Bonds[i]
		if b.Order != Double || b.aromatic {
			continue
		}
		first, drawn := m.drawnEnd(b.From, int32(i))
		if !drawn {
			continue
		}
		second, drawn := m.drawnEnd(b.To, int32(i))
		if !drawn {
			continue
		}
		if ranks == nil {
			search, ranks = newRingSearch(m), newPriorities(m)
		}
		if size := search.size(int32(i)); size > 0 && size < smallestStereoRing {
			continue
		}
		switch ranks.higherSide(first) * ranks.higherSide(second) {
		case 1:
			b.stereo = together
		case -1:
			b.stereo = opposite
		}
	}
}

// drawnEnd places an atom's substituents beside its double bond. It fails if no
// slope is given, or if the slopes put both on one side.
func (m *Molecule) drawnEnd(atom, double int32) (end bondEnd, drawn bool) {
	if m.degree(atom) > 3 {
		return end, false
	}
	end = bondEnd{above: none, below: none, hasLonePair: m.degree(atom) == 2}
	unmarked := int32(none)
	for _, l := range m.links(atom) {
		b := &m.Bonds[l.bond]
		slope := b.Slope
		if b.To == atom {
			slope = -slope
		}
		switch {
		case l.bond == double:
		case slope == 0:
			unmarked = l.atom
		case slope > 0 && end.above == none:
			end.above = l.atom
		case slope < 0 && end.below == none:
			end.below = l.atom
		default:
			return end, false
		}
	}
	drawn = end.above != none || end.below != none
	if end.above == none {
		end.above = unmarked
	} else if end.below == none {
		end.below = unmarked
	}
	return end, drawn
}
