package smiles

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
)

// feature joins the values of the node or edge column that has the name.
func feature(g *graph.Graph, name string) string {
	columns := slices.Concat(g.NodeFeatures, g.EdgeFeatures)
	return strings.Join(columns[slices.IndexFunc(columns, func(c graph.Column) bool { return c.Name == name })].Categories, " ")
}

func TestEquivalentNotations(t *testing.T) {
	for want, others := range map[string][]string{
		"CCO": {
			" CCO\r\n", "\u00a0CCO\t", "CCO ethanol", "CCO\t702", "CCO ethyl alcohol", "CCO (dry)", "CCO CHEMBL545", "CCO no",
			"C-C-O", "C(O)C", "C(C(O))", "C1.C1O", "[CH3:1][CH2:2][OH:3]", "[#6H3][#6H2][OH1]", "[13CH3]CO", "[H]OC([H])([H])C",
			"CCO |$;;Sg:x$|", "CCO |(0,0,;1,0,;2,0,)| ethanol",
		},
		"CC1CC1":               {"C1(C)CC1", "C(C)1CC1", "CC0CC0", "CC%10CC%10", "CC%(123)CC%(123)", "CC%01CC1"},
		"C1=CCC1":              {"C=1CCC1", "C1CCC=1", "C=1CCC=1"},
		"c1ccccc1":             {"C1=CC=CC=C1", "c:1:c:c:c:c:c:1", "C:1:C:C:C:C:C:1", "c1ccC=Cc1", "c1cc[cH]=[cH]c1"},
		"C1=C=CC=CC=1":         {"c1ccc=cc1"}, // as in RDKit: a lower-case atom still takes a double bond
		"c1ccccc1-c1ccccc1":    {"c1ccccc1c1ccccc1", "c1ccccc1:c1ccccc1"},
		"*1=CC=CC=C1":          {"*1ccccc1", "c1cc[*]cc1"},
		"C1=CC=C1":             {"c1ccc1"},
		"[Fe+3].[O-2]":         {"[Fe+++].[O--]", "[Fe+03].[O-2]"},
		"CC(N)O":               {"C[C@H](N)O", "C[C@@H](N)O", "C[C@TH2H](N)O"},
		"CC.O":                 {"C(.O)C"},
		"F/C=C/F":              {`F\C=C\F`, `C(\F)=C/F`, `F\\C=C\\F`, "F/C=C/1.F1", `F/C=C1.F\1`, `[H]/C(F)=C(F)/[H]`},
		"FC=CF":                {"F/C=CF", "F/C=C/1.F/1", `F/C(\[H])=C/F`},
		"[NH3]->[Pt]":          {"N->[Pt]", "[Pt]<-N", "[NH3][Pt]", "N->1.[Pt]1", "N1.[Pt]<-1"},
		"C=[P+](C)[O-]":        {"C=P(C)=O"},
		"C[CH2]":               {"C[CH2] |^1:1|", "C[C]([H])[H]"},
		"C[N+](=O)[O-]":        {"CN(=O)=O"},
		"[O-][n+]1ccccc1":      {"O=n1ccccc1", "O=N1=CC=CC=C1"},
		"C=[N+]=[N-]":          {"C=N#N"},
		"[O-][Cl+2]([O-])[O-]": {"[O-]Cl(=O)=O"},
	} {
		for _, other := range others {
			assert.True(t, isomorphic(mustParse(t, want), mustParse(t, other)), "%q and %q", want, other)
		}
	}
}

func TestFeatures(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"[H]OC([H])Cl", "element", "O C Cl"},
		{"[2H]O[H]", "element", "H O"},
		{"[Na+].[H-]", "element", "Na H"},
		{"*[H]", "element", "other H"},
		{"Sc1ccco1", "element", "S C C C C O"},
		{"[Os+8].[Cu+2].[O-]", "charge", "other 2 -1"},
		{"[CH2].[CH3].[CH4].[Cu].[Zn]", "radicals", "2 1 0 1 0"},
		{"CS(C)=O", "hydrogens", "3 0 3 0"},
		{"N#CCC(N)=O", "hybridization", "sp sp sp3 sp2 sp2 sp2"},
		{"[Mo]$[Mo]", "bond", "other"},
		{"C1CC1CC1CC1", "ring", "true true true false true true true"},
		{"N1CCN->[Cu]<-1", "ring", "false false false false false"},
		{"C/C=C/C", "stereo", "none E none"},
		{`C/C=C\C`, "stereo", "none Z none"},
		{"C/C=C(/C)Br", "stereo", "none Z none none"},
		{"C/C=C(/C)C", "stereo", "none none none none"},
		{"C/C=C(/CCO)CCN", "stereo", "none E none none none none none none"},
		{"C/C=C(/[2H])[H]", "stereo", "none E none"},
		{"C1/C=C/CCC1", "stereo", "none none none none none none"},
	} {
		assert.Equal(t, c.want, feature(mustParse(t, c.text), c.name), "%s of %s", c.name, c.text)
	}
}

func TestErrorsGivePositionAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "empty SMILES",
		" \t":                 "empty SMILES",
		"CC(C":                `position 3: "(" is never closed`,
		"\u00a0 CC)":          `position 5: ")" closes no branch`,
		"C()C":                `position 3: expected an atom, found ")"`,
		"C((C))":              `position 3: expected an atom, found "("`,
		"C(1)CC1":             `position 3: expected an atom, found "1"`,
		"C==C":                `position 3: expected an atom, found "="`,
		"CC=":                 "position 4: expected an atom, but the SMILES ends",
		"CC.":                 "position 4: expected an atom, but the SMILES ends",
		"=C":                  `position 1: expected an atom, found "="`,
		"CC–O":                `position 3: expected an atom, found "–"`,
		"CCO,CCN":             `position 4: expected an atom, found ","`,
		"C\x00":               `position 2: expected an atom, found "\x00"`,
		"C2CC1":               "position 2: ring 2 is never closed",
		"C11":                 "position 3: ring 1 bonds an atom to itself",
		"C1C1":                "position 3: this atom is bonded twice",
		"C=1CCC#1":            "position 8: ring 1 is opened and closed with different bonds",
		"C%1CC%1":             "position 4: expected two digits",
		"C%(1CC":              "position 5: expected a ring number",
		"NaCl":                "position 1: Na must be in brackets",
		"CZn":                 "position 2: Zn must be in brackets",
		"CH3OH":               "position 2: H must be in brackets",
		"Cl.Co":               "position 5: O is written as aromatic",
		"[Xx]":                `position 2: unknown element "Xx"`,
		"[#119]":              "position 2: \"#\" needs an atomic number",
		"[]":                  "position 2: expected an element",
		"[NH4+":               `position 6: expected "]"`,
		"[C:]":                "position 4: expected the number of an atom class",
		"CC>>C=C":             `position 3: ">" makes this a reaction`,
		"C:C":                 "position 3: the aromatic bond to this atom is in no ring",
		"c1ccnc1":             "no form with alternating double bonds",
		"CC(C)(C)(C)C":        "position 2: C with charge 0 has valence 5, but at most 4",
		"CN(C)(C)C":           "position 2: N with charge 0 has valence 4, but at most 3",
		"CC(=O) OC":           "position 7: the text after this space looks like more SMILES",
		"CC (C (C)) C":        "position 3: the text after this space looks like more SMILES",
		"CC O ethanol":        "position 3: the text after this space looks like more SMILES",
		"[Na+] . [Cl-] salt":  "position 6: the text after this space looks like more SMILES",
		"CCO >> CC=O":         "position 4: the text after this space looks like more SMILES",
		"CCO\nCCN":            "position 4: the text goes on in a second line",
		"CCO |r":              "position 4: the CXSMILES block has no closing",
		"*CC* |Sg:n:1,2::ht|": `position 5: the CXSMILES field "Sg" changes the structure`,
		"CC |^1:1|":           "position 3: a CXSMILES radical needs its atom in brackets",
		"[CH3] |^1:7|":        "position 6: a CXSMILES radical needs its atom in brackets",
	} {
		g, err := Parse(text)
		assert.ErrorContains(t, err, want, "%q", text)
		assert.Nil(t, g)
	}
}

func TestScaffoldOfOtherGraphs(t *testing.T) {
	want, g := Scaffold(mustParse(t, "C1CC1")), mustParse(t, "C1CC1C")
	for i, e := range g.Edges {
		g.Edges = append(g.Edges, graph.Edge{e[1], e[0]})
		for c := range g.EdgeFeatures {
			column := &g.EdgeFeatures[c].Categories
			*column = append(*column, (*column)[i])
		}
	}
	assert.Equal(t, want, Scaffold(g), "edges in both directions")

	assert.NotEmpty(t, Scaffold(&graph.Graph{Nodes: 3, Edges: []graph.Edge{{0, 1}, {1, 2}, {2, 0}}}), "no features")
	assert.Empty(t, Scaffold(&graph.Graph{Nodes: 1, Edges: []graph.Edge{{0, 0}}}), "self loop")
	assert.Empty(t, Scaffold(&graph.Graph{Nodes: 1, Edges: []graph.Edge{{0, 5}}}), "invalid")
	assert.Empty(t, Scaffold(nil))
}

func TestScaffoldSeesRingSizes(t *testing.T) {
	assert.NotEqual(t, Scaffold(mustParse(t, "C1CC1.C1CC1")), Scaffold(mustParse(t, "C1CCCCC1")))
}

func FuzzParse(f *testing.F) {
	for _, r := range references(f) {
		f.Add(r.Spellings[0])
		f.Add(r.Spellings[len(r.Spellings)-1])
	}
	for _, text := range []string{"[13C@TB1H2+2:1]%(12)$*%12", "N->1.[Pt]<-1 |^1:1,$a$| name", "*1cc:c[#7]1", "C C"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := Parse(text)
		if err != nil {
			require.ErrorContains(t, err, "SMILES")
			return
		}
		require.NoError(t, g.Validate())
		require.Positive(t, g.Nodes)
		require.Len(t, g.Edges, graph.NewAdjacency(g.Nodes, g.Edges).Edges(), "no repeated edge or self loop")
		if key := Scaffold(g); strings.Contains(feature(g, "ring"), "true") {
			require.NotEmpty(t, key)
		}
	})
}
