package smiles

import (
	"strings"
	"unicode/utf8"

	"github.com/cgt-go/cgt/data/internal/chem"
)

const noAtom = -1

// parser reads SMILES from left to right. Open branches are on a stack of its
// own, so nesting costs no recursion.
type parser struct {
	text     string
	position int
	molecule *chem.Molecule

	previous int32 // the atom that the next one bonds to
	branches []branch
	rings    map[int]ringOpening
}

// branch is an open parenthesis and the atom before it.
type branch struct {
	atom     int32
	position int
}

// ringOpening is the first use of a ring number.
type ringOpening struct {
	atom     int32
	bond     bondMark
	position int
}

// parse returns the atoms and bonds of a text without spaces, as written.
func parse(text string) (*chem.Molecule, error) {
	// Every atom but a wildcard has a letter, so this seldom has to grow.
	letters := 0
	for i := range len(text) {
		if isUpper(text[i]) || isLower(text[i]) {
			letters++
		}
	}
	p := parser{
		text:     text,
		molecule: &chem.Molecule{Atoms: make([]chem.Atom, 0, letters), Bonds: make([]chem.Bond, 0, letters+letters/4)},
		previous: noAtom,
		branches: make([]branch, 0, 8),
		rings:    map[int]ringOpening{},
	}
	for p.position < len(text) {
		if err := p.step(); err != nil {
			return nil, err
		}
	}
	return p.molecule, p.checkClosed()
}

// step reads up to and including the next atom, ring number or ")".
func (p *parser) step() error {
	start := p.position
	if p.previous == noAtom {
		return p.atom(bondMark{})
	}
	if p.accept(")") {
		if len(p.branches) == 0 {
			return chem.Errorf(start, `")" closes no branch`)
		}
		last := len(p.branches) - 1
		p.previous, p.branches = p.branches[last].atom, p.branches[:last]
		return nil
	}
	opensBranch := p.accept("(")
	if opensBranch {
		if len(p.branches) == MaxNesting {
			return chem.Errorf(start, "branches nest deeper than the limit of %d", MaxNesting)
		}
		p.branches = append(p.branches, branch{p.previous, start})
	}
	if p.accept(".") {
		p.previous = noAtom
		return p.atom(bondMark{})
	}
	bond := p.bondMark()
	if c := p.peek(); !opensBranch && (isDigit(c) || c == '%') {
		return p.ringBond(bond)
	}
	return p.atom(bond)
}

// atom reads an atom and bonds it to the previous one.
func (p *parser) atom(bond bondMark) error {
	read := p.bareAtom
	if p.peek() == '[' {
		read = p.bracketAtom
	}
	atom, err := read()
	if err != nil {
		return err
	}
	index := int32(len(p.molecule.Atoms))
	p.molecule.Atoms = append(p.molecule.Atoms, atom)
	if p.previous != noAtom {
		p.addBond(p.previous, index, bond)
	}
	p.previous = index
	return nil
}

// checkClosed reports a branch or ring that is open at the end of the text.
func (p *parser) checkClosed() error {
	if len(p.branches) > 0 {
		return chem.Errorf(p.branches[0].position, `"(" is never closed`)
	}
	first, number := len(p.text), 0
	for n, ring := range p.rings {
		if ring.position < first {
			first, number = ring.position, n
		}
	}
	if len(p.rings) > 0 {
		return chem.Errorf(first, "ring %d is never closed", number)
	}
	return nil
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	if p.position < len(p.text) {
		return p.text[p.position]
	}
	return 0
}

// accept skips the token if it comes next.
func (p *parser) accept(token string) bool {
	if p.peek() != token[0] || !strings.HasPrefix(p.text[p.position:], token) {
		return false
	}
	p.position += len(token)
	return true
}

// number reads at most limit digits, and returns their value and their count.
func (p *parser) number(limit int) (value, digits int) {
	for ; digits < limit && isDigit(p.peek()); digits++ {
		value = 10*value + int(p.peek()-'0')
		p.position++
	}
	return value, digits
}

func (p *parser) expected(what string) error {
	if p.position == len(p.text) {
		return chem.Errorf(p.position, "expected %s, but the SMILES ends", what)
	}
	_, size := utf8.DecodeRuneInString(p.text[p.position:])
	return chem.Errorf(p.position, "expected %s, found %q", what, p.text[p.position:p.position+size])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
