package smiles

import "github.com/cgt-go/cgt/data/internal/chem"

// organicSubset holds the one-letter symbols that need no brackets.
var organicSubset = [256]chem.Element{
	'B': chem.Boron, 'C': chem.Carbon, 'N': chem.Nitrogen, 'O': chem.Oxygen, 'P': chem.Phosphorus, 'S': chem.Sulfur,
	'b': chem.Boron, 'c': chem.Carbon, 'n': chem.Nitrogen, 'o': chem.Oxygen, 'p': chem.Phosphorus, 's': chem.Sulfur,
	'F': chem.Fluorine, 'I': chem.Iodine,
}

// aromaticSymbols holds the elements that brackets may have in lower case.
var aromaticSymbols = map[string]string{
	"b": "B", "c": "C", "n": "N", "o": "O", "p": "P", "s": "S", "si": "Si", "as": "As", "se": "Se", "te": "Te",
}

// bareAtom reads an atom without brackets, whose hydrogens are implied.
func (p *parser) bareAtom() (chem.Atom, error) {
	atom := chem.Atom{Position: p.position}
	switch c := p.peek(); {
	case p.accept("Cl"):
		atom.Element = chem.Chlorine
	case p.accept("Br"):
		atom.Element = chem.Bromine
	case p.accept("*"):
		atom.Element = chem.Wildcard
	case organicSubset[c] != 0:
		atom.Element, atom.Aromatic = organicSubset[c], isLower(c)
		p.position++
	default:
		return atom, p.notAnAtom()
	}
	return atom, nil
}

// notAnAtom names the usual reasons for finding something else than an atom.
func (p *parser) notAnAtom() error {
	if p.peek() == '>' {
		return chem.Errorf(p.position, `">" makes this a reaction, not a molecule`)
	}
	// The first letter of a symbol such as Na has been read as an atom already.
	start := p.position
	if start > 0 && isLower(p.peek()) {
		start--
	}
	for end := min(start+2, len(p.text)); end > p.position; end-- {
		if element, ok := chem.ElementOf(p.text[start:end]); ok {
			return chem.Errorf(start, "%v must be in brackets, as in [%[1]v]", element)
		}
	}
	return p.expected("an atom")
}

// bracketAtom reads [isotope symbol chirality hydrogens charge :class].
func (p *parser) bracketAtom() (chem.Atom, error) {
	atom := chem.Atom{Position: p.position, Exact: true}
	p.accept("[")
	atom.Isotope, _ = p.number(4)
	if err := p.bracketSymbol(&atom); err != nil {
		return atom, err
	}
	p.skipChirality()
	if p.accept("H") {
		atom.Hydrogens = p.countOrOne(1)
	}
	atom.Charge = p.charge()
	if p.accept(":") {
		if _, digits := p.number(9); digits == 0 {
			return atom, p.expected("the number of an atom class")
		}
	}
	if !p.accept("]") {
		return atom, p.expected(`"]"`)
	}
	return atom, nil
}

func (p *parser) bracketSymbol(atom *chem.Atom) error {
	start, first := p.position, p.peek()
	if p.accept("*") {
		return nil
	}
	if p.accept("#") {
		number, _ := p.number(3)
		if number < 1 || number > int(chem.LastElement) {
			return chem.Errorf(start, `"#" needs an atomic number from 1 to %d`, chem.LastElement)
		}
		atom.Element = chem.Element(number)
		return nil
	}
	if !isUpper(first) && !isLower(first) {
		return p.expected("an element")
	}
	for p.position++; isLower(p.peek()); {
		p.position++
	}
	symbol := p.text[start:p.position]
	if capital, ok := aromaticSymbols[symbol]; ok {
		symbol, atom.Aromatic = capital, true
	}
	var known bool
	if atom.Element, known = chem.ElementOf(symbol); !known {
		return chem.Errorf(start, "unknown element %.10q", symbol)
	}
	return nil
}

// skipChirality reads a mark such as @, @@ or @TB12, which no feature uses.
func (p *parser) skipChirality() {
	if !p.accept("@") || p.accept("@") {
		return
	}
	for _, shape := range [...]string{"TH", "AL", "SP", "TB", "OH"} {
		if p.accept(shape) {
			p.number(2)
			return
		}
	}
}

// charge reads a charge written as +2 or as ++.
func (p *parser) charge() int {
	sign, token := 1, "+"
	if p.peek() == '-' {
		sign, token = -1, "-"
	}
	signs := 0
	for p.accept(token) {
		signs++
	}
	if signs == 1 {
		return sign * p.countOrOne(2)
	}
	return sign * signs
}

func (p *parser) countOrOne(limit int) int {
	if n, digits := p.number(limit); digits > 0 {
		return n
	}
	return 1
}
