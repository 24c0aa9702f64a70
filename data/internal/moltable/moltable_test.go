package moltable

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/cgt-go/cgt/data"
	"github.com/cgt-go/cgt/data/graph"
	"github.com/cgt-go/cgt/data/internal/readtest"
	"github.com/cgt-go/cgt/internal/testenv"
)

// summary writes each row as its id, atoms and targets.
func summary(t *testing.T, name, text string, o data.Options) string {
	t.Helper()
	r := readtest.Read(t, Open, readtest.File(t, name, text), o)
	var rows []string
	for i, g := range r.Graphs {
		if r.Errs[i] != nil {
			rows = append(rows, g.ID+" error")
		} else {
			rows = append(rows, fmt.Sprint(g.ID, " ", g.Nodes, g.Targets))
		}
	}
	return strings.Join(rows, "; ")
}

func TestColumnsAreFound(t *testing.T) {
	for name, text := range map[string]string{
		"by name":                "id,smiles,y\na,CCO,1.5\nb,c1ccccc1,\n",
		"German Excel":           "Messung 3;;\nID;SMILES;Y\na;CCO;1,5\nb;c1ccccc1;#N/A\n",
		"by content":             "Export\nCompound ID,formula,y\na,CCO,1.5\nb,c1ccccc1,NA\n",
		"title that says SMILES": "SMILES\nname,Canonical SMILES,y\na,CCO,1.5\nb,c1ccccc1,\n",
		"pandas index":           ",num,mol_id,mol,y\n0,1,a,CCO,1.5\n1,2,b,c1ccccc1,nan\n",
		"spaces":                 "SMILES Name y\nCCO a 1.5\nc1ccccc1  b  NA\n",
	} {
		assert.Equal(t, "a 3 [1.5]; b 6 []", summary(t, "t.txt", text, data.Options{}), name)
	}
}

func TestShortClassesAreNotMolecules(t *testing.T) {
	assert.Equal(t, "CCCO 4 [CI]; CC 2 [B]", summary(t, "t.csv", "class,chem\nCI,CCCO\nB,CC\n", data.Options{}))
}

func TestListsLoseNoRow(t *testing.T) {
	for _, c := range [][3]string{
		{"t.txt", "CCO\nCC\n", "CCO 3 []; CC 2 []"},
		{"t.csv", "CCO", "CCO 3 []"},
		{"t.csv", "C1CC(\nCC\n", "C1CC( error; CC 2 []"},
		{"t.csv", "oops\nCC\n", "oops error; CC 2 []"},
		{"t.csv", "Molecule\nCC\n", "CC 2 []"},
		{"t.csv", "Canonical SMILES\nCC\n", "CC 2 []"},
		{"t.csv", "smiles\noops\nnope\n", "oops error; nope error"},
		{"t.csv", "oops,1\nCC,2\n", "oops error; CC 2 []"},
		{"t.csv", "CCCO,propanol\nCC,smiles\nCCC,propane\n", "propanol 4 []; smiles 2 []; propane 3 []"},
		{"t.smi", "CCO ethyl alcohol\nCC\nOCCO\t1,2-diol\n", "ethyl alcohol 3 []; CC 2 []; 1,2-diol 4 []"},
		{"t.smi", "OCCO 1,2-diol\nOCCCO 1,3-diol\n", "1,2-diol 4 []; 1,3-diol 5 []"},
		{"t.smi", "CCO\t17\nCC\t18\n", "17 3 []; 18 2 []"},
	} {
		o := data.Options{Unlabelled: true, Targets: []string{"y"}, SMILES: "mol", ID: "CID", Ignore: []string{"gone"}}
		assert.Equal(t, c[2], summary(t, c[0], c[1], o), c[1])
	}
}

func TestBadRowsLeaveTheRest(t *testing.T) {
	r := readtest.Read(t, Open, readtest.File(t, "t.csv", "id,smiles,y\na,C1CC,1\nb,CC\nc,C\"C,1\nd,,1\ne,CC,0\n"), data.Options{})
	require.Len(t, r.Graphs, 5)
	for i, want := range []string{`t.csv:2: "C1CC"`, "t.csv:3: 2 cells for 3 columns", "t.csv:4: a quote is not closed", "t.csv:5: "} {
		assert.ErrorContains(t, r.Errs[i], want)
		assert.Equal(t, "abcd"[i:i+1], r.Graphs[i].ID)
	}
	assert.NoError(t, r.Errs[4])
}

func TestLabelsComeBackAsTyped(t *testing.T) {
	const text = "smiles,a,b,c\nC,-1,none,1\nN,+1,mild,2\nO,-,NA,other\n"
	o := data.Options{Targets: []string{"B", "a", "c"}, Categorical: []string{"c"}}
	assert.Equal(t, "C 1 [none -1 1]; N 1 [mild +1 2]; O 1 [  other]", summary(t, "t.csv", text, o))
	assert.Equal(t, "C 1 [1]; N 1 [2]; O 1 [other]", summary(t, "t.csv", text, data.Options{Targets: []string{"c"}, Unlabelled: true}))
}

