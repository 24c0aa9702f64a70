package chem

import "fmt"

// Molecule is a set of atoms and bonds. A reader fills in the exported fields,
// and [Molecule.Perceive] derives the rest.
type Molecule struct {
	Atoms []Atom
	Bonds []Bond

	topology
	steps int
}

// Atom is one atom of a molecule.
type Atom struct {
	Element Element
	// Isotope is the mass number, or 0 for the natural mixture.
	Isotope int
	Charge  int
	// Hydrogens counts attached hydrogens that are not atoms of the molecule.
	Hydrogens int
	// Exact says that Hydrogens is given. Otherwise it follows from the valence.
	Exact    bool
	Aromatic bool
	// Position is where the atom was written. Errors report it.
	Position int

	valence  int // bond orders of the Kekulé form, and Hydrogens
	radicals int
	inRing   bool
	folded   bool // a hydrogen that the graph counts on its neighbour
}

// Bond joins two different atoms, given by their indices.
type Bond struct {
	From, To int32
	Order    Order
	// Slope is 1 if To is drawn above From, -1 if below, and otherwise 0. It
	// gives the geometry of a double bond beside this one.
	Slope int8

	inRing, aromatic, conjugated bool
	stereo                       stereo
}

// Order is the kind of a bond.
type Order uint8

// The kinds of bond. From Single to Quadruple, the value is the bond order.
const (
	Single Order = iota + 1
	Double
	Triple
	Quadruple
	// Aromatic is single or double, whichever the valences need.
	Aromatic
	// Dative takes both its electrons from the atom From.
	Dative
)

// valenceAt returns what b adds to the valence of one of its atoms. Of an
// Aromatic bond, only the certain single bond counts.
func (b *Bond) valenceAt(atom int32) int {
	switch {
	case b.Order <= Quadruple:
		return int(b.Order)
	case b.Order == Dative && atom == b.From:
		return 0
	}
	return 1
}

func (b *Bond) isMultiple() bool { return Double <= b.Order && b.Order <= Quadruple }

// Error is a fault at one place in the text of a molecule.
type Error struct {
	Position int
	Cause    string
}

// Errorf returns an [*Error] with a formatted cause.
func Errorf(position int, format string, args ...any) error {
	return &Error{Position: position, Cause: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return fmt.Sprintf("offset %d: %s", e.Position, e.Cause) }

// Perceive derives the properties that [Molecule.Graph] reports, or finds why
// the molecule cannot exist. Call it once.
func (m *Molecule) Perceive() error {
	m.connect()
	if err := m.checkRepeatedBonds(); err != nil {
		return err
	}
	m.normalize()
	m.markRings()
	if err := m.kekulize(); err != nil {
		return err
	}
	if err := m.fillValences(); err != nil {
		return err
	}
	m.markAromaticity()
	m.markConjugation()
	m.markStereo()
	m.foldHydrogens()
	if m.exhausted() {
		return errTooComplex
	}
	return nil
}

// maxSteps bounds the searches whose cost can outgrow the molecule. A drug
// needs some hundreds of steps.
const maxSteps = 50_000_000

var errTooComplex = fmt.Errorf("the rings are too entangled to analyse within the limit of %d steps", maxSteps)

func (m *Molecule) exhausted() bool { return m.steps > maxSteps }

// degree counts an atom's neighbours, hydrogens included.
func (m *Molecule) degree(atom int32) int { return len(m.links(atom)) + m.Atoms[atom].Hydrogens }

// sigmaBonds returns the degree of an atom, less the dative bonds that it gives,
// whose electrons still count as its lone pairs.
func (m *Molecule) sigmaBonds(atom int32) int {
	n := m.Atoms[atom].Hydrogens
	for _, l := range m.links(atom) {
		n += min(m.Bonds[l.bond].valenceAt(atom), 1)
	}
	return n
}
