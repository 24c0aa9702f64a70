package smiles

import (
	"archive/zip"
	"compress/gzip"
	"encoding/csv"
	"io"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/internal/testenv"
)

func smilesColumn(t testing.TB, table io.Reader) []string {
	rows, err := csv.NewReader(table).ReadAll()
	require.NoError(t, err)
	column := slices.IndexFunc(rows[0], func(name string) bool { return name == "smiles" || name == "mol" })
	var texts []string
	for _, r := range rows[1:] {
		texts = append(texts, r[column])
	}
	return texts
}

func publishedTable(t testing.TB, path string) []string {
	file, err := os.Open(testenv.Data(t, path))
	require.NoError(t, err)
	defer file.Close()
	return smilesColumn(t, file)
}

func TestPublishedTables(t *testing.T) {
	if testing.Short() {
		t.Skip("parses 70,000 molecules")
	}
	// RDKit rejects the same 11 rows of BBBP, which have an uncharged N with four bonds.
	for path, want := range map[string]int{
		"csv/BBBP.csv": 11, "csv/bace.csv": 0, "csv/delaney-processed.csv": 0, "csv/Lipophilicity.csv": 0,
		"csv/tox21.csv": 0, "csv/HIV.csv": 0, "zinc/zinc12k.csv": 0,
	} {
		rejected := 0
		for _, text := range publishedTable(t, path) {
			if _, err := Parse(text); err != nil {
				rejected++
				assert.ErrorContains(t, err, "N with charge 0 has valence 4", "%s: %s", path, text)
			}
		}
		assert.Equal(t, want, rejected, path)
	}
}

func TestScaffoldCountsAreRDKits(t *testing.T) {
	for path, want := range map[string]int{
		"csv/BBBP.csv": 1025, "csv/bace.csv": 671, "csv/delaney-processed.csv": 269, "csv/Lipophilicity.csv": 2408,
	} {
		keys := map[string]bool{}
		for _, text := range publishedTable(t, path) {
			if g, err := Parse(text); err == nil {
				keys[Scaffold(g)] = true
			}
		}
		assert.Equal(t, want, len(keys), path)
	}
}

// ogbMolecules returns each SMILES of an OGB zip with its stored features.
func ogbMolecules(t *testing.T, name string) []reference {
	archive, err := zip.OpenReader(testenv.Data(t, "ogb", name+".zip"))
	require.NoError(t, err)
	defer archive.Close()
	open := func(path string) io.Reader {
		file, err := archive.Open(name + "/" + path + ".csv.gz")
		require.NoError(t, err)
		text, err := gzip.NewReader(file)
		require.NoError(t, err)
		return text
	}
	atoms, bonds, edges := integers(t, open("raw/node-feat")), integers(t, open("raw/edge-feat")), integers(t, open("raw/edge"))
	atomCounts, bondCounts := integers(t, open("raw/num-node-list")), integers(t, open("raw/num-edge-list"))
	var molecules []reference
	for i, text := range smilesColumn(t, open("mapping/mol")) {
		n, m := atomCounts[i][0], bondCounts[i][0]
		r := reference{Spellings: []string{text}, Atoms: atoms[:n], Bonds: bonds[:m]}
		for _, e := range edges[:m] {
			r.Edges = append(r.Edges, graph.Edge{int32(e[0]), int32(e[1])})
		}
		molecules, atoms, bonds, edges = append(molecules, r), atoms[n:], bonds[m:], edges[m:]
	}
	return molecules
}

func integers(t *testing.T, table io.Reader) (rows [][]int) {
	reader := csv.NewReader(table)
	reader.ReuseRecord = true
	for {
		cells, err := reader.Read()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return rows
		}
		numbers := make([]int, len(cells))
		for i, cell := range cells {
			if numbers[i], err = strconv.Atoi(cell); err != nil {
				t.Fatal(err)
			}
		}
		rows = append(rows, numbers)
	}
}

// differingColumns names the columns in which two graphs of one shape differ.
// Their edges may come in another order.
func differingColumns(t *testing.T, want, got *graph.Graph) (names []string) {
	require.Equal(t, [2]int{want.Nodes, len(want.Edges)}, [2]int{got.Nodes, len(got.Edges)})
	for c, column := range want.NodeFeatures {
		if !slices.Equal(column.Categories, got.NodeFeatures[c].Categories) {
			names = append(names, column.Name)
		}
	}
	for i, e := range want.Edges {
		j := max(slices.Index(got.Edges, e), slices.Index(got.Edges, graph.Edge{e[1], e[0]}))
		if j < 0 {
			t.Fatalf("bond %v is missing", e)
		}
		for c, column := range want.EdgeFeatures {
			if column.Categories[i] != got.EdgeFeatures[c].Categories[j] && !slices.Contains(names, column.Name) {
				names = append(names, column.Name)
			}
		}
	}
	return names
}

func TestFeaturesAgreeWithOGB(t *testing.T) {
	// The number of molecules that differ, by column, as docs/molecules.md gives it.
	for name, want := range map[string]map[string]int{
		"esol": {},
		"bace": {},
		"hiv":  {"any": 93, "degree": 2, "hydrogens": 2, "radicals": 17, "hybridization": 11, "aromatic": 64, "bond": 72, "conjugated": 5},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name == "hiv" {
				t.Skip("compares 41,127 molecules")
			}
			differing := map[string]int{}
			for _, r := range ogbMolecules(t, name) {
				names := differingColumns(t, r.graph(t), mustParse(t, r.Spellings[0]))
				if len(names) > 0 {
					names = append(names, "any")
				}
				for _, column := range names {
					differing[column]++
				}
			}
			assert.Equal(t, want, differing)
		})
	}
}

func BenchmarkLipophilicity(b *testing.B) {
	texts := publishedTable(b, "csv/Lipophilicity.csv")
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if _, err := Parse(texts[i%len(texts)]); err != nil {
			b.Fatal(err)
		}
	}
}
