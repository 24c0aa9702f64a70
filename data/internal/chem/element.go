package chem

// Element is an atomic number. Zero is the wildcard atom, written "*".
type Element uint8

// The elements that rules name.
const (
	Wildcard   Element = 0
	Hydrogen   Element = 1
	Helium     Element = 2
	Boron      Element = 5
	Carbon     Element = 6
	Nitrogen   Element = 7
	Oxygen     Element = 8
	Fluorine   Element = 9
	Neon       Element = 10
	Silicon    Element = 14
	Phosphorus Element = 15
	Sulfur     Element = 16
	Chlorine   Element = 17
	Argon      Element = 18
	Arsenic    Element = 33
	Selenium   Element = 34
	Bromine    Element = 35
	Tellurium  Element = 52
	Iodine     Element = 53
	Actinium   Element = 89

	LastElement Element = 118
)

// String returns the element's symbol.
func (e Element) String() string { return elements[e].symbol }

// ElementOf returns the element that has the given symbol.
func ElementOf(symbol string) (Element, bool) {
	e, ok := bySymbol[symbol]
	return e, ok
}

var bySymbol = func() map[string]Element {
	m := make(map[string]Element, len(elements))
	for number, e := range elements {
		m[e.symbol] = Element(number)
	}
	return m
}()

func (e Element) outerElectrons() int { return elements[e].outerElectrons }

// valences lists the usual valences in ascending order. Most metals have none.
func (e Element) valences() []int { return elements[e].valences }

// defaultValence returns the lowest usual valence, or -1 where there is none.
func (e Element) defaultValence() int {
	if v := e.valences(); len(v) > 0 {
		return v[0]
	}
	return -1
}

// charged returns the element with as many electrons as e has under a charge,
// whose valences it then takes: N+ bonds like C, and O- like F.
func (e Element) charged(charge int) Element {
	return Element(min(max(int(e)-charge, 0), int(LastElement)))
}

// pullsHarderThan orders elements roughly by electronegativity.
func (e Element) pullsHarderThan(other Element) bool {
	a, b := e.outerElectrons(), other.outerElectrons()
	return a > b || a == b && e < other
}

// hasFirmValence is false for metals and metalloids, whose complexes people
// draw with any number of bonds.
func (e Element) hasFirmValence() bool {
	switch e {
	case Hydrogen, Carbon, Nitrogen, Oxygen, Fluorine, Phosphorus, Sulfur, Chlorine, Selenium, Bromine, Iodine:
		return true
	}
	return false
}

func (e Element) isMetal() bool {
	switch e {
	case Wildcard, Boron, Silicon, Arsenic, Tellurium:
		return false
	}
	return !e.hasFirmValence() && e.defaultValence() != 0
}

// elements is indexed by atomic number. The values are those that RDKit uses.
var elements = [LastElement + 1]struct {
	symbol         string
	outerElectrons int
	valences       []int
}{
	{"*", 0, nil},
	{"H", 1, []int{1}}, {"He", 2, []int{0}},
	{"Li", 1, []int{1}}, {"Be", 2, []int{2}}, {"B", 3, []int{3}}, {"C", 4, []int{4}}, {"N", 5, []int{3}},
	{"O", 6, []int{2}}, {"F", 7, []int{1}}, {"Ne", 8, []int{0}},
	{"Na", 1, []int{1}}, {"Mg", 2, []int{2}}, {"Al", 3, []int{3}}, {"Si", 4, []int{4}},
	{"P", 5, []int{3, 5}}, {"S", 6, []int{2, 4, 6}}, {"Cl", 7, []int{1}}, {"Ar", 8, []int{0}},
	{"K", 1, []int{1}}, {"Ca", 2, []int{2}}, {"Sc", 3, nil}, {"Ti", 4, nil}, {"V", 5, nil}, {"Cr", 6, nil},
	{"Mn", 7, nil}, {"Fe", 8, nil}, {"Co", 9, nil}, {"Ni", 10, nil}, {"Cu", 11, nil}, {"Zn", 2, nil},
	{"Ga", 3, []int{3}}, {"Ge", 4, []int{4}}, {"As", 5, []int{3, 5}}, {"Se", 6, []int{2, 4, 6}},
	{"Br", 7, []int{1}}, {"Kr", 8, []int{0}},
	{"Rb", 1, []int{1}}, {"Sr", 2, []int{2}}, {"Y", 3, nil}, {"Zr", 4, nil}, {"Nb", 5, nil}, {"Mo", 6, nil},
	{"Tc", 7, nil}, {"Ru", 8, nil}, {"Rh", 9, nil}, {"Pd", 10, nil}, {"Ag", 11, nil}, {"Cd", 2, nil},
	{"In", 3, []int{3}}, {"Sn", 4, []int{2, 4}}, {"Sb", 5, []int{3, 5}}, {"Te", 6, []int{2, 4, 6}},
	{"I", 7, []int{1, 3, 5}}, {"Xe", 8, []int{0, 2, 4, 6}},
	{"Cs", 1, []int{1}}, {"Ba", 2, []int{2}}, {"La", 3, nil}, {"Ce", 4, nil}, {"Pr", 3, nil},
	{"Nd", 4, nil}, {"Pm", 5, nil}, {"Sm", 6, nil}, {"Eu", 7, nil}, {"Gd", 8, nil}, {"Tb", 9, nil},
	{"Dy", 10, nil}, {"Ho", 11, nil}, {"Er", 12, nil}, {"Tm", 13, nil}, {"Yb", 14, nil}, {"Lu", 15, nil},
	{"Hf", 4, nil}, {"Ta", 5, nil}, {"W", 6, nil}, {"Re", 7, nil}, {"Os", 8, nil}, {"Ir", 9, nil},
	{"Pt", 10, nil}, {"Au", 11, nil}, {"Hg", 2, nil}, {"Tl", 3, nil}, {"Pb", 4, []int{2, 4}},
	{"Bi", 5, []int{3, 5}}, {"Po", 6, []int{2, 4, 6}}, {"At", 7, []int{1, 3, 5}}, {"Rn", 8, []int{0}},
	{"Fr", 1, []int{1}}, {"Ra", 2, []int{2}}, {"Ac", 3, nil}, {"Th", 4, nil}, {"Pa", 3, nil}, {"U", 4, nil},
	{"Np", 5, nil}, {"Pu", 6, nil}, {"Am", 7, nil}, {"Cm", 8, nil}, {"Bk", 9, nil}, {"Cf", 10, nil},
	{"Es", 11, nil}, {"Fm", 12, nil}, {"Md", 13, nil}, {"No", 14, nil}, {"Lr", 15, nil}, {"Rf", 2, nil},
	{"Db", 2, nil}, {"Sg", 2, nil}, {"Bh", 2, nil}, {"Hs", 2, nil}, {"Mt", 2, nil}, {"Ds", 2, nil},
	{"Rg", 2, nil}, {"Cn", 2, nil}, {"Nh", 2, nil}, {"Fl", 2, nil}, {"Mc", 2, nil}, {"Lv", 2, nil},
	{"Ts", 2, nil}, {"Og", 2, nil},
}
