package smiles

import (
	"cmp"

	"github.com/cgt-go/cgt/data/internal/chem"
)

// bondMark is the symbol written for a bond. The zero value is no symbol.
type bondMark struct {
	order chem.Order
	slope int8
	arrow int8 // of a dative bond: 1 for "->", -1 for "<-"
}

// reversed returns the mark as it would be written from the other atom.
func (b bondMark) reversed() bondMark { return bondMark{b.order, -b.slope, -b.arrow} }

func (p *parser) bondMark() bondMark {
	switch {
	case p.accept("="):
		return bondMark{order: chem.Double}
	case p.accept("->"):
		return bondMark{order: chem.Dative, arrow: 1}
	case p.accept("<-"):
		return bondMark{order: chem.Dative, arrow: -1}
	case p.accept("-"):
		return bondMark{order: chem.Single}
	case p.accept("#"):
		return bondMark{order: chem.Triple}
	case p.accept("$"):
		return bondMark{order: chem.Quadruple}
	case p.accept(":"):
		return bondMark{order: chem.Aromatic}
	case p.accept("/"):
		return bondMark{slope: 1}
	case p.accept(`\`):
		p.accept(`\`) // an escaped backslash that was never unescaped
		return bondMark{slope: -1}
	}
	return bondMark{}
}

func (p *parser) addBond(from, to int32, mark bondMark) {
	m := p.molecule
	if mark.arrow < 0 {
		from, to = to, from
	}
	if mark.order == 0 {
		mark.order = chem.Single
		if m.Atoms[from].Aromatic && m.Atoms[to].Aromatic {
			mark.order = chem.Aromatic
		}
	}
	m.Bonds = append(m.Bonds, chem.Bond{From: from, To: to, Order: mark.order, Slope: mark.slope})
}

// ringBond reads a ring number. Its first use opens a bond and its second
// closes it; either may carry the bond's symbol.
func (p *parser) ringBond(mark bondMark) error {
	start := p.position
	number, err := p.ringNumber()
	if err != nil {
		return err
	}
	opening, open := p.rings[number]
	if !open {
		p.rings[number] = ringOpening{p.previous, mark, start}
		return nil
	}
	delete(p.rings, number)
	if opening.atom == p.previous {
		return chem.Errorf(start, "ring %d bonds an atom to itself", number)
	}
	first, second := opening.bond, mark.reversed()
	if first.order != 0 && second.order != 0 && (first.order != second.order || first.arrow != second.arrow) {
		return chem.Errorf(start, "ring %d is opened and closed with different bonds", number)
	}
	// Slopes that contradict each other cancel, and leave the geometry unknown.
	slope := int8(cmp.Compare(first.slope+second.slope, 0))
	p.addBond(opening.atom, p.previous, bondMark{cmp.Or(first.order, second.order), slope, cmp.Or(first.arrow, second.arrow)})
	return nil
}

// ringNumber reads a number written as 1, %12 or %(123).
func (p *parser) ringNumber() (int, error) {
	switch {
	case p.accept("%("):
		if number, digits := p.number(5); digits > 0 && p.accept(")") {
			return number, nil
		}
		return 0, p.expected(`a ring number of up to 5 digits and ")"`)
	case p.accept("%"):
		if number, digits := p.number(2); digits == 2 {
			return number, nil
		}
		return 0, p.expected(`two digits after "%"`)
	}
	number, _ := p.number(1)
	return number, nil
}