func TestSplitGroupAndIgnore(t *testing.T) {
	path := readtest.File(t, "t.csv", "smiles,y,Split,series,key\nC,1,TRAIN,p,k\nN,0,dev,q,l\nO,1,Test,p,m\n")
	r := readtest.Read(t, Open, path, data.Options{Group: "Series", ID: "key", Ignore: []string{"element"}})
	assert.Equal(t, []string{"y"}, r.Targets)
	for i, want := range []graph.Graph{{ID: "k", Split: graph.Train, Group: "p"}, {ID: "l", Split: graph.Validation, Group: "q"}, {ID: "m", Split: graph.Test, Group: "p"}} {
		g := r.Graphs[i]
		assert.Equal(t, want, graph.Graph{ID: g.ID, Split: g.Split, Group: g.Group})
		assert.Equal(t, "degree", g.NodeFeatures[0].Name)
	}
}

func TestErrors(t *testing.T) {
	const two = "smiles,a,b\nCC,1,2\n"
	for _, c := range []struct {
		text string
		o    data.Options
		want string
	}{
		{two, data.Options{}, `--target from "a", "b"`},
		{two, data.Options{Targets: []string{"c"}}, `--target names "c", which is not a column; the columns are "smiles", "a", "b"`},
		{two, data.Options{Targets: []string{"a", "A"}}, "twice"},
		{two, data.Options{SMILES: "mol"}, "the `smiles_column` setting names \"mol\""},
		{two, data.Options{Group: "g"}, "the `group_column` setting names \"g\""},
		{two, data.Options{Targets: []string{"a"}, Ignore: []string{"z"}}, "the `ignore` setting names \"z\""},
		{"smiles\nCC\n", data.Options{}, "no column holds a label"},
		{"a,b\nx,1\n", data.Options{}, "no column is named smiles"},
		{"drug,salt,y\nCCCO,[Na+],1\n", data.Options{}, `several columns hold SMILES: choose one in the ` + "`smiles_column`" + ` setting from "drug", "salt"`},
		{"smiles,y\n", data.Options{}, "no rows"},
		{"\n\n", data.Options{}, "empty"},
		{"smiles;y\nC;1,234\n", data.Options{}, `t.csv:2: "1,234" in column "y" could be`},
		{"smiles,y\nC,1\nC,2\nC,>10\n", data.Options{}, `t.csv:4: ">10"`},
		{"smiles,y,split\nC,1,train\nC,2,holdout\n", data.Options{}, `t.csv:3: "holdout" in column "split" is not a split`},
	} {
		_, err := readtest.Try(t, Open, readtest.File(t, "t.csv", c.text), c.o)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestPublishedTables(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 70,000 molecules")
	}
	for _, c := range []struct {
		file, target, firstID, firstLabel string
		// rejected is how many SMILES RDKit refuses.
		rows, rejected int
	}{
		{"csv/BBBP.csv", "p_np", "Propanolol", "1", 2050, 11},
		{"csv/bace.csv", "Class", "BACE_1", "1", 1513, 0},
		{"csv/delaney-processed.csv", "measured log solubility in mols per litre", "Amigdalin", "-0.77", 1128, 0},
		{"csv/Lipophilicity.csv", "exp", "CHEMBL596271", "3.54", 4200, 0},
		{"csv/tox21.csv", "NR-Aromatase", "TOX3021", "", 7831, 8},
		{"csv/HIV.csv", "HIV_active", "CCC1=[O+][Cu-3]2([O+]=C(CC)C1)[O+]=C(CC)CC(CC)=[O+]2", "0", 41127, 7},
		{"zinc/zinc12k.csv", "target", "COc1ccc2ccc(O)c(CN3CCN(S(=O)(=O)c4ccn(C)c4)CC3)c2c1", "0.83503556", 12000, 0},
	} {
		s, err := Open(testenv.Data(t, c.file), data.Options{Targets: []string{c.target}})
		require.NoError(t, err)
		rows, bad := 0, 0
		require.NoError(t, s.Each(func(record data.Record) error {
			if rows++; rows == 1 {
				assert.Equal(t, c.firstID, record.Graph.ID)
				assert.Equal(t, []string{c.firstLabel}, record.Graph.Targets)
			}
			if record.Err != nil {
				bad++
			}
			return nil
		}))
		assert.Equal(t, c.rows, rows, c.file)
		assert.LessOrEqual(t, bad, c.rejected, c.file)
	}
}

func FuzzOpen(f *testing.F) {
	f.Add("id,smiles,y,split\n\"a,\nb\",CCO,1.5,train\nc,c1ccccc1,NA,test\n")
	f.Add("sep=;\nTitle;;\r\nname;mol;y\r\na;CC(=O)O;1,5\r\n;;\r\nb;\"CC;1.234,5\r\n")
	f.Add("CCO ethyl alcohol\nCC\t2\rC1CC\n")
	f.Fuzz(func(t *testing.T, text string) { readtest.Fuzz(t, Open, readtest.File(t, "t.smi", text)) })
}
