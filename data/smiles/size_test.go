package smiles

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/cgt-go/cgt/data/graph"
)

// spell writes a graph as lone atoms joined by ring numbers, in a random order.
func spell(atom string, atoms int, edges []graph.Edge) string {
	words := make([]string, atoms)
	for i, e := range edges {
		for _, end := range e {
			words[end] += fmt.Sprintf("%%(%d)", i)
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(atoms, func(i, j int) { words[i], words[j] = words[j], words[i] })
	return atom + strings.Join(words, "."+atom)
}

// nanotube spells a closed honeycomb lattice of side² carbons, for an even side.
func nanotube(side int32) string {
	var edges []graph.Edge
	for i := range side * side {
		y, x := i/side, i%side
		edges = append(edges, graph.Edge{i, y*side + (x+1)%side})
		if (x+y)%2 == 0 {
			edges = append(edges, graph.Edge{i, (i + side) % (side * side)})
		}
	}
	return spell("c", int(side*side), edges)
}

type largeMolecule struct {
	name, text      string
	atoms, aromatic int
}

// largeMolecules come close to a limit, and each strains one step.
func largeMolecules() []largeMolecule {
	repeat := strings.Repeat
	return []largeMolecule{
		{"chain", repeat("C", MaxLength), MaxLength, 0},
		{"macrocycle", "c1" + repeat("c", 90_000) + "c1", 90_002, 0},
		{"nested", repeat("C(", MaxNesting) + "C" + repeat(")", MaxNesting), MaxNesting + 1, 0},
		{"hub", "[Fe]" + repeat("(C=O)", 19_000), 38_001, 0},
		{"polyene", "C" + repeat("/C=C", 24_000), 48_001, 0},
		{"equal substituents", "C/C=C(/" + repeat("C", 45_000) + ")" + repeat("C", 45_000), 90_003, 0},
		{"polyphenylene", repeat("c1ccc(cc1)", 9_000) + "C", 54_001, 54_000},
		{"acene", "c1ccc2c(c1)" + repeat("cc1c(c2)cc2c(c1)", 6_000) + "cccc2", 48_010, 48_010},
		{"polyazulene", repeat("c1cc2cccccc2c1", 7_000), 70_000, 70_000},
		{"nanotube", nanotube(60), 3600, 3600},
	}
}

func TestLargeMolecules(t *testing.T) {
	if testing.Short() {
		t.Skip("slow under the race detector")
	}
	for _, c := range largeMolecules() {
		g, err := Parse(c.text)
		if assert.NoError(t, err, c.name) {
			assert.Equal(t, c.atoms, g.Nodes, c.name)
			assert.Equal(t, c.aromatic, strings.Count(feature(g, "aromatic"), "true"), c.name)
		}
	}
}

func TestLimits(t *testing.T) {
	_, err := Parse(strings.Repeat("C", MaxLength+1))
	assert.ErrorContains(t, err, "the limit is 100000")

	_, err = Parse(strings.Repeat("C(", MaxNesting+1))
	assert.ErrorContains(t, err, "position 10002: branches nest deeper than the limit of 5000")

	if testing.Short() {
		return
	}
	// The search from each double bond crosses the one atom that all rings share.
	_, err = Parse("[Fe]" + strings.Repeat("(C/C=C/C1)1", 9_000))
	assert.ErrorContains(t, err, "too entangled")
}

func BenchmarkParse(b *testing.B) {
	for _, r := range references(b) {
		switch r.Name {
		case "aspirin", "diazepam", "tamoxifen", "imatinib", "buckminsterfullerene":
			b.Run(r.Name, parseRepeatedly(r.Spellings[0]))
		}
	}
}

func BenchmarkLarge(b *testing.B) {
	for _, c := range largeMolecules() {
		b.Run(c.name, parseRepeatedly(c.text))
	}
}

func parseRepeatedly(text string) func(*testing.B) {
	return func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := Parse(text); err != nil {
				b.Fatal(err)
			}
		}
	}
}
